//! How a verb is written. Reading, usage, completion and the reference all follow from this.

use std::fmt::{self, Display};

use itertools::Itertools;

use super::line::Line;
use super::tokens::Token;
use super::{Parsed, Scope};
use crate::campaign::Command;
use crate::params::{Need, Param};
use crate::rules::{ActionKind, ActionSpec, Exposure, RulesetInfo};
use crate::words::{Text, slug};

/// A line is the verb's name, WHO if it takes that, its subject if it has one, and its parameters.
#[derive(Debug, Clone, Copy)]
pub struct Verb {
    name: &'static str,
    pub about: &'static str,
    pub takes_who: bool,
    pub(super) subject: Option<Subject>,
    pub(super) params: &'static [Param],
    /// Makes the command from a line that has been read.
    pub(super) build: fn(&Line) -> Parsed<Command>,
}

/// What a verb is about. Its words need no quotation marks, and may bring parameters of their own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Subject {
    Action(ActionKind),
    /// A spell or a pool that can be prepared, with its own parameters if it is to be `cast`.
    Daily {
        cast: bool,
    },
    /// The order that the verb itself stands for.
    Order(&'static ActionSpec),
    Disease(Options),
    /// One of WHO's diseases, or else all of them.
    Case,
    /// One of WHO's effects, or else all of them.
    Effect,
    Harm,
    /// One of the game's saves.
    Save,
    /// What a weapon is smeared with.
    Smear,
    Ruleset,
    Calendar,
    Group,
    /// Two groups.
    Groups,
    /// How far the clock goes.
    Moment,
    Switch,
    /// A name, and fields for its sheet.
    NewSheet,
    Fields,
    /// The rest of the line, as it stands.
    Text,
}

/// Which of its ruleset's options follow a disease.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Options {
    Exposure { forced: bool },
    Variety,
}

impl Options {
    fn under(self, ruleset: &RulesetInfo) -> Vec<Param> {
        match self {
            Self::Exposure { forced } => Exposure::params(ruleset, forced).collect(),
            Self::Variety => Vec::from_iter(ruleset.variety),
        }
    }
}

impl Subject {
    /// How a usage line has it, and what to call it when it is missing.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Action(ActionKind::Treatment) => ("TREATMENT", "the treatment"),
            Self::Action(ActionKind::Spell) | Self::Daily { .. } => ("SPELL", "the spell"),
            Self::Action(ActionKind::Order) => ("ORDER", "the order"),
            Self::Action(ActionKind::Scene) => ("SCENE", "what happened"),
            Self::Order(_) => ("", ""),
            Self::Disease(_) => ("DISEASE", "the disease"),
            Self::Case => ("[DISEASE]", ""),
            Self::Effect => ("[EFFECT]", ""),
            Self::Harm => ("KIND", "the kind of harm"),
            Self::Save => ("SAVE", "the save"),
            Self::Smear => ("filth|CARRIER|DISEASE", "the source"),
            Self::Ruleset => ("RULESET", "the ruleset"),
            Self::Calendar => ("NAME|days", "the calendar"),
            Self::Group => ("GROUP", "the group"),
            Self::Groups => ("GROUP GROUP", "the first group"),
            Self::Moment => ("DURATION|HH:MM|morning|next", "how long"),
            Self::Switch => ("on|off", "on or off"),
            Self::NewSheet => ("NAME [field=value…]", "the name"),
            Self::Fields => ("field=value…", "a field=value"),
            Self::Text => ("TEXT", "the text"),
        }
    }

    pub fn is_optional(self) -> bool {
        matches!(self, Self::Case | Self::Effect | Self::Order(_))
    }
}

impl Verb {
    pub(super) const fn new(
        name: &'static str,
        about: &'static str,
        build: fn(&Line) -> Parsed<Command>,
    ) -> Self {
        Self { name, about, takes_who: false, subject: None, params: &[], build }
    }

    pub(super) const fn who(self) -> Self {
        Self { takes_who: true, ..self }
    }

    pub(super) const fn of(self, subject: Subject) -> Self {
        Self { subject: Some(subject), ..self }
    }

    pub(super) const fn takes(self, params: &'static [Param]) -> Self {
        Self { params, ..self }
    }

