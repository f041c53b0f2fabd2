//! The library screen: a list beside the full card.

use std::path::Path;

use crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Layout, Rect};
use strum::VariantArray;

use super::menu::{Item, Menu};
use super::picker::CardPicker;
use super::{Flow, Layer, expose, page};
use crate::rulesets::RulesetId;
use crate::store::homebrew::{self, Seed};
use crate::tui::canvas::Canvas;
use crate::tui::input::{Input, Motion};
use crate::tui::main_screen::MainScreen;
use crate::tui::main_screen::footer::hint;
use crate::view::actions::Action;
use crate::view::card::Card;
use crate::view::{Ink, Phrase, Row};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Focus {
    List,
    Search,
    Card,
}

struct Library {
    picker: CardPicker,
    /// The one kind of card on show, if not all.
    kind: Option<String>,
    focus: Focus,
    scroll: usize,
    card_area: Rect,
}

fn with(picker: CardPicker) -> Box<dyn Layer> {
    Box::new(Library { picker, kind: None, focus: Focus::List, scroll: 0, card_area: Rect::ZERO })
}

/// Opens at the selection's disease, if it has one.
pub fn open(screen: &MainScreen) -> Box<dyn Layer> {
    let mut picker = CardPicker::new(screen, |_| true);
    let case = screen.example().and_then(|patient| patient.cases().first());
    case.iter().for_each(|case| picker.point_at_disease(case.disease.id()));
    with(picker)
}

pub fn at_file(screen: &MainScreen, path: &Path) -> Box<dyn Layer> {
    let mut picker = CardPicker::new(screen, |_| true);
    picker.point_at(|card| file_of(card) == Some(path));
    with(picker)
}

fn file_of(card: &Card) -> Option<&Path> {
    card.entry.as_ref()?.file.as_deref().map(Path::new)
}

fn start(screen: &mut MainScreen, seed: &Seed) -> Flow {
    match homebrew::start(&screen.home, &screen.library_cache.library, seed, None) {
        Ok(path) => Flow::Edit(path),
        Err(why) => screen.refuse(why),
    }
}

/// What to open in the editor: a file that is at fault, or a new one.
fn templates(screen: &MainScreen) -> Box<dyn Layer> {
    let template = |&ruleset: &RulesetId| {
        let about = ruleset.info().about;
        Item::new(ruleset.title(), about, move |screen| start(screen, &Seed::Template(ruleset)))
    };
    let random = Item::new("Random", "Rolled on the Virulence tables", |screen| {
        start(screen, &Seed::Random)
    });
    let faulty = page::faulty_files(&screen.library_cache.faults).map(|path| {
        let label = format!("mend {}", path.file_name().unwrap_or_default().display());
        Item::new(label, "It has a fault, and is left out", move |_| Flow::Edit(path.clone()))
    });
    let items = RulesetId::VARIANTS.iter().map(template).chain([random]).chain(faulty);
    Menu::titled("A new disease, in your editor", items.collect())
}

impl Library {
    /// Steps to the next kind of card, and after the last back to all.
    fn filter(&mut self, screen: &MainScreen) {
        let cards = screen.library_cache.cards();
        let references =
            cards.iter().filter(|card| card.entry.is_none()).map(|card| card.kind.clone());
        let kinds =
            RulesetId::VARIANTS.iter().map(|ruleset| ruleset.title().to_owned()).chain(references);
        let mut kinds = itertools::Itertools::unique(kinds);
        if self.kind.is_some() {
            kinds.find(|kind| Some(kind) == self.kind.as_ref());
        }
        self.kind = kinds.next();
        let query = self.picker.query.clone();
        self.picker = CardPicker::new(screen, |card| {
            self.kind.as_ref().is_none_or(|kind| *kind == card.kind)
        });
        self.picker.query = query;
        self.picker.search();
    }

