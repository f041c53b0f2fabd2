//! The conditions.

use crate::creature::Condition;

pub const BLINDED: Condition = Condition::new("blinded");
pub const CHARMED: Condition = Condition::new("charmed");
pub const CONFUSED: Condition = Condition::new("confused");
pub const DEAFENED: Condition = Condition::new("deafened");
pub const EXHAUSTION: Condition = Condition::EXHAUSTION;
pub const FRIGHTENED: Condition = Condition::new("frightened");
pub const GRAPPLED: Condition = Condition::new("grappled");
pub const INCAPACITATED: Condition = Condition::new("incapacitated");
pub const PARALYZED: Condition = Condition::new("paralyzed");
pub const PETRIFIED: Condition = Condition::new("petrified");
pub const POISONED: Condition = Condition::new("poisoned");
pub const PRONE: Condition = Condition::new("prone");
pub const RESTRAINED: Condition = Condition::new("restrained");
pub const STUNNED: Condition = Condition::new("stunned");
pub const VULNERABLE: Condition = Condition::new("vulnerable");

pub const ALL: &[Condition] = &[
    BLINDED,
    CHARMED,
    CONFUSED,
    DEAFENED,
    EXHAUSTION,
    FRIGHTENED,
    GRAPPLED,
    INCAPACITATED,
    PARALYZED,
    PETRIFIED,
    POISONED,
    PRONE,
    RESTRAINED,
    STUNNED,
    VULNERABLE,
    Condition::UNCONSCIOUS,
];

/// Those that leave a creature unable to act.
pub const INCAPACITATING: &[Condition] =
    &[INCAPACITATED, PARALYZED, PETRIFIED, STUNNED, Condition::UNCONSCIOUS];
