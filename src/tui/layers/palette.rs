//! The palette: find an action by name and learn its key, or type a line of the command language.

use crossterm::event::KeyCode;
use itertools::Itertools;
use ratatui::layout::{Constraint, Layout, Rect};
use strum::VariantArray;

use super::{Flow, Layer, popup_width, transfer};
use crate::campaign::parse::{Completion, Hint, Scope, lookalike, verbs};
use crate::library::Search;
use crate::tui::canvas::{Canvas, cells, row};
use crate::tui::input::{Cursor, Input, Motion, TextField};
use crate::tui::keys::Action;
use crate::tui::main_screen::MainScreen;
use crate::tui::main_screen::footer::hint;
use crate::view::history::names;
use crate::view::{Ink, Phrase};
use crate::words::same;

const REMEMBERED: usize = 3;

enum Offer {
    Recent,
    Action(Action),
    Verb,
}

struct Suggestion {
    offer: Offer,
    name: String,
    about: &'static str,
}

struct Palette {
    line: TextField,
    all: Vec<Suggestion>,
    shown: Vec<usize>,
    /// Once the line has gone past a verb. The cursor then runs over its completions.
    hint: Option<Hint>,
    cursor: Cursor,
}

pub fn open(screen: &MainScreen, start: &str) -> Box<dyn Layer> {
    let suggest = |offer, name: &str, about| Suggestion { offer, name: name.into(), about };
    let recent = screen.typed_lines.iter().map(|line| suggest(Offer::Recent, line, ""));
    let actions = Action::VARIANTS
        .iter()
        .filter(|action| Motion::of(**action, 1).is_none() && screen.offers(**action));
    let actions =
        actions.map(|&action| suggest(Offer::Action(action), &action.to_string(), action.about()));
    let offered = screen.state().settings.offered();
    let verbs = verbs(&offered).unique_by(|verb| verb.name());
    let verbs = verbs.map(|verb| suggest(Offer::Verb, verb.name(), verb.about));
    let all = recent.chain(actions).chain(verbs).collect();
    let (line, cursor) = (TextField::new(start), Cursor::default());
    let mut palette = Palette { line, all, shown: Vec::new(), hint: None, cursor };
    palette.filter(screen);
    Box::new(palette)
}

impl Palette {
    /// The first word, once the GM has gone past it, and the rest.
    fn begun(&self) -> Option<(&str, &str)> {
        self.line.text().trim_start().split_once(' ')
    }

    fn completions(&self) -> &[Completion] {
        self.hint.as_ref().map_or(&[], |hint| &hint.completions)
    }

    fn import_path(&self) -> Option<&str> {
        let (word, path) = self.begun()?;
        word.eq_ignore_ascii_case(&Action::Import.to_string()).then_some(path.trim())
    }

    /// What to search for. An action takes no arguments, so any after its name are passed over.
    fn sought(&self) -> &str {
        let is_action =
            |word: &&str| Action::VARIANTS.iter().any(|action| same(word, &action.to_string()));
        self.begun().map(|(word, _)| word).filter(is_action).unwrap_or(self.line.text().trim())
    }

    fn filter(&mut self, screen: &MainScreen) {
        let (state, library) = (screen.state(), &screen.library_cache.library);
        self.hint =
            Hint::of(self.line.text(), Scope { state, library, selected: &screen.targets() });
        let abouts: Vec<_> = self.all.iter().map(|it| it.about.to_lowercase()).collect();
        let names = self.all.iter().zip(&abouts).map(|(it, about)| (&*it.name, &**about));
        self.shown = match self.hint.is_some() || self.import_path().is_some() {
            true => Vec::new(),
            false => Search::new(self.sought()).rank(names),
        };
        let typed = self.sought().to_owned();
        self.shown.sort_by_key(|&place| !self.all[place].name.eq_ignore_ascii_case(&typed));
        self.cursor = Cursor::default();
    }

    fn selected(&self) -> Option<&Suggestion> {
        self.shown.get(self.cursor.at).map(|&place| &self.all[place])
    }

    fn complete(&mut self, screen: &MainScreen) {
        let named = self.selected().map(|suggestion| format!("{} ", suggestion.name));
        let completed = self.completions().get(self.cursor.at).map(|it| it.line.clone());
        if let Some(line) = named.or(completed) {
            self.line = TextField::new(&line);
            self.filter(screen);
        }
    }

