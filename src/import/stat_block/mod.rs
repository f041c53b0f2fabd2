//! Picks sheets out of a pasted 3.5 or PF1 stat block.

mod defences;
mod figures;
mod heading;
mod layout;
mod text;

use itertools::Itertools;
use strum::VariantArray;
use text::Block;

use crate::creature::{Ability, Edit, Field, Save};
use crate::games::d35;

/// One creature, for the GM to review.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Reading {
    pub edits: Vec<Edit>,
    /// The fields that every block has, or that this one mentions, and that gave no value.
    pub unread: Vec<Field>,
}

/// A block whose figures mean something else than they would in 3.5.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum OtherEdition {
    #[error("this is a 5E stat block, and only 3.5 and PF1 blocks can be read")]
    Fifth,
    #[error("this is a PF2 stat block, and only 3.5 and PF1 blocks can be read")]
    Pf2,
}

/// Each creature in the text: none if it is no stat block, and several if it has columns.
pub fn read(text: &str) -> Result<Vec<Reading>, OtherEdition> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if let Some(edition) = other_edition(&Block::new(&text)) {
        return Err(edition);
    }
    let (creatures, unassigned) = layout::creatures(&text);
    let doubtful = Reading::of(&unassigned).edits.iter().map(Edit::field).collect_vec();
    let readings = creatures.iter().map(|creature| {
        let mut reading = Reading::of(creature);
        let lost = doubtful.iter().filter(|field| reading.value(**field).is_none());
        reading.unread =
            reading.unread.iter().chain(lost).copied().unique_by(|field| field.word).collect();
        reading
    });
    // A name alone is no stat block.
    Ok(readings.filter(|reading| reading.edits.len() > 1).collect())
}

/// The level and the hit die that a figure such as `4d8+11` gives, if it is one.
pub(super) fn read_hit_dice(figure: &str) -> Vec<Edit> {
    let mut found = Reading::of(&format!("Hit Dice: {figure}")).edits;
    if !found.iter().any(|edit| edit.field() == d35::HIT_DIE) {
        return Vec::new();
    }
    found.retain(|edit| matches!(edit.field(), Field::LEVEL | d35::HIT_DIE));
    found
}

impl Reading {
    pub fn value(&self, field: Field) -> Option<&str> {
        self.edits.iter().find(|edit| edit.field() == field).map(Edit::value)
    }

    fn of(text: &str) -> Self {
        let (block, mut reading) = (Block::new(text), Self::default());
        let vitals = figures::vitals(&block);
        reading.require(Field::NAME, heading::name(text));
        reading.require(Field::LEVEL, vitals.level);
        reading.require(Field::HP, vitals.hp);
        reading.offer(d35::HIT_DIE, vitals.dice);
        for (save, bonus) in
            [Save::Fort, Save::Ref, Save::Will].into_iter().zip(figures::saves(&block))
        {
            reading.require(save.into(), bonus);
        }
        reading.offer(Field::HEAL, figures::heal(&block));
        reading.require(Field::KIND, heading::kind(text));
        reading.offer(d35::COLD, defences::cold(&block));
        reading.offer(Field::IMMUNE, defences::disease(&block));
        reading.offer(Field::CL, figures::caster_level(&block));
        for (&ability, score) in Ability::VARIANTS.iter().zip(figures::scores(&block)) {
            reading.require(ability.into(), score);
        }
        reading
    }

    /// A field that every block has.
    fn require(&mut self, field: Field, value: Option<impl ToString>) {
        let value = value.map(|value| value.to_string()).filter(|value| !value.is_empty());
        match value.and_then(|value| Edit::new(field, &value).ok()) {
            Some(edit) => self.edits.push(edit),
            None => self.unread.push(field),
        }
    }

    /// A field that a block may be without.
    fn offer(&mut self, field: Field, value: Option<impl ToString>) {
        if value.is_some() {
            self.require(field, value);
        }
    }
}

fn other_edition(block: &Block) -> Option<OtherEdition> {
    let has = |phrase: &[&str]| block.after(phrase).next().is_some();
    let has_modifier = |ability| block.next_words(ability).any(text::is_signed);
    let is_creature = block.after(&["creature"]).any(|rest| match rest {
        [level, rest @ ..] if level.text.parse::<i8>().is_ok() => {
            rest.iter().any(|word| word.text == "perception") && !has(&["cr"]) && !has(&["dice"])
        }
        _ => false,
    });
    let fifth = has(&["passive", "perception"])
        || has(&["str", "dex", "con"]) && has(&["armor", "class"])
        || has(&["mod", "save"])
        || has(&["armor", "class"]) && has(&["hit", "points"]);
    if fifth && !has(&["fort"]) && !has(&["fortitude"]) {
        return Some(OtherEdition::Fifth);
    }
    // A 3.5 block may list racial modifiers too, but it has scores as well.
    let has_scores = block.next_words("dex").any(text::is_whole);
    let modifiers = ["str", "dex", "con"].into_iter().all(has_modifier);
    (!has_scores && (modifiers || is_creature)).then_some(OtherEdition::Pf2)
}
