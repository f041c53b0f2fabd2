//! Actions: treatments, spells, standing orders and scenes, each declared once by its owner.

use std::fmt::{self, Display};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Attendant, CheckKind, CheckSpec, Tone};
use crate::creature::{Creature, Field, Helper};
use crate::params::{Arg, Args, Need, Param};
use crate::words::{Word, spaced};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub enum ActionId {
    Treat(Word),
    Cast(Word),
    Order(Word),
    /// Something that happened at the table.
    Scene(Word),
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::IntoStaticStr, strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum ActionKind {
    Treatment,
    Spell,
    Order,
    Scene,
}

impl ActionId {
    pub fn kind(self) -> ActionKind {
        match self {
            Self::Treat(_) => ActionKind::Treatment,
            Self::Cast(_) => ActionKind::Spell,
            Self::Order(_) => ActionKind::Order,
            Self::Scene(_) => ActionKind::Scene,
        }
    }

    pub fn word(self) -> Word {
        let (Self::Treat(word) | Self::Cast(word) | Self::Order(word) | Self::Scene(word)) = self;
        word
    }
}

impl ActionKind {
    /// The command that an action of the kind follows.
    pub fn verb(self) -> &'static str {
        match self {
            Self::Treatment => "treat",
            Self::Spell => "cast",
            Self::Order => "order",
            Self::Scene => "scene",
        }
    }

    /// What every action of the kind takes.
    pub fn params(self) -> &'static [Param] {
        match self {
            Self::Treatment => &[Param::BY, Param::HEAL],
            Self::Spell => &[Param::BY, Param::CASTER_LEVEL],
            Self::Order | Self::Scene => &[],
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct ActionSpec {
    pub id: ActionId,
    /// For menus and the manual. A scene's is what happened, worded to follow a name, and a
    /// spell's is what to say when nothing in the patient answers to it.
    pub about: &'static str,
    /// What it is called, if not by its word.
    pub name: Option<&'static str>,
    /// How a menu words it before and after the number to be typed.
    pub asked: Option<(&'static str, &'static str)>,
    pub aliases: &'static [&'static str],
    /// Besides those of its kind.
    pub params: &'static [Param],
    /// The skill of whoever must do it, if someone must.
    pub skill: Option<Field>,
    /// For a spell, the caster level to assume when none is given.
    pub least_level: i32,
    /// Whether it is worth naming in the detail pane when it would help.
    pub suggested: bool,
    /// Whether its own lines in the log say enough, so that it is not announced.
    pub quiet: bool,
    /// For a spell that does something even then, what kind of thing.
    pub always: Option<Tone>,
    /// Whether it does one thing only: for the first case that it fits, or else for the creature.
    pub once: bool,
    /// Whether one casting reaches any number of creatures.
    pub for_many: bool,
    /// For what is paid for out of a pool, the points that one use takes.
    pub pool: Option<u16>,
    /// The id of the disease that it inflicts, if that is always the same one.
    pub inflicts: Option<&'static str>,
    pub order: OrderSpec,
}

/// What only a standing order has.
#[derive(Debug, PartialEq, Eq)]
pub struct OrderSpec {
    /// What the log says when it starts and stops, worded to follow the patient's name.
    pub starts: &'static str,
    pub stops: &'static str,
    /// The orders that it stops.
    pub rivals: &'static [&'static str],
    /// The orders that it starts in place of itself.
    pub stands_for: &'static [&'static str],
    /// Whether its word is a command of its own, and does not follow `order`.
    pub is_verb: bool,
}

impl ActionSpec {
    const fn new(id: ActionId, about: &'static str) -> Self {
        Self {
            id,
            about,
            name: None,
            asked: None,
            aliases: &[],
            params: &[],
            skill: None,
            least_level: 1,
            suggested: false,
            quiet: false,
            always: None,
            once: false,
            for_many: false,
            pool: None,
            inflicts: None,
            order: OrderSpec {
                starts: "",
                stops: "",
                rivals: &[],
                stands_for: &[],
                is_verb: false,
            },
        }
    }

    pub const fn treatment(word: &'static str, about: &'static str) -> Self {
        Self::new(ActionId::Treat(Word(word)), about).suggested()
    }

    pub const fn spell(word: &'static str, least_level: i32) -> Self {
        Self { least_level, ..Self::new(ActionId::Cast(Word(word)), "") }
    }

    pub const fn scene(word: &'static str, happened: &'static str) -> Self {
        Self::new(ActionId::Scene(Word(word)), happened).called(happened)
    }

    pub const fn order(word: &'static str, about: &'static str) -> Self {
        Self::new(ActionId::Order(Word(word)), about)
    }

    pub const fn called(self, name: &'static str) -> Self {
        Self { name: Some(name), ..self }
    }

    /// Takes a template with a blank, such as "moved N feet". One without it does not compile.
    pub const fn asked(self, template: &'static str) -> Self {
        let (letters, mut at) = (template.as_bytes(), 0);
        while !matches!(letters.split_at(at).1, [b' ', b'N'] | [b' ', b'N', b' ', ..]) {
            at += 1;
        }
        Self { asked: Some((template.split_at(at).0, template.split_at(at + 2).1)), ..self }
    }

