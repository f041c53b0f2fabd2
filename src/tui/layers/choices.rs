//! The menus of what can be done to the selection.

use std::rc::Rc;

use super::menu::{Item, Menu, Wanted};
use super::{Flow, Layer, palette};
use crate::campaign::Campaign;
use crate::rules::Tone;
use crate::tui::table::Table;
use crate::view::commands::names;
use crate::view::menus::{self, Action, Choice, Subject};
use crate::view::{Ink, Phrase};

/// "Treat · Hroald".
pub fn title(table: &Table, verb: &str) -> Phrase {
    let who = Phrase::plain(names(table.state(), &table.targets()));
    Phrase::dotted([Phrase::new(Ink::Strong, verb), who])
}

pub fn menu(
    table: &Table,
    verb: &str,
    choices: impl Fn(&Subject, &Campaign) -> Vec<Choice>,
) -> Box<Menu> {
    let subject = Subject::new(table.state(), &table.targets());
    let choices = choices(&subject, table.session.campaign());
    Menu::new(title(table, verb), choices.into_iter().map(item).collect())
}

pub fn orders(table: &Table) -> Box<dyn Layer> {
    let who = table.targets();
    let build = move |table: &Table| {
        menus::orders(&Subject::new(table.state(), &who)).into_iter().map(item).collect()
    };
    Menu::of_switches(title(table, "Orders"), table, Box::new(build))
}

fn item(Choice { label, note, tone, action }: Choice) -> Item {
    let number = match action {
        Action::Number { what, optional, .. } => Some(Wanted { what, optional }),
        _ => None,
    };
    let deed = move |table: &mut Table, typed| match &action {
        Action::Run(command) => table.run(command.clone()),
        Action::Number { make, .. } => table.run(make(typed)),
        Action::Line(start) => Flow::Swap(palette::open(table, start)),
    };
    let item = Item { label, note, idle: tone.is_none(), number, deed: Rc::new(deed) };
    if tone == Some(Tone::Kills) { guarded(item) } else { item }
}

/// Undo is the safety for everything else, but an act that kills says so first.
fn guarded(item: Item) -> Item {
    let question = Phrase::plain(format_args!("{}: ", item.label)).then(item.note.clone());
    let deadly = item.deed.clone();
    let ask = move |_: &mut Table, typed| {
        let deadly = deadly.clone();
        let go_ahead = Item::new("yes, do it", "", move |table| deadly(table, typed));
        Flow::Open(Menu::confirm(question.clone(), go_ahead))
    };
    Item { deed: Rc::new(ask), ..item }
}
