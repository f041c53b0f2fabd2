//! Everything that the GM can ask of a campaign.

use serde::{Deserialize, Serialize};

use super::{Pace, by_word};
use crate::creature::{CreatureId, DiseaseId, Edit, Effect, Energy, Helper, Hurt, Immunity, Save};
use crate::params::Args;
use crate::rules::{ActionId, ActionRequest, ActionSpec, Exposure};
use crate::rulesets::RulesetId;
use crate::time::{Duration, Instant, TimeOfDay};
use crate::words::Text;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Command {
    /// One creature, or `count` numbered ones.
    Add {
        #[serde(with = "by_word")]
        edits: Vec<Edit>,
        count: Option<usize>,
        /// About how many of them share each home.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        households: Option<usize>,
    },
    /// Adds each sheet, or updates the creature of that name.
    Import(#[serde(with = "by_word")] Vec<Vec<Edit>>),
    /// Goes through for those whom it fits, and is refused only if it fits nobody.
    For(Vec<CreatureId>, Box<CreatureCommand>),
    /// For the group or the town of this name.
    Place(Text, PlaceCommand),
    Advance(Advance),
    Encounter(bool),
    Prefer(RulesetId),
    Contagion(bool),
    /// A calendar by name, or none for the day count, and today's date in it.
    Calendar {
        name: Option<Text>,
        date: Option<Text>,
    },
    Date(Text),
    Note {
        text: Text,
        public: bool,
    },
    /// One action, which is refused whole if any part of it is.
    Several(Vec<Command>),
    Undo,
    Redo,
    Rewind(Rewind),
    /// Overrules a roll of the last action, counting from 1.
    Revise {
        roll: Option<usize>,
        revision: Revision,
    },
}

impl Command {
    pub fn to(who: impl IntoIterator<Item = CreatureId>, deed: CreatureCommand) -> Self {
        Self::For(who.into_iter().collect(), Box::new(deed))
    }

    /// The single commands that it is made of.
    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Several(commands) => commands.iter().flat_map(Self::parts).collect(),
            single => vec![single],
        }
    }
}

/// What is said of a group as a place.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum PlaceCommand {
    /// Makes it part of this one, or of none.
    Nest(Option<Text>),
    Link(Text, bool),
    Pace(Pace),
    Quarantine(bool),
    Isolate(bool),
    Rest(bool),
    /// Has these tend its sick, in place of any before.
    Care(Vec<CreatureId>),
    Foul {
        disease: DiseaseId,
        dc: Option<i32>,
    },
    Cleanse,
}

/// A past moment to go back to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rewind {
    /// Just after the action of this number, on whichever branch it lies.
    Action(usize),
    /// The morning of this day.
    Day(i64),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Advance {
    By(Duration),
    /// To the next time that the clock shows this.
    To(TimeOfDay),
    Until(Instant),
    /// To the next thing that leaves a line in the log.
    Next,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Revision {
    /// A pass into a failure, or the reverse.
    Flip,
    Reroll,
}

/// What is done to each creature. Where a deed takes an optional disease, none means every case.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum CreatureCommand {
    Set(#[serde(with = "by_word")] Vec<Edit>),
    Remove,
    /// [`Exposure::source`] may name a carrier on the card or on the roster.
    Expose(DiseaseId, Exposure),
    SaveNow(Option<DiseaseId>),
    Save {
        save: Save,
        dc: i32,
        bonus: i32,
    },
    Order(#[serde(with = "by_word")] Order),
    /// A treatment, spell or scene.
    Act(#[serde(with = "by_word")] ActionRequest),
    Damage {
        points: i32,
        energy: Option<Energy>,
    },
    Heal(i32),
    /// Corrects current hit points, setting nothing off.
    Hp(i32),
    Diagnose(Option<Helper>),
    /// Lets the players know the name, or with `named` off only the symptoms.
    Reveal {
        disease: Option<DiseaseId>,
        named: bool,
    },
    Hide(Option<DiseaseId>),
    Weapon(Weapon),
    Casts(Casting),
    Overrule(Overrule),
}

impl CreatureCommand {
    pub fn act(action: impl Into<ActionRequest>, by: Option<Helper>) -> Self {
        Self::Act(action.into().done_by(by))
    }
}

/// What is done with a caster's casts a day.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Casting {
    /// So many casts of a spell or points of a pool, or 0 to take it off.
    Prepare(ActionId, u16),
    /// Has them spent on these patients each morning, with these particulars. `None` stops it.
    Assign { spell: ActionId, to: Vec<CreatureId>, args: Option<Args> },
    /// For patients: whatever is assigned to them and left of today is spent on them at once.
    SpendNow,
}

/// The start or the end of a standing order.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Order {
    pub spec: &'static ActionSpec,
    /// Its particulars, or `None` to stop it.
    pub args: Option<Args>,
}

impl Order {
    pub fn switch(spec: &'static ActionSpec, on: bool) -> Self {
        Self { spec, args: on.then(Args::default) }
    }

    pub fn by(spec: &'static ActionSpec, helper: Helper) -> Self {
        Self { spec, args: Some(Args::default().by(Some(helper))) }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Weapon {
    /// Smears it with one of these, picked by a die.
    Coat {
        diseases: Vec<DiseaseId>,
        weapon: Text,
        sure: bool,
        missile: bool,
    },
    Wield,
    /// A wounding hit on these.
    Hit(Vec<CreatureId>),
    Preserve(Duration),
    Clean,
}

/// The GM's word over the rules.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Overrule {
    Case {
        disease: Option<DiseaseId>,
        stage: Option<u8>,
        dc: Option<i32>,
        successes: Option<u8>,
        /// Counted from the exposure.
        #[serde(default)]
        incubation: Option<Duration>,
    },
    End(Option<DiseaseId>),
    /// Stops or restarts a case's clock.
    Hold(Option<DiseaseId>, bool),
    /// Gives points of harm, or takes them away if negative.
    Harm(Hurt, i32),
    /// A condition, with its value if it has one, and for how long.
    Condition(Effect, Option<Duration>),
    /// Takes away one effect, or every one that is not part of a stage.
    Lift(Option<Effect>),
    Immunity(DiseaseId, Option<Immunity>),
    Kill,
    Revive,
}
