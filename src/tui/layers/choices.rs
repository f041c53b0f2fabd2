//! The menus of what can be done to the selection.

use std::rc::Rc;

use super::menu::{Item, Menu, Wanted};
use super::{Flow, Layer, palette};
use crate::campaign::Campaign;
use crate::rules::Tone;
use crate::tui::main_screen::MainScreen;
use crate::view::history::names;
use crate::view::menus::{self, Choice, OnChoice, Subject};
use crate::view::town::measures;
use crate::view::{Ink, Phrase};

/// "Treat · Hroald".
pub fn title(screen: &MainScreen, verb: &str) -> Phrase {
    let who = match screen.town() {
        Some(town) => Phrase::plain(format_args!("all {} in {}", town.members.len(), town.name)),
        None => Phrase::plain(names(screen.state(), &screen.targets())),
    };
    Phrase::dotted([Phrase::new(Ink::Strong, verb), who])
}

pub fn menu(
    screen: &MainScreen,
    verb: &str,
    choices: impl Fn(&Subject, &Campaign) -> Vec<Choice>,
) -> Box<Menu> {
    let subject = Subject::new(screen.state(), &screen.targets());
    let choices = choices(&subject, screen.session.campaign());
    Menu::new(title(screen, verb), choices.into_iter().map(item).collect())
}

pub fn orders(screen: &MainScreen) -> Box<dyn Layer> {
    let (who, place) = (screen.targets(), screen.place().map(|group| group.name.clone()));
    let build = move |screen: &MainScreen| {
        let switches = place.iter().flat_map(|name| measures::switches(screen.state(), name));
        switches.chain(menus::orders(&Subject::new(screen.state(), &who))).map(item).collect()
    };
    Menu::of_switches(title(screen, "Orders"), screen, Box::new(build))
}

fn item(Choice { label, blank, note, tone, action }: Choice) -> Item {
    let number = match action {
        OnChoice::Number { what, optional, .. } => Some(Wanted { what, optional, blank }),
        _ => None,
    };
    let handler = move |screen: &mut MainScreen, typed| match &action {
        OnChoice::Run(command) => screen.run(command.clone()),
        OnChoice::Number { make, .. } => screen.run(make(typed)),
        OnChoice::Line(start) => Flow::Swap(palette::open(screen, start)),
    };
    let item = Item { label, note, idle: tone.is_none(), number, handler: Rc::new(handler) };
    if tone == Some(Tone::Kills) { guarded(item) } else { item }
}

/// Undo is the safety for everything else, but an act that kills says so first.
fn guarded(item: Item) -> Item {
    let question = Phrase::plain(format_args!("{}: ", item.label)).then(item.note.clone());
    let deadly = item.handler.clone();
    let ask = move |_: &mut MainScreen, typed| {
        let deadly = deadly.clone();
        let go_ahead = Item::new("yes, do it", "", move |screen| deadly(screen, typed));
        Flow::Open(Menu::confirm(question.clone(), go_ahead))
    };
    Item { handler: Rc::new(ask), ..item }
}
