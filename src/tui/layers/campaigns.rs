//! Starting, switching and restoring campaigns, and rescuing one that cannot be saved.

use std::path::PathBuf;
use std::rc::Rc;

use strum::{EnumMessage, VariantArray};

use super::menu::{Item, Menu};
use super::prompt::Prompt;
use super::{Flow, Layer, transfer};
use crate::campaign::{Campaign, Command};
use crate::rules::System;
use crate::store::{self, Backups, CampaignFile, Home};
use crate::tui::session::Status;
use crate::tui::table::Table;
use crate::view::{Ink, Phrase};

type Then = Rc<dyn Fn(&mut Table) -> Flow>;

/// The one question that a new campaign asks.
pub fn rulesets() -> Box<dyn Layer> {
    let item = |&system: &System| {
        let about = system.get_documentation().unwrap_or_default();
        Item::new(system.title(), about, move |table| table.run(Command::Prefer(system)))
    };
    let intro = "Which disease rules does your table prefer? The others stay at hand, and the prefer command changes it.";
    Menu::titled("Welcome to Plaguebook", System::VARIANTS.iter().map(item).collect())
        .introduced(Phrase::plain(intro))
}

pub fn menu(table: &Table) -> Box<dyn Layer> {
    let open = table.session.path();
    let item = |path: PathBuf| match path.canonicalize().ok().as_deref() == open {
        true => Item::new(Home::name_of(&path), "open now", |_| Flow::Done),
        false => Item::new(Home::name_of(&path), "", move |table| {
            let path = path.clone();
            once_saved(table, move |table| match table.home.open(&path) {
                Ok((file, campaign)) => take_up(table, file, campaign),
                Err(why) => table.refuse(why),
            })
        }),
    };
    let new = Item::new("start a new campaign…", "", |table| {
        once_saved(table, |_| Flow::Swap(name_one()))
    });
    Menu::titled("Campaigns", table.home.list().into_iter().map(item).chain([new]).collect())
}

fn take_up(table: &mut Table, file: CampaignFile, campaign: Campaign) -> Flow {
    let news = format!("Opened {}.", campaign.state().settings.name);
    table.session.adopt(file, campaign);
    table.begin_again(news)
}

fn name_one() -> Box<dyn Layer> {
    Prompt::new(Phrase::new(Ink::Strong, "A new campaign"), "Name", |table, name| {
        let campaign = Campaign::new(name, rand::random());
        match table.home.create(campaign.snapshot()) {
            Ok(file) => {
                take_up(table, file, campaign);
                Flow::Swap(rulesets())
            }
            Err(why) => table.refuse(why),
        }
    })
}

pub fn backups(table: &Table) -> Box<dyn Layer> {
    let backups = table.session.path().map(|path| Backups::of(path).list()).unwrap_or_default();
    let item = |backup: &store::Backup| {
        let number = backup.number;
        Item::new(backup.describe(), format_args!("number {number}"), move |table| {
            match table.session.revert(|file| file.restore(number)) {
                Ok(()) => table.begin_again("Restored. What it replaced is now a backup too."),
                Err(why) => table.refuse(why),
            }
        })
    };
    Menu::titled("Restore a backup", backups.iter().map(item).collect())
}

/// Goes on when the campaign is safe on disk. If it cannot be saved, asks what to do first.
pub fn once_saved(table: &mut Table, then: impl Fn(&mut Table) -> Flow + 'static) -> Flow {
    table.session.flush();
    match table.session.status() {
        Status::Failed(fault) => Flow::Open(rescue(fault, Rc::new(then))),
        _ => then(table),
    }
}

fn rescue(fault: &store::Error, then: Then) -> Box<dyn Layer> {
    let after = |mend: fn(&mut Table) -> store::Result<()>| {
        let then = then.clone();
        move |table: &mut Table| match mend(table) {
            Ok(()) => then(table),
            Err(why) => table.refuse(why),
        }
    };
    let mut items = Vec::new();
    if matches!(fault, store::Error::Changed(_)) {
        let keep_mine = after(|table| table.session.overwrite());
        let keep_theirs = after(|table| {
            table.session.revert(CampaignFile::load)?;
            table.begin_again("Took up the file as the other program left it.");
            Ok(())
        });
        items.push(Item::new(
            "keep what is on screen",
            "the other version becomes a backup",
            keep_mine,
        ));
        items.push(Item::new(
            "keep the other version",
            "what is on screen becomes a backup",
            keep_theirs,
        ));
    }
    items.push(Item::new("save to another place…", "", move |_| {
        Flow::Swap(elsewhere(then.clone()))
    }));
    items.push(Item::new("go back", "saving is tried again every few seconds", |_| Flow::Done));
    Menu::titled("The campaign is not saved", items).introduced(Phrase::new(Ink::Bad, fault))
}

fn elsewhere(then: Then) -> Box<dyn Layer> {
    let submit = move |table: &mut Table, typed: &str| match CampaignFile::create(
        &transfer::path_from(typed),
        table.snapshot(),
    ) {
        Ok(file) => {
            table.session.move_to(file);
            then(table)
        }
        Err(why) => table.refuse(why),
    };
    Prompt::new(Phrase::new(Ink::Strong, "Save to another place"), "File", submit)
        .filled("~/rescued.ron")
        .advised("Open it later with: plaguebook --file FILE")
}