    fn act(&mut self, action: Action, screen: &mut MainScreen) -> Flow {
        let card = self.picker.selected();
        match (action, card.and_then(Card::disease)) {
            (Action::Back | Action::PaneBack, _) if self.focus == Focus::Card => {
                self.focus = Focus::List
            }
            (Action::Back | Action::Library | Action::Quit, _) => return Flow::Back,
            (Action::Open | Action::Pane, _) => self.focus = Focus::Card,
            (Action::Search, _) => {
                (self.focus, self.picker.query) = (Focus::Search, Default::default());
                self.picker.search();
            }
            (Action::Filter, _) => self.filter(screen),
            (Action::Add, _) => return Flow::Open(templates(screen)),
            (Action::Help, _) => return Flow::Open(page::help(&screen.keys)),
            (Action::Players, _) => return Flow::Perform(action),
            (Action::Expose | Action::Edit, None) => {
                return screen.refuse("this card is not a disease");
            }
            (Action::Expose, Some(disease)) => {
                let exposure = expose::circumstances(disease, self.picker.query.text());
                return match screen.obstacle(action) {
                    Some(why) => screen.refuse(why),
                    None => expose::run(screen, disease, exposure),
                };
            }
            (Action::Edit, Some(disease)) => {
                return match card.and_then(file_of) {
                    Some(path) => Flow::Edit(path.into()),
                    None => start(screen, &Seed::Copy(disease.id().clone())),
                };
            }
            _ => {}
        }
        Flow::Stay
    }
}

impl Layer for Library {
    fn input(&mut self, input: &Input, screen: &mut MainScreen) -> Flow {
        let motion = input.motion(&screen.keys);
        let on_card = match (input, motion) {
            (Input::Wheel(at, _), _) => self.card_area.contains(*at),
            (_, Some(Motion::Pages(_))) => true,
            _ => self.focus == Focus::Card,
        };
        let page = usize::from(self.card_area.height).saturating_sub(3);
        match (self.focus, input.bare(), motion) {
            (_, _, Some(motion)) if on_card => {
                self.scroll = motion.from(self.scroll, page);
                return Flow::Stay;
            }
            (Focus::Search, Some(KeyCode::Enter | KeyCode::Esc), _) => self.focus = Focus::List,
            (Focus::Search, ..) => self.picker.input(input),
            (_, _, Some(motion)) => self.picker.go(motion),
            _ if self.picker.turn(input) => {}
            _ => {
                return input
                    .action(&screen.keys)
                    .map_or(Flow::Stay, |action| self.act(action, screen));
            }
        }
        self.scroll = 0;
        Flow::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, bounds: Rect, screen: &MainScreen) {
        let columns = [Constraint::Length((bounds.width / 3).min(38)), Constraint::Fill(1)];
        let [list_frame, frame] = Layout::horizontal(columns).areas(bounds);
        let kind = self.kind.iter().map(|kind| Phrase::new(Ink::Key, kind));
        let title = Phrase::dotted([Phrase::new(Ink::Strong, "Library")].into_iter().chain(kind));
        let area = canvas.frame(list_frame, title, self.focus != Focus::Card);
        let [query, list] =
            Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(area);
        let lead = Phrase::new(Ink::Key, format_args!("{} ", screen.keys.hint(Action::Search)));
        canvas.field(query, lead, &self.picker.query, "search");
        canvas.cursor = canvas.cursor.filter(|_| self.focus == Focus::Search);
        let more = self.picker.draw(canvas, list);
        canvas.more(list_frame, more);

        self.card_area = frame;
        let card = self.picker.selected();
        let name = card.map(|card| Phrase::new(Ink::Strong, &card.title)).unwrap_or_default();
        let area = canvas.frame(
            frame,
            Phrase::dotted([name, self.picker.versions()]),
            self.focus == Focus::Card,
        );
        let Some(card) = card else { return };
        let odds = card.disease().and_then(|disease| {
            expose::prospect(
                screen,
                disease,
                expose::circumstances(disease, self.picker.query.text()),
            )
        });
        // The odds keep their room as they sharpen, so that the card does not jump.
        let width = usize::from(area.width);
        let mut lines = odds.clone().map(|odds| odds.wrapped(width)).unwrap_or_default();
        lines.resize(
            odds.map_or(0, |_| if width < 70 { 3 } else { 2 }).max(lines.len()),
            Phrase::default(),
        );
        lines.extend(Row::lines(&card.rows, width));
        canvas.write_page(frame, area, lines, &mut self.scroll);
    }

    fn hints(&self, screen: &MainScreen) -> Vec<Phrase> {
        let key = |action, does| hint(screen.keys.hint(action), does);
        let own = self.picker.selected().and_then(file_of).is_some();
        match self.focus {
            Focus::Search => {
                vec![hint("Enter", "done"), hint("↑↓", "move"), hint("Tab", "version")]
            }
            Focus::List | Focus::Card => vec![
                key(Action::Expose, "expose"),
                hint("Tab", "version"),
                key(Action::PageDown, "read on"),
                key(Action::Filter, "filter"),
                key(Action::Edit, if own { "edit" } else { "copy" }),
                key(Action::Add, "new"),
                key(Action::Back, "back"),
            ],
        }
    }

    fn fills_screen(&self) -> bool {
        true
    }
}
