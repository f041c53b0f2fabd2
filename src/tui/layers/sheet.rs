//! The forms that add a creature and edit a sheet.

use strum::{EnumMessage, VariantArray};

use super::choices::title;
use super::form::{Entry, Form, Mistake, Purpose};
use super::{Flow, Layer};
use crate::campaign::{Command, Deed};
use crate::creature::{CreatureId, Edit, Field, Sheet, stat_block};
use crate::limits;
use crate::tui::input::Input;
use crate::tui::table::Table;
use crate::view::{Ink, Phrase};
use crate::words::{counted, number};

/// Its entries are the fields in order, and for a new creature a count after them.
enum SheetForm {
    Add,
    Edit(Vec<CreatureId>),
}

fn entries(sheet: Option<&Sheet>) -> Vec<Entry> {
    let entry = |&field: &Field| {
        let value = sheet.and_then(|sheet| sheet.read(field)).unwrap_or_default();
        Entry::new(field, field.get_documentation().unwrap_or_default(), &value)
    };
    Field::VARIANTS.iter().map(entry).collect()
}

pub fn add() -> Box<dyn Layer> {
    let mut entries = entries(None);
    entries.push(Entry::new("count", "Adds this many numbered NPCs; give them a group too", ""));
    let advice = Phrase::plain("only the name is needed; or paste a stat block");
    Form::new(Phrase::dotted([Phrase::new(Ink::Strong, "Add"), advice]), entries, SheetForm::Add)
}

/// The add form, begun with a paste.
pub fn pasted(text: &str, table: &mut Table) -> Box<dyn Layer> {
    let mut form = add();
    form.input(&Input::Paste(text.into()), table);
    form
}

/// For several creatures the form starts blank, and sets only what is typed.
pub fn edit(table: &Table) -> Box<dyn Layer> {
    let who = table.targets();
    let sheet = match who[..] {
        [one] => table.state().patient(one).map(|patient| &*patient.creature.sheet),
        _ => None,
    };
    Form::new(title(table, "Edit"), entries(sheet), SheetForm::Edit(who))
}

impl Purpose for SheetForm {
    fn submit(&self, entries: &[Entry], table: &mut Table) -> Result<Flow, Mistake> {
        let changed = Field::VARIANTS.iter().zip(entries).enumerate();
        let edits =
            changed.filter(|(_, (_, entry))| entry.is_changed()).map(|(place, (field, entry))| {
                Edit::new(*field, entry.text()).map_err(|fault| (place, fault.to_string()))
            });
        let edits = edits.collect::<Result<Vec<_>, _>>()?;
        let command = match self {
            Self::Edit(_) if edits.is_empty() => return Ok(Flow::Back),
            Self::Edit(who) => Command::to(who.iter().copied(), Deed::Set(edits)),
            Self::Add => {
                let place = Field::VARIANTS.len();
                let typed = Some(entries[place].text()).filter(|typed| !typed.is_empty());
                let count = typed.map(|typed| number(typed, 1..=limits::ROSTER as i32)).transpose();
                let count = count.map_err(|fault| (place, format!("count: {fault}")))?;
                Command::Add { edits, count: count.map(|count| count as usize) }
            }
        };
        Ok(table.run(command))
    }

    fn paste(&self, text: &str, entries: &mut [Entry], table: &mut Table) -> bool {
        let mut found = stat_block::read(text);
        // A name alone is no stat block, and a sheet being edited keeps its own.
        if found.len() < 2 {
            return false;
        }
        found.retain(|edit| edit.field() != Field::Name || matches!(self, Self::Add));
        if matches!(self, Self::Add) {
            // Nothing of an earlier paste may stay, but where the creature belongs does.
            let figures = Field::VARIANTS.iter().filter(|field| **field != Field::Group);
            figures.for_each(|field| entries[*field as usize].fill(""));
        }
        found.iter().for_each(|edit| entries[edit.field() as usize].fill(edit.value()));
        // Most stat blocks are monsters', and the players must not see one by mistake.
        let hidden = matches!(self, Self::Add);
        let role = if hidden { ", as an NPC" } else { "" };
        if hidden {
            entries[Field::Npc as usize].fill("yes");
        }
        let fields = counted(found.len() as i64, "field");
        table.tell(format_args!(
            "Filled in {fields} from the stat block{role}. Check them, then Enter."
        ));
        true
    }
}
