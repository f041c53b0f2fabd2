//! What a Staged disease file says.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::creature::{Ability, Effect};
use crate::dice::Dice;
use crate::rules::{ActionId, Cure, Damage, Episode, Faults, Rising, Severity};
use crate::rulesets;
use crate::time::{Duration, Span};
use crate::words::{Text, Word, is_default};

const MOST_STAGES: usize = 12;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Definition {
    #[serde(default, skip_serializing_if = "is_default")]
    pub frequency: Frequency,
    pub severity: Severity,
    /// Follows from the severity unless given.
    #[serde(default, skip_serializing_if = "is_default")]
    dc: Option<i32>,
    /// Follows from the severity unless given.
    #[serde(default, skip_serializing_if = "is_default")]
    successes: Option<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub incubation: Span,
    pub stages: Vec<Stage>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub drain: Drain,
    #[serde(default, skip_serializing_if = "is_default")]
    pub contagious: bool,
    /// The first stage at which remove disease fails, and only heal will do.
    #[serde(default, skip_serializing_if = "is_default")]
    pub needs_heal_from: Option<u8>,
    /// What must be done before any spell cures.
    #[serde(default, skip_serializing_if = "is_default")]
    pub first: Option<Prerequisite>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub remedies: Vec<Remedy>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub aftermath: Vec<Aftermath>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fate: Fate,
}

#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, strum::Display, Serialize, Deserialize, JsonSchema,
)]
pub enum Frequency {
    #[default]
    Common,
    Uncommon,
    Rare,
    #[strum(to_string = "Very rare")]
    VeryRare,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Stage {
    pub say: Text,
    #[serde(default, skip_serializing_if = "is_default")]
    pub saves: Saves,
    #[serde(default = "crate::rules::daily")]
    pub every: Duration,
    /// Dealt on a failed save, or at every interval where there are no saves.
    #[serde(default, skip_serializing_if = "is_default")]
    pub damage: Vec<Damage>,
    /// These stay through later stages, until one gives a new figure for the same roll.
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Vec<Effect>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub mounting: Option<Mounting>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub until: Exit,
    /// A score at or under which the victim is in a coma.
    #[serde(default, skip_serializing_if = "is_default")]
    pub coma_at: Option<(Ability, i32)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub episode: Option<Episode>,
    /// Parts of the body that the GM may mark from this stage on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub marks: Vec<(Word, Vec<Effect>)>,
    /// Inches a day by which a patch on the skin grows during this stage.
    #[serde(default, skip_serializing_if = "is_default")]
    pub patch: Option<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub reminders: Vec<Text>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Saves {
    /// Each pass counts toward recovery.
    #[default]
    Counted,
    /// A pass only avoids the damage.
    Uncounted,
    None,
}

/// How a stage ends.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub enum Exit {
    /// At the first failed save. A last stage just goes on.
    #[default]
    Failure,
    /// At the first failed save once the time is up.
    Gate(Span),
    /// The same, or sooner at this many failures.
    GateOrFailures(Span, u8),
    /// When the time is up, whatever the saves.
    Timer(Span),
    /// When the score is at or under this.
    Score(Ability, i32),
    /// When the score is at or under half of what it was.
    Half(Ability),
    Death(Span),
    /// In one eye or both, after which the disease is over.
    Blindness(Span),
}

/// A skill penalty that grows, and goes on growing in later stages.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Mounting {
    pub skill: Text,
    pub start: i32,
    pub step: i32,
    /// The steps that pass before it starts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub after: u8,
    /// Whether it steps at every interval, and not only at a failed save.
    #[serde(default, skip_serializing_if = "is_default")]
    pub always: bool,
}

/// Whether a point of each hit is permanent.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Drain {
    #[default]
    Never,
    /// After a failed save, unless a second one passes.
    UnlessSaved,
    Always,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Prerequisite {
    pub any_of: Vec<ActionId>,
    /// The DC of a caster level check.
    #[serde(default, skip_serializing_if = "is_default")]
    pub check: Option<i32>,
    /// Borne until it is done.
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Vec<Effect>,
}

impl Prerequisite {
    /// "holy water or bless".
    pub(super) fn choices(&self) -> String {
        self.any_of.iter().copied().map(rulesets::action_name).join(" or ")
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Remedy {
    pub by: ActionId,
    #[serde(default, skip_serializing_if = "is_default")]
    pub from: Option<u8>,
    /// The last stage at which it works.
    #[serde(default, skip_serializing_if = "is_default")]
    pub to: Option<u8>,
    pub works: Works,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub enum Works {
    Cures,
    /// Cures, and clears ability damage.
    Restores,
    /// Cures, at the cost of a limb.
    Amputation,
    /// Cures on a Heal check against the DC, tried once a day.
    HealCheck,
    /// Cures on this percentage, tried once in a case.
    Chance(u8),
    /// Gives a save that counts. A second dose within a day kills after `overdose`.
    ExtraSave {
        bonus: i32,
        overdose: Option<Span>,
    },
}

/// What a survivor is left with.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub enum Aftermath {
    /// For a time, if the case reached the stage.
    Lingering { from: u8, effect: Effect, lasts: Span },
    /// If the score ever fell to 0. `crippling` drain cannot be restored before a heal spell.
    Drain {
        ability: Ability,
        dice: Dice,
        #[serde(default)]
        crippling: bool,
    },
}

/// What becomes of those whom the disease kills.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub enum Fate {
    #[default]
    Corpse,
    SoulHeld,
    /// Cursed dust, with the DC of the caster level check that frees it.
    Dust(i32),
    /// Infectious, and past all revival.
    Slime,
    Rises(Rising),
}

impl Definition {
    pub fn dc(&self) -> i32 {
        self.dc.unwrap_or([10, 14, 18, 22][self.severity as usize])
    }

