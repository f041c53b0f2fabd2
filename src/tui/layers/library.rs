//! The library screen: a list beside the full card.

use std::path::Path;

use crossterm::event::KeyCode;
use itertools::Itertools;
use ratatui::layout::{Constraint, Layout, Rect};
use strum::VariantArray;

use super::menu::{Item, Menu};
use super::picker::CardPicker;
use super::{Flow, Layer, expose, page};
use crate::games::GameId;
use crate::library::LookupError;
use crate::rulesets::RulesetId;
use crate::store::homebrew::{self, Seed};
use crate::tui::canvas::Canvas;
use crate::tui::input::{Input, Motion};
use crate::tui::keys::Action;
use crate::tui::main_screen::MainScreen;
use crate::tui::main_screen::footer::hint;
use crate::view::card::Card;
use crate::view::{Ink, Phrase, Row};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Focus {
    List,
    Search,
    Card,
}

/// The cards on show: one game's, or one kind of them.
#[derive(Debug, Clone, PartialEq)]
struct Shelf {
    game: GameId,
    kind: Option<String>,
}

impl Shelf {
    fn whole(game: GameId) -> Self {
        Self { game, kind: None }
    }

    fn picker(&self, screen: &MainScreen) -> CardPicker {
        CardPicker::new(screen, |card| {
            card.games.contains(&self.game)
                && self.kind.as_ref().is_none_or(|kind| *kind == card.kind)
        })
    }

    /// The campaign's own game, then each kind of its cards, then each other game, and round again.
    fn next(&self, screen: &MainScreen) -> Self {
        let (own, cards) = (screen.state().settings.game, screen.library_cache.cards());
        let references =
            cards.iter().filter(|card| card.entry.is_none() && card.games.contains(&own));
        let kinds = RulesetId::in_game(own)
            .map(|ruleset| ruleset.title().to_owned())
            .chain(references.map(|card| card.kind.clone()));
        let kinds = kinds.unique().map(|kind| Self { game: own, kind: Some(kind) });
        let others =
            GameId::VARIANTS.iter().filter(|game| **game != own).map(|game| Self::whole(*game));
        let shelves = [Self::whole(own)].into_iter().chain(kinds).chain(others);
        shelves.skip_while(|shelf| shelf != self).nth(1).unwrap_or(Self::whole(own))
    }
}

struct Library {
    picker: CardPicker,
    shelf: Shelf,
    focus: Focus,
    scroll: usize,
    card_area: Rect,
}

fn with(picker: CardPicker, shelf: Shelf) -> Box<dyn Layer> {
    Box::new(Library { picker, shelf, focus: Focus::List, scroll: 0, card_area: Rect::ZERO })
}

/// Opens at the selection's disease, if it has one.
pub fn open(screen: &MainScreen) -> Box<dyn Layer> {
    let shelf = Shelf::whole(screen.state().settings.game);
    let mut picker = shelf.picker(screen);
    let case = screen.example().and_then(|patient| patient.cases().first());
    case.iter().for_each(|case| picker.point_at_disease(case.disease.id()));
    with(picker, shelf)
}

pub fn at_file(screen: &MainScreen, path: &Path) -> Box<dyn Layer> {
    let (own, cards) = (screen.state().settings.game, screen.library_cache.cards());
    let is_it = |card: &Card| file_of(card) == Some(path);
    let foreign = cards.iter().find(|card| is_it(card) && !card.games.contains(&own));
    let shelf = Shelf::whole(foreign.map_or(own, |card| card.games[0]));
    let mut picker = shelf.picker(screen);
    picker.point_at(is_it);
    with(picker, shelf)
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
    let rulesets = RulesetId::in_game(screen.state().settings.game);
    let template = |ruleset: RulesetId| {
        let about = ruleset.info().about;
        Item::new(ruleset.title(), about, move |screen| start(screen, &Seed::Template(ruleset)))
    };
    let random =
        rulesets.clone().find(|ruleset| ruleset.info().generator.is_some()).map(|ruleset| {
            let about = format!("Rolled on the {} tables", ruleset.title());
            Item::new("Random", about, |screen| start(screen, &Seed::Random))
        });
    let faulty = page::faulty_files(&screen.library_cache.faults).map(|path| {
        let label = format!("mend {}", path.file_name().unwrap_or_default().display());
        Item::new(label, "It has a fault, and is left out", move |_| Flow::Edit(path.clone()))
    });
    let items = rulesets.map(template).chain(random).chain(faulty);
    Menu::titled("A new disease, in your editor", items.collect())
}

impl Library {
    fn filter(&mut self, screen: &MainScreen) {
        let query = self.picker.query.clone();
        self.shelf = self.shelf.next(screen);
        self.picker = self.shelf.picker(screen);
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
            (Action::Help, _) => return Flow::Open(page::help(screen)),
            (Action::Players, _) => return Flow::Perform(action),
            (Action::Expose | Action::Edit, None) => {
                return screen.refuse("this card is not a disease");
            }
            (Action::Expose, Some(disease)) => {
                let game = screen.state().settings.game;
                if !disease.rules.ruleset().games().contains(&game) {
                    return screen.refuse(LookupError::OtherGame(disease.id().clone(), game));
                }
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
        let Shelf { game, kind } = &self.shelf;
        let foreign = (*game != screen.state().settings.game).then(|| game.title());
        let kind = kind.as_deref().or(foreign).map(|kind| Phrase::new(Ink::Key, kind));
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
        let runs_here = card.games.contains(&screen.state().settings.game);
        let odds = card.disease().filter(|_| runs_here).and_then(|disease| {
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
