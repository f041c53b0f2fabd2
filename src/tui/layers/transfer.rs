//! A roster in, and recaps, logs and cards out.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::menu::{Item, Menu, Wanted};
use super::prompt::Prompt;
use super::{Flow, Layer};
use crate::store;
use crate::store::export::Export;
use crate::tui::main_screen::MainScreen;
use crate::view::town::Town;
use crate::view::{Ink, Phrase, markdown};
use crate::words::slug;

/// Makes an export of what has happened since a day.
type Make = fn(&MainScreen, i64) -> Export;

/// A path as it is typed or dragged in, where no shell has removed its quotes or read its `~`.
pub fn path_from(typed: &str) -> PathBuf {
    let path = Path::new(typed.trim_matches(['"', '\'']));
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.into(),
    }
}

pub fn import() -> Box<dyn Layer> {
    Prompt::new(Phrase::new(Ink::Strong, "Import a roster"), "File", import_from)
        .advised("CSV or TSV, with a Name column. Names already here are updated.")
}

pub fn import_from(screen: &mut MainScreen, typed: &str) -> Flow {
    let roster =
        match store::read_roster(&path_from(typed), screen.state().settings.catalog().fields()) {
            Ok(roster) => roster,
            Err(why) => return screen.refuse(why),
        };
    let before = screen.state().roster.len();
    let flow = screen.run(roster.command());
    if matches!(flow, Flow::Done) {
        let outcome = roster.outcome(screen.state().roster.len() - before);
        match roster.caveat() {
            Some(caveat) => {
                screen.notice =
                    Some(Phrase::new(Ink::Warning, format_args!("{outcome}; {caveat}.")))
            }
            None => screen.tell(format_args!("{outcome}.")),
        }
    }
    flow
}

pub fn export(screen: &MainScreen) -> Box<dyn Layer> {
    let campaign = slug(&screen.state().settings.name);
    let item = |label: &str, note: &str, file: &str, dated: bool, make: Make| {
        let file = format!("{campaign}-{file}");
        let ask = move |screen: &mut MainScreen, since: Option<i32>| {
            Flow::Swap(destination(make(screen, since.unwrap_or(0).into()), &file))
        };
        Item {
            number: dated.then_some(Wanted { what: "first day", optional: true, blank: None }),
            handler: Rc::new(ask),
            ..Item::new(label, note, |_| Flow::Stay)
        }
    };
    let mut items = vec![
        item(
            "recap for the players",
            "Markdown, with no secrets",
            "recap.md",
            true,
            |screen, since| Export::Markdown(markdown::recap(screen.snapshot(), since, true)),
        ),
        item(
            "recap for the GM",
            "Markdown, secrets and all",
            "recap-gm.md",
            true,
            |screen, since| Export::Markdown(markdown::recap(screen.snapshot(), since, false)),
        ),
        item("log", "CSV, secrets and all", "log.csv", true, |screen, since| {
            Export::log(screen.snapshot(), since, false)
        }),
        item("roster", "CSV that import reads back", "roster.csv", false, |screen, _| {
            Export::roster(screen.state())
        }),
        item("disease cards", "Markdown, for printing", "cards.md", false, |screen, _| {
            Export::Markdown(markdown::cards(
                screen.library_cache.cards().iter().filter(|card| card.entry.is_some()),
            ))
        }),
    ];
    if !Town::crowds(screen.state(), |_| true).is_empty() {
        items.extend([
            item(
                "bulletin for the players",
                "the week's news of each outbreak",
                "bulletin.md",
                false,
                |screen, _| Export::Markdown(markdown::bulletin(screen.snapshot(), true)),
            ),
            item(
                "bulletin for the GM",
                "with every place, and what is hidden",
                "bulletin-gm.md",
                false,
                |screen, _| Export::Markdown(markdown::bulletin(screen.snapshot(), false)),
            ),
        ]);
    }
    Menu::titled("Export", items)
}

fn destination(export: Export, suggested: &str) -> Box<dyn Layer> {
    let export = Rc::new(export);
    let submit = move |screen: &mut MainScreen, typed: &str| {
        write(screen, &export, &path_from(typed), false)
    };
    Prompt::new(Phrase::new(Ink::Strong, "Export"), "File", submit).filled(suggested).previewed(
        |_, typed| {
            let whole = std::path::absolute(path_from(typed)).unwrap_or_default();
            vec![Phrase::new(Ink::Faint, whole.display())]
        },
    )
}

fn write(screen: &mut MainScreen, export: &Rc<Export>, path: &Path, overwrite: bool) -> Flow {
    match export.write(path, overwrite) {
        Ok(()) => {
            screen.tell(format_args!("Wrote {}.", path.display()));
            Flow::Done
        }
        Err(store::Error::Exists(_)) if !overwrite => {
            let question = Phrase::plain(format_args!("{} exists already.", path.display()));
            let (export, path) = (export.clone(), path.to_owned());
            let go_ahead = Item::new("yes, overwrite it", "", move |screen| {
                write(screen, &export, &path, true)
            });
            Flow::Open(Menu::confirm(question, go_ahead))
        }
        Err(why) => screen.refuse(why),
    }
}