    pub fn successes(&self) -> u8 {
        self.successes.unwrap_or(self.severity.successes())
    }

    pub(super) fn cure(&self) -> Cure {
        Cure::Saves(self.successes())
    }

    /// Incubation is treated as stage 1.
    pub(super) fn stage(&self, number: u8) -> &Stage {
        &self.stages[usize::from(number).clamp(1, self.stages.len()) - 1]
    }

    /// The stages entered so far, in order.
    pub(super) fn through(&self, number: u8) -> &[Stage] {
        &self.stages[..usize::from(number).min(self.stages.len())]
    }

    pub(super) fn is_last(&self, number: u8) -> bool {
        usize::from(number) >= self.stages.len()
    }

    pub(super) fn check(&self, faults: &mut Faults) {
        let count = self.stages.len();
        let last = count.min(MOST_STAGES) as i32;
        faults.dc("dc", self.dc());
        faults.require(self.successes() > 0, "successes", "must be at least 1");
        faults.stages(count, MOST_STAGES);
        faults.range("needs_heal_from", self.needs_heal_from.map_or(1, i32::from), 1..=last.max(1));
        for (index, stage) in self.stages.iter().enumerate() {
            let field = format_args!("stages[{index}]");
            faults.within(field, |faults| stage.check(faults));
            if let Some(why) = index.checked_sub(1).and_then(|before| self.dead_end(before)) {
                let cause = format_args!("cannot be reached: stage {index} {why}");
                faults.require(false, field, cause);
            }
        }
        if let Some(first) = &self.first {
            faults.within("first", |faults| {
                faults.require(!first.any_of.is_empty(), "any_of", "needs a spell or a treatment");
                first.any_of.iter().for_each(|action| faults.action("any_of", *action));
                faults.dc("check", first.check.unwrap_or(1));
                faults.effects("effects", &first.effects);
            });
        }
        for (index, remedy) in self.remedies.iter().enumerate() {
            faults.within(format_args!("remedies[{index}]"), |faults| {
                faults.action("by", remedy.by);
                let from = remedy.from.map_or(1, i32::from);
                faults.range("from", from, 1..=last);
                faults.range("to", remedy.to.map_or(last, i32::from), from.min(last)..=last);
                match remedy.works {
                    Works::Chance(percent) => faults.range("works", percent.into(), 1..=100),
                    Works::ExtraSave { bonus, .. } => faults.range("works", bonus, -99..=99),
                    _ => {}
                }
            });
        }
        for (index, aftermath) in self.aftermath.iter().enumerate() {
            if let Aftermath::Lingering { from, effect, .. } = aftermath {
                faults.within(format_args!("aftermath[{index}]"), |faults| {
                    faults.range("from", (*from).into(), 1..=last);
                    faults.effects("effect", std::slice::from_ref(effect));
                });
            }
        }
        match &self.fate {
            Fate::Rises(rising) => faults.within("fate", |faults| rising.validate(faults)),
            Fate::Dust(dc) => faults.dc("fate", *dc),
            _ => {}
        }
    }

    /// Why the stage at `index` never leads to the next, if it does not.
    fn dead_end(&self, index: usize) -> Option<&'static str> {
        let stage = &self.stages[index];
        match &stage.until {
            Exit::Death(_) => Some("ends in death"),
            Exit::Blindness(_) => Some("ends the disease"),
            Exit::Failure | Exit::Gate(_) | Exit::GateOrFailures(..)
                if stage.saves == Saves::None =>
            {
                Some("waits for a failed save, but allows no saves")
            }
            Exit::Score(ability, _) | Exit::Half(ability)
                if !stage.damage.iter().any(|Damage(hit, _)| hit == ability) =>
            {
                Some("waits on a score that it does not damage")
            }
            Exit::Score(Ability::Con, ..=0) => Some("waits for Con 0, which kills"),
            Exit::Score(_, ..0) => Some("waits for a score under 0"),
            _ => None,
        }
    }
}

impl Stage {
    fn check(&self, faults: &mut Faults) {
        faults.say("say", &self.say);
        faults.interval("every", self.every);
        faults.damage(&self.damage);
        faults.effects("effects", &self.effects);
        for (scene, effects) in &self.marks {
            faults.action("marks", ActionId::Scene(*scene));
            faults.effects("marks", effects);
        }
        if let Some(episode) = &self.episode {
            faults.within("episode", |faults| episode.validate(faults));
        }
        if let Some(mounting) = &self.mounting {
            faults.shown("mounting.skill", &mounting.skill);
            faults.range("mounting.start", mounting.start, -99..=99);
            faults.range("mounting.step", mounting.step, -99..=99);
        }
    }
}
