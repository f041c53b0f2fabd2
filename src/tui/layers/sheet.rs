//! The forms that add a creature and edit a sheet.

use itertools::Itertools;

use super::choices::title;
use super::form::{Entry, Form, Mistake, Purpose};
use super::menu::{Item, Menu};
use super::{Flow, Layer};
use crate::campaign::{Command, CreatureCommand, State};
use crate::creature::{CreatureId, Edit, Field, Sheet, Terms};
use crate::import::stat_block::{self, Reading};
use crate::limits;
use crate::tui::input::Input;
use crate::tui::main_screen::MainScreen;
use crate::view::town::villagers;
use crate::view::{Ink, Phrase};
use crate::words::{counted, number};

/// Its entries are the fields in order, and for a new creature households and a count after them.
#[derive(Clone)]
struct SheetForm {
    fields: Vec<Field>,
    terms: &'static Terms,
    /// Nobody, if it adds a creature.
    editing: Vec<CreatureId>,
}

pub fn add(screen: &MainScreen) -> Box<dyn Layer> {
    let form = SheetForm::new(screen, Vec::new(), None);
    let mut entries = form.entries(None);
    entries.push(Entry::new(
        "households",
        "People to a home, such as 5; blank Con and hp then vary a little",
        "",
    ));
    entries.push(Entry::new("count", "Adds this many numbered NPCs; give them a group too", ""));
    form.open(entries, screen)
}

fn add_title() -> Phrase {
    let advice = Phrase::plain("only the name is needed; or paste a stat block");
    Phrase::dotted([Phrase::new(Ink::Strong, "Add"), advice])
}

/// The add form, begun with a paste.
pub fn pasted(text: &str, screen: &mut MainScreen) -> Box<dyn Layer> {
    let mut form = add(screen);
    match form.input(&Input::Paste(text.into()), screen) {
        Flow::Swap(choice) => choice,
        _ => form,
    }
}

/// For several creatures the form starts blank, and sets only what is typed.
pub fn edit(screen: &MainScreen) -> Box<dyn Layer> {
    let who = screen.targets();
    let sheet = match who[..] {
        [one] => screen.state().patient(one).map(|patient| &*patient.creature.sheet),
        _ => None,
    };
    let form = SheetForm::new(screen, who, sheet);
    let entries = form.entries(sheet);
    form.open(entries, screen)
}

impl Purpose for SheetForm {
    fn submit(&self, entries: &[Entry], screen: &mut MainScreen) -> Result<Flow, Mistake> {
        let changed = self.fields.iter().zip(entries).enumerate();
        let edits =
            changed.filter(|(_, (_, entry))| entry.is_changed()).map(|(place, (field, entry))| {
                Edit::new(*field, entry.text()).map_err(|fault| (place, fault.to_string()))
            });
        let edits = edits.collect::<Result<Vec<_>, _>>()?;
        let command = match &self.editing[..] {
            [_, ..] if edits.is_empty() => return Ok(Flow::Back),
            who @ [_, ..] => Command::to(who.iter().copied(), CreatureCommand::Set(edits)),
            [] => self.addition(edits, entries, screen.state())?,
        };
        Ok(screen.run(command))
    }

    fn paste(&self, text: &str, entries: &mut [Entry], screen: &mut MainScreen) -> Option<Flow> {
        match stat_block::read(text).as_deref() {
            Err(why) => Some(screen.refuse(why)),
            Ok([]) => None,
            Ok([reading]) => {
                self.fill(reading, entries, screen);
                Some(Flow::Stay)
            }
            Ok(several) => Some(Flow::Swap(self.choice(several, entries))),
        }
    }
}