    pub const fn also(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    pub const fn takes(self, params: &'static [Param]) -> Self {
        Self { params, ..self }
    }

    pub const fn needs(self, skill: Field) -> Self {
        Self { skill: Some(skill), ..self }
    }

    pub const fn suggested(self) -> Self {
        Self { suggested: true, ..self }
    }

    pub const fn idle(self, about: &'static str) -> Self {
        Self { about, ..self }
    }

    pub const fn always(self, tone: Tone, about: &'static str) -> Self {
        Self { always: Some(tone), about, ..self }
    }

    pub const fn once(self) -> Self {
        Self { once: true, ..self }
    }

    pub const fn for_many(self) -> Self {
        Self { for_many: true, ..self }
    }

    pub const fn draws(self, points: u16) -> Self {
        Self { pool: Some(points), ..self }
    }

    pub const fn inflicts(self, disease: &'static str) -> Self {
        Self { inflicts: Some(disease), ..self }
    }

    pub const fn quiet(self) -> Self {
        Self { quiet: true, ..self }
    }

    pub const fn logged(mut self, starts: &'static str, stops: &'static str) -> Self {
        (self.order.starts, self.order.stops) = (starts, stops);
        self
    }

    pub const fn stops(mut self, rivals: &'static [&'static str]) -> Self {
        self.order.rivals = rivals;
        self
    }

    pub const fn stands_for(mut self, orders: &'static [&'static str]) -> Self {
        self.order.stands_for = orders;
        self
    }

    pub const fn verb(mut self) -> Self {
        self.order.is_verb = true;
        self
    }

    /// Whether a caster can have so much of it a day.
    pub fn is_preparable(&self) -> bool {
        self.id.kind() == ActionKind::Spell || self.pool.is_some()
    }

    /// What one use takes from the casts or the points of a day.
    pub fn cost(&self) -> u16 {
        self.pool.unwrap_or(1)
    }

    /// All that it takes: its own parameters, and those of its kind that it has not restated.
    pub fn all_params(&self) -> impl Iterator<Item = Param> + Clone {
        let restated = |param: &&Param| self.params.iter().any(|own| own.word == param.word);
        let of_kind = self.id.kind().params().iter().filter(move |param| !restated(param));
        of_kind.chain(self.params).copied()
    }

    /// What to call whoever does it: "carer".
    pub fn role(&self) -> &'static str {
        self.params.iter().find(|it| it.word == Param::BY.word).map_or("helper", |it| it.about)
    }

    /// The parameter that a menu asks for or offers, if any.
    pub fn main_param(&self) -> Option<Param> {
        self.params
            .iter()
            .copied()
            .filter(|param| param.need > Need::Optional)
            .rev()
            .max_by_key(|it| it.need)
    }
}

impl Display for ActionSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name {
            Some(name) => name.fmt(f),
            None => spaced(self.id.word()).fmt(f),
        }
    }
}

/// An owner's own actions, as the enum that [`actions!`](crate::actions) makes of them.
pub trait ActionSet: Copy + 'static {
    const ALL: &'static [Self];
    const SPECS: &'static [ActionSpec];

    fn spec(self) -> &'static ActionSpec;

    fn of(id: ActionId) -> Option<Self> {
        Self::SPECS.iter().position(|spec| spec.id == id).map(|place| Self::ALL[place])
    }
}

/// Declares an enum of actions, each beside its [`ActionSpec`].
#[macro_export]
macro_rules! actions {
    ($(#[$doc:meta])* $vis:vis enum $name:ident { $($action:ident = $spec:expr,)+ }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        $vis enum $name {
            $($action,)+
        }

        impl $crate::rules::ActionSet for $name {
            const ALL: &'static [Self] = &[$(Self::$action,)+];
            const SPECS: &'static [$crate::rules::ActionSpec] = &[$($spec,)+];

            fn spec(self) -> &'static $crate::rules::ActionSpec {
                &Self::SPECS[self as usize]
            }
        }

        impl From<$name> for $crate::words::Word {
            fn from(action: $name) -> Self {
                $crate::rules::ActionSet::spec(action).id.word()
            }
        }
    };
}

/// An action with its particulars.
#[derive(Debug, Clone, PartialEq)]
pub struct ActionRequest {
    pub spec: &'static ActionSpec,
    pub args: Args,
    /// The figures of whoever does it, which are looked up when it is run or judged.
    /// A treatment falls to the carer when nobody is named.
    pub by: Option<Attendant>,
}

impl From<&'static ActionSpec> for ActionRequest {
    fn from(spec: &'static ActionSpec) -> Self {
        Self { spec, args: Args::default(), by: None }
    }
}

impl<T: ActionSet> From<T> for ActionRequest {
    fn from(action: T) -> Self {
        action.spec().into()
    }
}

impl ActionRequest {
    pub fn with(self, param: Param, value: impl Into<Option<Arg>>) -> Self {
        Self { args: self.args.with(param, value), ..self }
    }

    pub fn done_by(self, helper: Option<Helper>) -> Self {
        Self { args: self.args.by(helper), ..self }
    }

    /// Which of an owner's actions this is, if it is one of them.
    pub fn among<T: ActionSet>(&self) -> Option<T> {
        T::of(self.spec.id)
    }

    pub fn kind(&self) -> ActionKind {
        self.spec.id.kind()
    }

    fn given_caster_level(&self) -> Option<i32> {
        self.args
            .number(Param::CASTER_LEVEL)
            .or_else(|| Some(self.by.as_ref()?.creature()?.sheet.caster_level()))
    }

    /// The caster level given, or else the least that could cast the spell.
    pub fn caster_level(&self) -> i32 {
        self.given_caster_level().unwrap_or(self.spec.least_level)
    }

    /// The caster's check for a spell on `patient`.
    pub fn caster_check(&self, patient: &Creature, dc: i32) -> CheckSpec {
        let caster = self.by.clone().unwrap_or_else(|| Attendant::bare(patient.game, 0));
        let check =
            caster.check(CheckKind::CasterLevel, self.caster_level(), dc, "to break the curse");
        check.assumed(self.given_caster_level().is_none())
    }
}
