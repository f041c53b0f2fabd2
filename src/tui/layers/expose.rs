//! Choosing a disease to expose the selection to, and the circumstances.

use std::sync::Arc;

use crossterm::event::KeyCode;
use itertools::Itertools;
use ratatui::layout::{Constraint, Layout, Rect};

use super::choices::title;
use super::form::{Entry, Form, Mistake, Purpose};
use super::picker::CardPicker;
use super::{Flow, Layer, popup_width};
use crate::campaign::parse::quote;
use crate::campaign::{Command, CreatureCommand};
use crate::forecast::Scenario;
use crate::library::Disease;
use crate::params::{Holds, Param};
use crate::rules::Exposure;
use crate::tui::canvas::Canvas;
use crate::tui::input::Input;
use crate::tui::main_screen::MainScreen;
use crate::tui::main_screen::footer::hint;
use crate::view::{Ink, Phrase, odds};
use crate::words::{slug, yes_or_no};

const ABOUT_LINES: u16 = 3;
const ODDS_LINES: u16 = 3;

/// What a disease would do to the selection, if anyone is selected.
pub fn prospect(screen: &MainScreen, disease: &Arc<Disease>, exposure: Exposure) -> Option<Phrase> {
    let patient = screen.example()?;
    let carrier = exposure.source.iter().map(|source| format!(", from {source},")).join("");
    let scenario = Scenario::exposing(screen.state(), patient, disease.clone(), exposure);
    let outlook = match scenario.shield() {
        Some(why) => Phrase::new(Ink::Good, why),
        None => odds::prospect(&scenario, |scenario| screen.forecaster.ask(scenario)),
    };
    let name = Phrase::new(Ink::Strong, patient.creature.name()).and(Ink::Plain, carrier);
    Some(Phrase::joined([name, outlook], " "))
}

/// A search that found the disease by one of its carriers makes that carrier the source.
pub fn circumstances(disease: &Disease, query: &str) -> Exposure {
    let typed = slug(query);
    let mut names = [&disease.name].into_iter().chain(&disease.nicknames);
    let by_name = names.any(|name| slug(name).contains(&*typed));
    let carrier = (disease.carriers.iter())
        .find(|carrier| !by_name && carrier.names().any(|name| slug(name).contains(&*typed)));
    carrier.map(Exposure::from_carrier).unwrap_or_default()
}

pub fn run(screen: &mut MainScreen, disease: &Disease, exposure: Exposure) -> Flow {
    screen.last_exposure = Some(disease.id().clone());
    screen
        .run(Command::to(screen.targets(), CreatureCommand::Expose(disease.id().clone(), exposure)))
}

struct Picker {
    title: Phrase,
    picker: CardPicker,
}

pub fn picker(screen: &MainScreen) -> Box<dyn Layer> {
    let game = screen.state().settings.game;
    let is_on_file =
        |disease: &Arc<Disease>| screen.library_cache.library.get(disease.id()).is_ok();
    let mut picker = CardPicker::new(screen, |card| {
        card.games.contains(&game) && card.disease().is_some_and(is_on_file)
    });
    screen.last_exposure.iter().for_each(|id| picker.point_at_disease(id));
    Box::new(Picker { title: title(screen, "Expose"), picker })
}

impl Picker {
    fn chosen(&self) -> Option<(&Arc<Disease>, Exposure)> {
        let disease = self.picker.selected()?.disease()?;
        Some((disease, circumstances(disease, self.picker.query.text())))
    }
}

impl Layer for Picker {
    fn input(&mut self, input: &Input, screen: &mut MainScreen) -> Flow {
        match (input.bare(), self.chosen()) {
            (Some(KeyCode::Esc), _) => Flow::Back,
            (Some(KeyCode::Enter), Some((disease, exposure))) => run(screen, disease, exposure),
            (Some(KeyCode::Right), Some((disease, exposure))) => {
                Flow::Open(options(screen, disease, &exposure))
            }
            _ => {
                self.picker.input(input);
                Flow::Stay
            }
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, bounds: Rect, screen: &MainScreen) {
        let height = usize::from(bounds.height).saturating_sub(4).min(24);
        let (_, area) = canvas.popup(bounds, (popup_width(bounds), height), self.title.clone());
        let rows = [1, 0, 1, ABOUT_LINES, ODDS_LINES]
            .map(|lines| if lines == 0 { Constraint::Fill(1) } else { Constraint::Length(lines) });
        let [query, list, rule, about, odds] = Layout::vertical(rows).areas(area);
        let advice = "type a name, a carrier or a symptom";
        canvas.field(query, Phrase::new(Ink::Key, "› "), &self.picker.query, advice);
        let more = self.picker.draw(canvas, list);
        let width = area.width.into();
        canvas.write(rule, Phrase::new(Ink::Faint, "─".repeat(width)));
        canvas.more(rule, more);
        let Some((disease, exposure)) = self.chosen() else { return };
        canvas.write_lines(about, Phrase::plain(&disease.about).wrapped(width));
        canvas.write_lines(
            odds,
            prospect(screen, disease, exposure).unwrap_or_default().wrapped(width),
        );
    }

    fn hints(&self, _: &MainScreen) -> Vec<Phrase> {
        vec![
            hint("Enter", "expose"),
            hint("→", "carrier, DC, no save…"),
            hint("Tab", "other ruleset"),
            hint("Esc", "back"),
        ]
    }
}

/// Its first entry asks whether there is a save, and the rest are the options of `expose`.
struct Options(Arc<Disease>);

pub fn options(screen: &MainScreen, disease: &Arc<Disease>, exposure: &Exposure) -> Box<dyn Layer> {
    let carriers = disease.carriers.iter().map(|carrier| &carrier.name);
    let carriers = format!(
        "Who gave it: {}",
        carriers.map(|name| &**name).chain(["anyone on the roster"]).join(", ")
    );
    let entry = |param: Param| match param.holds {
        _ if param == Exposure::FROM => {
            Entry::new(param.word, &carriers, exposure.source.as_deref().unwrap_or_default())
        }
        Holds::Choice(words) => Entry::new(param.word, &words.join(", "), ""),
        _ => Entry::new(param.word, &format!("The {}", param.about), ""),
    };
    let params = |forced| Exposure::params(disease.rules.ruleset().info(), forced);
    let params = params(false).chain(params(true)).unique_by(|param| param.word);
    let entries = [Entry::new("save", "no, to infect without one", "yes")]
        .into_iter()
        .chain(params.map(entry))
        .collect();
    let title = Phrase::dotted([title(screen, "Expose"), Phrase::plain(&disease.name)]);
    Form::new(title, entries, Options(disease.clone()))
}

impl Purpose for Options {
    fn submit(&self, entries: &[Entry], screen: &mut MainScreen) -> Result<Flow, Mistake> {
        let given =
            || entries.iter().enumerate().skip(1).filter(|(_, entry)| !entry.text().is_empty());
        let saves = yes_or_no(entries[0].text()).map_err(|fault| (0, fault.to_string()))?;
        let saves = saves && given().all(|(_, entry)| entry.label() != Exposure::STAGE.word.0);
        let mut line = format!("{} . {}", if saves { "expose" } else { "infect" }, self.0.id());
        let mut command = screen.parse(&line).map_err(|fault| (0, fault.to_string()))?;
        // Read again with each option, so that a fault is laid at the right field.
        for (place, entry) in given() {
            line = format!("{line} {}={}", entry.label(), quote(entry.text()));
            command = screen.parse(&line).map_err(|fault| (place, fault.to_string()))?;
        }
        screen.last_exposure = Some(self.0.id().clone());
        Ok(screen.run(command))
    }
}