    pub fn name(&self) -> &'static str {
        self.name
    }

    pub fn usage(self) -> String {
        Form::from(self).to_string()
    }

    /// Whether the words hold a keyword or a save that it requires, unlike a verb of the same name.
    pub(super) fn is_marked_in(&self, words: &[Token], scope: Scope) -> bool {
        let mut required = self.params.iter().filter(|param| param.need == Need::Required);
        let after_who = words.iter().filter(|word| word.key.is_none()).skip(self.takes_who.into());
        let names_a_save = || after_who.clone().any(|word| scope.save(&word.value).is_ok());
        self.subject == Some(Subject::Save) && names_a_save()
            || required.any(|&param| after_who.clone().any(|word| word.keyword_of(param).is_some()))
    }
}

/// A verb, with what its subject takes as far as that is known.
#[derive(Debug, Clone)]
pub(super) struct Form {
    pub verb: Verb,
    /// The action or the disease, once the line has named it.
    pub named: Option<Text>,
    pub action: Option<&'static ActionSpec>,
    /// Besides the verb's own.
    pub params: Vec<Param>,
}

impl From<Verb> for Form {
    fn from(verb: Verb) -> Self {
        let (action, params) = match verb.subject {
            Some(Subject::Action(kind)) => (None, kind.params().into()),
            Some(Subject::Order(spec)) => (Some(spec), spec.all_params().collect()),
            Some(Subject::Disease(Options::Exposure { forced })) => {
                (None, Exposure::common(forced).collect())
            }
            _ => (None, Vec::new()),
        };
        Self { verb, named: None, action, params }
    }
}

impl Form {
    /// Whether it waits for an action or a disease, which may take more.
    pub fn is_open(&self) -> bool {
        matches!(self.verb.subject, Some(Subject::Action(_) | Subject::Disease(_)))
            && self.named.is_none()
    }

    /// Looks up the action or the disease that the words begin with, and says how many it took.
    pub fn narrow(&mut self, words: &[Token], scope: Scope) -> Parsed<usize> {
        match self.verb.subject {
            Some(Subject::Action(kind)) => {
                let find = |length: usize| {
                    let typed = slug(&phrase(&words[..length]));
                    scope
                        .catalog()
                        .find(kind, typed.trim_start_matches("potion-of-"))
                        .map(|spec| (spec, length))
                };
                let most = words
                    .iter()
                    .skip(1)
                    .position(Token::is_figure)
                    .map_or(words.len(), |place| place + 1);
                let (spec, length) = find(most).or_else(|unknown| {
                    // Words may follow the name only if the action has a use for them.
                    let mut shorter = (1..most).rev().filter_map(|length| find(length).ok());
                    shorter
                        .find(|(spec, _)| spec.params.iter().any(|it| !it.is_keyed()))
                        .ok_or(unknown)
                })?;
                (self.named, self.action) = (Some(spec.id.word().0.into()), Some(spec));
                self.params = spec.all_params().collect();
                Ok(length)
            }
            Some(Subject::Daily { cast }) => {
                let (catalog, typed) = (scope.catalog(), phrase(words));
                let pool =
                    catalog.find(ActionKind::Treatment, &typed).ok().filter(|it| it.pool.is_some());
                let spec = pool.map_or_else(|| catalog.find(ActionKind::Spell, &typed), Ok)?;
                (self.named, self.action) = (Some(spec.id.word().0.into()), Some(spec));
                self.params = if cast { spec.params.into() } else { Vec::new() };
                Ok(words.len())
            }
            Some(Subject::Disease(options)) => {
                let disease = scope.disease(&phrase(words))?;
                self.named = Some(disease.id().0.clone());
                self.params = options.under(disease.rules.ruleset().info());
                Ok(words.len())
            }
            _ => Ok(words.len()),
        }
    }

    pub fn all_params(&self) -> impl Iterator<Item = Param> + Clone {
        self.params.iter().chain(self.verb.params).copied()
    }
}

/// The usage line.
impl Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Verb { name, takes_who, subject, .. } = self.verb;
        let subject = self.named.as_deref().or(subject.map(|subject| subject.words().0));
        let head = [name, if takes_who { "WHO" } else { "" }, subject.unwrap_or_default()];
        let head = head.into_iter().filter(|part| !part.is_empty()).map(String::from);
        let params = self.all_params().map(|param| param.to_string());
        write!(f, "{}", head.chain(params).chain(self.is_open().then(|| "…".into())).format(" "))
    }
}

pub(super) fn phrase(words: &[Token]) -> String {
    words.iter().map(|word| &word.value).join(" ")
}
