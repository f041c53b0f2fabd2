//! What a Tracks disease file says.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Symptom;
use crate::creature::Effect;
use crate::rules::{Episode, Faults};
use crate::time::{Duration, Span};
use crate::words::{Text, is_default};

const MOST_STAGES: u8 = 50;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Definition {
    /// For an exposure that gives neither a DC nor a monster.
    pub dc: i32,
    /// The carrier's challenge rating, for an exposure that gives none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cr: Option<i32>,
    #[serde(default = "crate::rules::daily")]
    pub cycle: Duration,
    /// The cycle while the mummy that gave it is near. With one, a mummy's end resets the case.
    #[serde(default, skip_serializing_if = "is_default")]
    pub near_cycle: Option<Duration>,
    /// Nothing improves it until the curse is lifted.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cursed: bool,
    pub stages: Vec<Stage>,
    /// The last written stage repeats up to this number.
    #[serde(default, skip_serializing_if = "is_default")]
    pub runs_to: Option<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub last: Last,
}

/// Whether there is a way back from the last stage.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Last {
    #[default]
    Reversible,
    /// Cycles stop, and only a spell helps.
    OneWay,
    /// Nothing helps, and the stage's own effects take the place of all earlier ones.
    Final,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Stage {
    pub say: Text,
    /// These stay through later stages, until one gives a new figure for the same roll.
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Vec<Effect>,
    /// These stay through later stages.
    #[serde(default, skip_serializing_if = "is_default")]
    pub symptoms: Vec<Symptom>,
    /// This stays until a later stage gives another.
    #[serde(default, skip_serializing_if = "is_default")]
    pub episode: Option<Episode>,
    /// For this stage alone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub contagious: Option<Contagion>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub reminders: Vec<Text>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Contagion {
    /// Who is at risk, for the card: "anyone within 5 ft".
    pub to: Text,
    #[serde(default = "crate::rules::daily")]
    pub every: Duration,
    /// How long a passed save protects, if not until the next exposure.
    #[serde(default, skip_serializing_if = "is_default")]
    pub respite: Option<Span>,
}

impl Definition {
    /// Whether the carrier's nearness decides how soon the case reaches a stage with no way back.
    pub fn hinges_on_nearness(&self) -> bool {
        self.near_cycle.is_some() && !self.cycles_at(self.last_stage())
    }

    pub(super) fn last_stage(&self) -> u8 {
        self.runs_to.unwrap_or(self.stages.len() as u8)
    }

    /// The place in the file of the stage that `number` follows.
    pub(super) fn place(&self, number: u8) -> usize {
        usize::from(number).clamp(1, self.stages.len()) - 1
    }

    pub(super) fn stage(&self, number: u8) -> &Stage {
        &self.stages[self.place(number)]
    }

    pub(super) fn cycles_at(&self, number: u8) -> bool {
        self.last == Last::Reversible || number < self.last_stage()
    }

    pub(super) fn is_final(&self, number: u8) -> bool {
        self.last == Last::Final && number >= self.last_stage()
    }

    /// The stages whose effects apply at `number`, mildest first. There are none at 0.
    pub(super) fn in_force(&self, number: u8) -> &[Stage] {
        let end = usize::from(number).min(self.stages.len());
        &self.stages[if self.is_final(number) { end - 1 } else { 0 }..end]
    }

    pub(super) fn symptoms(&self, number: u8) -> impl DoubleEndedIterator<Item = &Symptom> + Clone {
        self.in_force(number).iter().flat_map(|stage| &stage.symptoms)
    }

    pub(super) fn has(&self, number: u8, symptom: &Symptom) -> bool {
        self.symptoms(number).any(|other| other == symptom)
    }

    pub(super) fn episode(&self, number: u8) -> Option<&Episode> {
        self.in_force(number).iter().rev().find_map(|stage| stage.episode.as_ref())
    }

    /// The percentage of maximum hit points that a case caught at `number` counts as lost.
    pub(super) fn head_start(&self, number: u8) -> u8 {
        self.symptoms(number).map(Symptom::head_start).max().unwrap_or(0)
    }

    pub(super) fn check(&self, faults: &mut Faults) {
        let count = self.stages.len();
        faults.dc("dc", self.dc);
        faults.range("cr", self.cr.unwrap_or(0), 0..=999);
        faults.interval("cycle", self.cycle);
        faults.interval("near_cycle", self.near_cycle.unwrap_or(Duration::ROUND));
        faults.stages(count, MOST_STAGES.into());
        if let Some(last) = self.runs_to {
            let written = count.min(MOST_STAGES.into()) as i32;
            faults.range("runs_to", last.into(), written..=MOST_STAGES.into());
            let cause = "a stage with no way back must be written out, so leave out runs_to";
            faults.require(self.last == Last::Reversible, "last", cause);
        }
        let cause = "needs a stage before the one with no way back";
        faults.require(self.last == Last::Reversible || count != 1, "last", cause);
        for (index, stage) in self.stages.iter().enumerate() {
            faults.within(format_args!("stages[{index}]"), |faults| {
                let cycles = self.last == Last::Reversible || index + 1 < count;
                self.check_stage(stage, cycles, faults);
            });
        }
    }

    fn check_stage(&self, stage: &Stage, cycles: bool, faults: &mut Faults) {
        faults.say("say", &stage.say);
        faults.effects("effects", &stage.effects);
        if let Some(episode) = &stage.episode {
            faults.within("episode", |faults| episode.validate(faults));
        }
        if let Some(contagion) = &stage.contagious {
            faults.interval("contagious.every", contagion.every);
        }
        let spreads = self.stages.iter().any(|stage| stage.contagious.is_some());
        for (index, symptom) in stage.symptoms.iter().enumerate() {
            let field = format_args!("symptoms[{index}]");
            faults.within(field, |faults| symptom.validate(faults));
            let cause = "goes by the carrier's challenge rating, so the disease needs a cr";
            faults.require(self.cr.is_some() || !symptom.needs_cr(), field, cause);
            let cause = "would never happen: it comes with a cycle, and this stage has none";
            faults.require(cycles || !symptom.is_cyclic(), field, cause);
            let cause = "a head start belongs to a fight, so it does not suit a contagious disease";
            faults.require(!spreads || symptom.head_start() == 0, field, cause);
        }
    }
}