impl SheetForm {
    fn addition(
        &self,
        edits: Vec<Edit>,
        entries: &[Entry],
        state: &State,
    ) -> Result<Command, Mistake> {
        let read = |place: usize, most: usize| {
            let entry = &entries[place];
            let typed = Some(entry.text()).filter(|typed| !typed.is_empty());
            let read = typed.map(|typed| number(typed, 1..=most as i32).map(|it| it as usize));
            read.transpose().map_err(|fault| (place, format!("{}: {fault}", entry.label())))
        };
        let place = self.fields.len() + 1;
        let (count, households) =
            (read(place, limits::ROSTER)?, read(place - 1, limits::HOUSEHOLD)?);
        if households.is_none() {
            return Ok(Command::Add { edits, count, households });
        }
        let people = count.ok_or((place, "households need a count of people".to_owned()))?;
        if edits.iter().all(|edit| edit.field() != Field::GROUP) {
            let group = self.fields.iter().position(|field| *field == Field::GROUP);
            return Err((
                group.unwrap_or(place),
                "households need a group, such as the village's name".into(),
            ));
        }
        let varied = villagers::varied(state, &edits, people);
        Ok(Command::Several([vec![Command::Add { edits, count, households }], varied].concat()))
    }

    /// A ruleset's own fields appear once it is in play, or where the sheet has them filled in.
    fn new(screen: &MainScreen, editing: Vec<CreatureId>, sheet: Option<&Sheet>) -> Self {
        let settings = &screen.state().settings;
        let (all, offered) = (settings.catalog().fields(), settings.offered());
        let is_wanted = |field: &Field| {
            offered.fields().contains(field) || sheet.is_some_and(|it| it.read(*field).is_some())
        };
        Self {
            fields: all.iter().copied().filter(is_wanted).collect(),
            terms: settings.game.rules().terms(),
            editing,
        }
    }

    fn entries(&self, sheet: Option<&Sheet>) -> Vec<Entry> {
        let value = |field| sheet.and_then(|sheet| sheet.read(field)).unwrap_or_default();
        self.fields
            .iter()
            .map(|&field| Entry::new(self.terms.label(field), field.about, &value(field)))
            .collect()
    }

    fn open(self, entries: Vec<Entry>, screen: &MainScreen) -> Box<dyn Layer> {
        let title = if self.editing.is_empty() { add_title() } else { title(screen, "Edit") };
        Form::new(title, entries, self)
    }

    /// Asks which of a paste's creatures is wanted, and comes back to the form with it.
    fn choice(&self, readings: &[Reading], entries: &[Entry]) -> Box<dyn Layer> {
        let item = |(place, reading): (usize, &Reading)| {
            let figure = |field| reading.value(field).unwrap_or("?");
            let note = format!("{} HD, {} hp", figure(Field::LEVEL), figure(Field::HP));
            let name = reading.value(Field::NAME).map_or(format!("column {place}"), String::from);
            let (form, reading, entries) = (self.clone(), reading.clone(), entries.to_vec());
            Item::new(name, note, move |screen| {
                let mut entries = entries.clone();
                form.fill(&reading, &mut entries, screen);
                Flow::Swap(form.clone().open(entries, screen))
            })
        };
        Menu::titled("Which creature?", (1..).zip(readings).map(item).collect())
    }

    fn fill(&self, reading: &Reading, entries: &mut [Entry], screen: &mut MainScreen) {
        let is_new = self.editing.is_empty();
        // A sheet being edited keeps its own name.
        let is_wanted =
            |field: Field| self.fields.contains(&field) && (is_new || field != Field::NAME);
        let edits = reading.edits.iter().filter(|edit| is_wanted(edit.field())).collect_vec();
        for (&field, entry) in self.fields.iter().zip(entries) {
            match edits.iter().rfind(|edit| edit.field() == field) {
                Some(edit) => entry.fill(edit.value()),
                // Most stat blocks are monsters', and the players must not see one by mistake.
                None if is_new && field == Field::NPC => entry.fill("yes"),
                // Nothing of an earlier paste may stay, but where the creature belongs does.
                None if is_new && field != Field::GROUP => entry.fill(""),
                None => {}
            }
        }
        let fields = counted(edits.len() as i64, "field");
        let filled =
            format!("{fields} from the stat block{}", if is_new { ", as an NPC" } else { "" });
        let unread = reading.unread.iter().filter(|field| is_wanted(**field)).join(", ");
        if unread.is_empty() {
            screen.tell(format_args!("Filled in {filled}. Check them, then Enter."));
        } else {
            let notice =
                format!("Could not read {unread}; type what you need. Filled in {filled}.");
            screen.notice = Some(Phrase::new(Ink::Warning, notice));
        }
    }
}
