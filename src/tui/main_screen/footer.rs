//! The bottom line: the keys that would do something now, or a notice.

use ratatui::layout::{Margin, Rect};

use super::MainScreen;
use crate::campaign::Pause;
use crate::time::Duration;
use crate::tui::canvas::{Canvas, cells};
use crate::tui::keys::{Action, Keymap};
use crate::view::{Ink, Phrase};

const GAP: &str = "  ";

/// "d day".
pub fn hint(key: impl std::fmt::Display, does: &str) -> Phrase {
    Phrase::new(Ink::Key, key).and(Ink::Plain, format_args!(" {does}"))
}

pub fn action_hint(keys: &Keymap, action: Action) -> Phrase {
    hint(keys.hint(action), action.short())
}

pub fn draw(canvas: &mut Canvas, area: Rect, screen: &MainScreen) {
    use Action::*;
    let keys = &screen.keys;
    if let Some(count) = screen.panes.count {
        let units = [Day, Week, Hour, Round, Undo].map(|action| action_hint(keys, action));
        let typed = Phrase::new(Ink::Strong, format_args!("{count} ×"));
        return draw_hints(canvas, area, [typed].into_iter().chain(units).collect());
    }
    let ill = screen.patients().any(|patient| !patient.cases().is_empty());
    let wanted: &[Action] = match screen.panes.focus {
        super::Pane::Log => &[Open, Search, Filter, Note, Top, Bottom, Back, Day, Undo, Export],
        _ if screen.state().roster.is_empty() => &[Add, Library, Campaigns, Undo, Quit],
        _ if screen.state().settings.encounter => {
            &[Scene, Round, Save, Cast, Expose, Undo, Treat, Day, Next, Overrule]
        }
        _ if screen.town().is_some() && ill => {
            &[Week, Day, Orders, Forecast, Cast, Undo, Players, Open, Next, Treat, Expose, Export]
        }
        _ if ill => &[
            Day, Next, Treat, Cast, Orders, Forecast, Undo, Vigil, Expose, Scene, Save, Hour,
            Secrecy, Players, Library, Overrule, Rest, Add, Edit,
        ],
        _ => &[
            Day, Next, Expose, Add, Edit, Library, Undo, Hour, Save, Cast, Scene, Orders, Vigil,
            Players, Mark, Skip, Week,
        ],
    };
    let always = Phrase::joined([Palette, Help].map(|action| action_hint(keys, action)), GAP);
    let possible =
        [Rescue].iter().chain(wanted).filter(|action| screen.obstacle(**action).is_none());
    let area = area.inner(Margin::new(1, 0));
    let room = usize::from(area.width).saturating_sub(always.width() + GAP.len());
    canvas.write(area, as_many_as_fit(possible.map(|action| action_hint(keys, *action)), room));
    canvas.write_right(area, always);
}

pub fn draw_hints(canvas: &mut Canvas, area: Rect, hints: Vec<Phrase>) {
    let area = area.inner(Margin::new(1, 0));
    canvas.write(area, as_many_as_fit(hints, area.width.into()));
}

fn as_many_as_fit(hints: impl IntoIterator<Item = Phrase>, width: usize) -> Phrase {
    let mut used = 0;
    let fitting = hints.into_iter().take_while(|hint| {
        used += hint.width() + GAP.len();
        used <= width + GAP.len()
    });
    Phrase::joined(fitting, GAP)
}

/// A long notice grows up over the bottom of the screen, so that nothing else moves.
pub fn draw_notice(canvas: &mut Canvas, bounds: Rect, notice: Phrase) {
    let lines = notice.wrapped(usize::from(bounds.width).saturating_sub(2));
    let height = cells(lines.len()).min(bounds.height);
    let area = Rect { y: bounds.bottom() - height, height, ..bounds };
    canvas.clear(area);
    canvas.write_lines(area.inner(Margin::new(1, 0)), lines);
}

/// Why an advance stopped, and how much of it is left.
pub fn pause_words(screen: &MainScreen, pause: Pause) -> Phrase {
    let state = screen.state();
    let name = Phrase::new(Ink::Strong, state.name_of(pause.who)).cut(20);
    let left = match pause.target - state.now() {
        left if left > Duration::ZERO => format!(" ({} left)", left.brief()),
        _ => String::new(),
    };
    Phrase::plain("Paused: ").then(name).and(
        Ink::Plain,
        format_args!(" {} · {} goes on{left}", pause.alarm, screen.keys.hint(Action::Open)),
    )
}
