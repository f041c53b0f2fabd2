//! The fields of a 5E sheet. `fort` and `heal` keep the words that every game understands.

use crate::creature::{Ability, Field, OwnKind, Save, Terms};

pub const TERMS: Terms = Terms {
    saves: &[(Save::Fort, "Con save")],
    save_words: &[(Save::Fort, "con")],
    abilities: &[Ability::Con],
    modifiers_only: false,
    healing: "Medicine",
    nonlethal: false,
};

pub const HIT_DIE: Field =
    Field::own("hit-die", "Hit die, or a mix such as 8d6+4d10; 8 by default", OwnKind::Die);
pub const SPELL_DC: Field =
    Field::own("spell-dc", "Spell save DC, for contagion and harm", OwnKind::Bonus)
        .also(&["spellsavedc"]);

pub const FIELDS: &[Field] = &[
    Field::LEVEL,
    Field::HP,
    Field { about: "Constitution score; 10 by default", ..Field::CON },
    Field { about: "Con save total; the Con modifier by default", ..Field::FORT }.also(&[
        "consave",
        "constitutionsave",
        "consavingthrow",
        "save",
    ]),
    Field { about: "Medicine total; 0 by default", ..Field::HEAL }.also(&["medicine"]),
    HIT_DIE,
    SPELL_DC,
    Field { about: "all for one who is immune to disease; curses get past it", ..Field::IMMUNE },
    Field { about: "Creature type and people, such as humanoid,gnome", ..Field::KIND }
        .also(&["type", "creaturetype"]),
];
