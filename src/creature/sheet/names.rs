//! The other names that people and spreadsheets give to the sheet's fields.

use strum::VariantArray;

use super::Field;
use crate::words::slug;

const ALIASES: [(Field, &[&str]); 16] = [
    (Field::Name, &["character", "charactername", "creature"]),
    (Field::Level, &["lvl", "lv", "hd", "hitdice", "levelhd", "characterlevel"]),
    (Field::Hp, &["hitpoints", "maxhp", "hpmax", "maxhitpoints", "maximumhp"]),
    (Field::Str, &["strength"]),
    (Field::Dex, &["dexterity"]),
    (Field::Con, &["constitution"]),
    (Field::Int, &["intelligence"]),
    (Field::Wis, &["wisdom"]),
    (Field::Cha, &["charisma"]),
    (Field::Fort, &["fortitude", "fortsave", "fortitudesave"]),
    (Field::Ref, &["reflex", "refsave", "reflexsave"]),
    (Field::Will, &["willsave"]),
    (Field::Heal, &["healskill"]),
    (Field::Cl, &["casterlevel"]),
    (Field::Cold, &["coldresistance"]),
    (Field::End, &["endurance"]),
];

impl Field {
    /// The field that a heading or a word names, whatever its case and spacing.
    pub fn named(typed: &str) -> Option<Self> {
        let bare = slug(typed).replace('-', "");
        let own = Self::VARIANTS.iter().find(|field| field.to_string().replace('-', "") == bare);
        let alias = || ALIASES.iter().find(|(_, aliases)| aliases.contains(&bare.as_str()));
        own.or_else(|| alias().map(|(field, _)| field)).copied()
    }
}