    fn enter(&mut self, screen: &mut MainScreen) -> Flow {
        if let Some(path) = self.import_path() {
            return transfer::import_from(screen, path);
        }
        let line = match self.selected() {
            Some(Suggestion { offer: Offer::Action(action), .. }) => return Flow::Perform(*action),
            Some(Suggestion { offer: Offer::Verb, name, .. }) if screen.parse(name).is_err() => {
                self.complete(screen);
                return Flow::Stay;
            }
            Some(suggestion) => suggestion.name.clone(),
            None => self.line.text().trim().to_owned(),
        };
        let flow = match screen.parse(&line) {
            Ok(command) => screen.run(command),
            Err(why) => screen.refuse(why),
        };
        if !matches!(flow, Flow::Stay) {
            if let Some(duration) = lookalike(&line) {
                screen.tell(format_args!("{duration}."));
            }
            let lines = [line].into_iter().chain(std::mem::take(&mut screen.typed_lines));
            screen.typed_lines = lines.unique().take(REMEMBERED).collect();
        }
        flow
    }

    /// What stands under a line that is being written out.
    fn guidance(&self, screen: &MainScreen) -> Vec<Phrase> {
        if self.import_path().is_some() {
            return vec![
                Phrase::new(Ink::Strong, "import FILE"),
                Phrase::plain(Action::Import.about()),
            ];
        }
        let verdict = match screen.parse(self.line.text()) {
            Ok(_) => Phrase::new(Ink::Good, "✓ Enter runs it"),
            Err(why) => Phrase::new(Ink::Faint, why),
        };
        let Some(Hint { verb, usage, .. }) = &self.hint else { return vec![verdict] };
        let who = verb.takes_who.then(|| {
            let selected = names(screen.state(), &screen.targets());
            Phrase::new(
                Ink::Faint,
                format_args!("WHO is a name, @group, all, a comma list, or . for {selected}"),
            )
        });
        let usage = [Phrase::new(Ink::Strong, usage), Phrase::plain(verb.about)];
        usage.into_iter().chain(who).chain([verdict]).collect()
    }

    fn draw_guidance(&mut self, canvas: &mut Canvas, frame: Rect, area: Rect, screen: &MainScreen) {
        const WORD: usize = 28;
        let guidance = self.guidance(screen).into_iter();
        let guidance = guidance.flat_map(|part| part.wrapped(area.width.into())).collect_vec();
        let rows = [Constraint::Length(cells(guidance.len() + 1)), Constraint::Fill(1)];
        let [above, list] = Layout::vertical(rows).areas(area);
        canvas.write_lines(above, guidance);
        let count = self.completions().len();
        if count == 0 || list.is_empty() {
            return;
        }
        let window = self.cursor.window(count, list.height);
        let lines =
            self.completions()[window.clone()].iter().map(|Completion { word, about, .. }| {
                let word = Phrase::plain(format_args!("{word} "));
                let width = word.width().max(WORD);
                word.fitted(width).and(Ink::Faint, about)
            });
        canvas.write_lines(list, lines);
        canvas.highlight(row(list, self.cursor.at.saturating_sub(window.start)));
        canvas.more(frame, count - window.end);
    }
}

impl Layer for Palette {
    fn input(&mut self, input: &Input, screen: &mut MainScreen) -> Flow {
        match (input.bare(), input.arrow()) {
            (Some(KeyCode::Esc), _) => return Flow::Back,
            (Some(KeyCode::Enter), _) => return self.enter(screen),
            (Some(KeyCode::Tab), _) => self.complete(screen),
            (_, Some(motion)) => {
                self.cursor.go(motion, self.shown.len() + self.completions().len())
            }
            _ if self.line.edit(input) => self.filter(screen),
            _ => {}
        }
        Flow::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, bounds: Rect, screen: &MainScreen) {
        let size = (popup_width(bounds), (usize::from(bounds.height) / 2).max(14));
        let (frame, area) = canvas.popup(bounds, size, Phrase::new(Ink::Strong, "Command"));
        let [line, list] =
            Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(area);
        canvas.field(
            line,
            Phrase::new(Ink::Key, ": "),
            &self.line,
            "an action's name, or a line such as: rest @party",
        );
        if self.shown.is_empty() {
            return self.draw_guidance(canvas, frame, list, screen);
        }
        let window = self.cursor.window(self.shown.len(), list.height);
        let lines = self.shown[window.clone()].iter().map(|&place| {
            let Suggestion { offer, name, about } = &self.all[place];
            let (key, name) = match offer {
                Offer::Recent => return Phrase::new(Ink::Faint, "again ").and(Ink::Plain, name),
                Offer::Action(action) => (screen.keys.keys(*action).take(1).join(""), name.clone()),
                Offer::Verb => (String::new(), format!("{name} …")),
            };
            Phrase::new(Ink::Key, key)
                .fitted(6)
                .then(Phrase::plain(name).fitted(13))
                .and(Ink::Faint, about)
        });
        canvas.write_lines(list, lines);
        canvas.highlight(row(list, self.cursor.at.saturating_sub(window.start)));
        canvas.more(frame, self.shown.len() - window.end);
    }

    fn hints(&self, _: &MainScreen) -> Vec<Phrase> {
        vec![hint("Enter", "run"), hint("Tab", "complete"), hint("↑↓", "move"), hint("Esc", "back")]
    }
}
