//! A PF1 disease as its file states it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::blow::Blow;
use super::other_cure::OtherCure;
use crate::creature::{Ability, Body, Creature, Effect};
use crate::dice::Dice;
use crate::rules::{Cure, Exposure, Rising};
use crate::time::{Duration, Span};
use crate::words::{Text, is_default, slug};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Definition {
    /// None for something that allows no save, and brings its effect once and for as long as it stays.
    #[serde(deserialize_with = "Option::deserialize")]
    pub dc: Option<i32>,
    /// The DC once it is caught, if that is another.
    #[serde(default, skip_serializing_if = "is_default")]
    pub later_dc: Option<i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub onset: Span,
    #[serde(default = "crate::rules::daily")]
    pub every: Duration,
    /// The saves after which it runs out, not counting the one against exposure.
    #[serde(default, skip_serializing_if = "is_default")]
    pub times: Option<u16>,
    /// A second frequency, and its saves, for when the first has run out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub then: Option<(Duration, u16)>,
    /// What the first failure does, if not `effect`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub first: Vec<Blow>,
    pub effect: Vec<Blow>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cure: Cure,

    #[serde(default, skip_serializing_if = "is_default")]
    pub from: Vec<FromCarrier>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub kinds: Vec<ForKind>,

    /// The abilities of which it always leaves a point.
    #[serde(default, skip_serializing_if = "is_default")]
    pub floor: Vec<Ability>,
    /// A point of each hit to these is drain, unless a second save passes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub drain_save: Vec<Ability>,
    /// The same, with no save.
    #[serde(default, skip_serializing_if = "is_default")]
    pub part_drain: Vec<Ability>,
    /// A hit of this many points calls for a save against blindness.
    #[serde(default, skip_serializing_if = "is_default")]
    pub blinds_from: Option<i32>,
    /// Not even magic mends its harm before the cure.
    #[serde(default, skip_serializing_if = "is_default")]
    pub no_heal: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub while_damaged: Option<WhileDamaged>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub at_zero: Option<AtZero>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub worsens: Option<Worsening>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub table: Option<Table>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub on_natural_1: Vec<Blow>,
    /// Borne for the encounter by a patient who is hurt and fails a Fort save.
    #[serde(default, skip_serializing_if = "is_default")]
    pub on_hurt: Option<Effect>,
    /// Death comes this long after it is caught.
    #[serde(default, skip_serializing_if = "is_default")]
    pub deadline: Option<Span>,

    /// Remove disease needs no check, and immunity to disease is no protection.
    #[serde(default, skip_serializing_if = "is_default")]
    pub infestation: bool,
    /// How many get in at a time. Each deals the damage.
    #[serde(default, skip_serializing_if = "is_default")]
    pub parasites: Option<Dice>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub addiction: bool,
    /// Nothing cures it until the curse is lifted.
    #[serde(default, skip_serializing_if = "is_default")]
    pub curse: bool,
    /// The caster level check that any healing spell on the patient must pass.
    #[serde(default, skip_serializing_if = "is_default")]
    pub healing_dc: Option<i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub other_cures: Vec<OtherCure>,
    /// Of the spells that inflict disease, only plague storm brings this one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub storm_only: bool,

    #[serde(default, skip_serializing_if = "is_default")]
    pub spreads: Option<Spreads>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rises: Option<Rising>,
    /// What is left of those whom it kills, which takes resurrection or better.
    #[serde(default, skip_serializing_if = "is_default")]
    pub remains: Option<Remains>,

    /// Read to the player when its effect first lands.
    pub say: Text,
    /// Read at the failures after that.
    #[serde(default, skip_serializing_if = "is_default")]
    pub again: Option<Text>,
}

/// What changes for a case caught from one of the carriers on the card.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FromCarrier {
    pub carrier: Text,
    #[serde(default, skip_serializing_if = "is_default")]
    pub onset: Option<Span>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub later_dc: Option<i32>,
}

/// What changes for one kind of creature.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ForKind {
    pub kind: Text,
    #[serde(default, skip_serializing_if = "is_default")]
    pub saves: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cure: Option<Cure>,
}

/// Effects that hold while any of the disease's damage remains, before the cure or after it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WhileDamaged {
    /// None for any.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ability: Option<Ability>,
    pub effects: Vec<Effect>,
}

/// What happens when nothing is left of an ability.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AtZero {
    pub ability: Ability,
    /// The damage must pass the score, and not only reach it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub past: bool,
    /// The only kind of creature that it happens to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub only: Option<Text>,
    pub then: Climax,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub enum Climax {
    /// Turns into this, which only wish or miracle undoes.
    Becomes(Text),
    /// Takes this damage, and the case ends.
    Bursts(Dice),
    /// Seems dead to any Heal check under the DC, and then wakes with the ability restored.
    SeemsDead { lasts: Duration, heal_dc: i32 },
}

/// Steps down, one for each so many failures.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Worsening {
    pub failures: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub in_a_row: bool,
    /// A step's conditions hold until the next step or the cure.
    pub steps: Vec<Blow>,
}

/// A roll at each failure, on a die with one face more than there are rows. The top face brings
/// them all, and a row that has been had already gives way to the next.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Table {
    pub rows: Vec<Blow>,
    /// What a failure brings in its place once no row is left.
    #[serde(default, skip_serializing_if = "is_default")]
    pub then: Vec<Blow>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Spreads {
    /// A patient passes it on from the onset.
    #[serde(skip_serializing_if = "is_default")]
    pub touch: bool,
    /// A circumstance that only the GM can judge, so that no exposure is made unasked.
    #[serde(skip_serializing_if = "is_default")]
    pub only_when: Option<Text>,
    /// The DC to catch it from a patient, if that is another.
    #[serde(skip_serializing_if = "is_default")]
    pub dc: Option<i32>,
    /// Those whom it kills pass it on after this long.
    #[serde(skip_serializing_if = "is_default")]
    pub corpse: Option<Span>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Remains {
    Dust,
    Slime,
}

impl From<Remains> for Body {
    fn from(remains: Remains) -> Self {
        match remains {
            Remains::Dust => Self::Dust,
            Remains::Slime => Self::Slime,
        }
    }
}

impl Definition {
    /// What the exposure's carrier changes, if anything.
    pub(super) fn carrier(&self, exposure: &Exposure) -> Option<&FromCarrier> {
        let source = exposure.source.as_ref()?;
        // "Night hag 2" on the roster is a night hag.
        let kind = source.trim_end_matches(|c: char| c.is_ascii_digit());
        self.from.iter().find(|from| slug(&from.carrier) == slug(kind))
    }

    pub(super) fn kind_of(&self, host: &Creature) -> Option<&ForKind> {
        self.kinds.iter().find(|it| host.sheet.is_kind(&it.kind))
    }

    /// The wait for the next save once so many have been rolled, unless the frequency has run out.
    pub(super) fn gap_after(&self, rolled: u16) -> Option<Duration> {
        match (self.times, self.then) {
            (None, _) => Some(self.every),
            (Some(times), _) if rolled < times => Some(self.every),
            (Some(times), Some((every, more))) if rolled - times < more => Some(every),
            _ => None,
        }
    }

    /// What a failure does, when it is the case's `nth`.
    pub(super) fn blows(&self, nth: u16) -> &[Blow] {
        if nth <= 1 && !self.first.is_empty() { &self.first } else { &self.effect }
    }
}
