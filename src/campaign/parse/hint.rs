//! Help with a line that is still being typed: its usage, and the words that could come next.

use std::fmt::Display;
use std::sync::Arc;

use itertools::Itertools;

use super::form::{Form, Subject, phrase};
use super::tokens::Token;
use super::{Scope, VERBS, Verb, places, quote, verb_and_words};
use crate::creature::CreatureId;
use crate::library::Disease;
use crate::limits;
use crate::params::{Holds, Need, Param};
use crate::rules::{ActionKind, ActionSpec, Catalog, Exposure};
use crate::rulesets::RulesetId;
use crate::words::{Text, slug};

/// More than any list has room for.
const MOST: usize = 200;

#[derive(Debug, Clone)]
pub struct Hint {
    pub verb: Verb,
    /// With the parameters of the action or the disease, once the line names one.
    pub usage: String,
    /// Only what the campaign can use.
    pub completions: Vec<Completion>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Completion {
    pub word: String,
    pub about: Text,
    /// The whole line, once the word is taken.
    pub line: String,
}

/// A word, and what it means.
type Candidate = (String, Text);

fn unexplained(words: impl IntoIterator<Item: Display>) -> Vec<Candidate> {
    words.into_iter().map(|word| (word.to_string(), Text::default())).collect()
}

impl Hint {
    /// Nothing until the line has gone past a verb.
    pub fn of(line: &str, scope: Scope) -> Option<Self> {
        if line.chars().nth(limits::LINE).is_some() {
            return None;
        }
        let (word, rest) = line.trim_start().split_once(char::is_whitespace)?;
        let Ok((verb, mut done)) = verb_and_words(word, rest, scope) else {
            // A quotation mark may be open still.
            let (verb, _) = verb_and_words(word, "", scope).ok()?;
            return Some(Self { verb, usage: verb.usage(), completions: Vec::new() });
        };
        let usage = Draft::new(verb, &done, scope).form.to_string();
        let begun = if rest.ends_with(char::is_whitespace) { None } else { done.pop() };
        // Until a word tells them apart, the line could go on as any verb of its name.
        let is_undecided = !verb.is_marked_in(&done, scope);
        let namesakes = VERBS.iter().copied().filter(|it| is_undecided && it.name() == verb.name());
        let drafts =
            [verb].into_iter().chain(namesakes.skip(1)).map(|it| Draft::new(it, &done, scope));
        let completions = drafts.flat_map(|draft| draft.completions(line, begun.as_ref()));
        let completions = completions.unique_by(|it| it.line.clone()).take(MOST).collect();
        Some(Self { verb, usage, completions })
    }
}

/// What the finished words of a line have given.
struct Draft<'a> {
    scope: Scope<'a>,
    form: Form,
    /// `None` while it is still to come.
    who: Option<Vec<CreatureId>>,
    /// The bare words after WHO, less the verb's keywords.
    words: Vec<Token>,
    all: &'a [Token],
}

impl<'a> Draft<'a> {
    fn new(verb: Verb, all: &'a [Token], scope: Scope<'a>) -> Self {
        let mut bare = all.iter().filter(|token| token.key.is_none());
        let who = match verb.takes_who {
            true => bare.next().map(|who| scope.creatures(&who.value).unwrap_or_default()),
            false => Some(Vec::new()),
        };
        let is_keyword = |word: &Token| verb.params.iter().any(|&it| word.keyword_of(it).is_some());
        let words = bare.filter(|word| !is_keyword(word)).cloned().collect_vec();
        let mut form = Form::from(verb);
        if !words.is_empty() {
            // Words that name nothing yet leave the form as it was.
            _ = form.narrow(&words, scope);
        }
        Self { scope, form, who, words, all }
    }

    /// `begun` is the word at the end of the line, unless a space has closed it.
    fn completions(&self, line: &str, begun: Option<&Token>) -> Vec<Completion> {
        let offered = self.scope.state.settings.offered();
        let stem = begun.map_or(line, |word| word.before(line));
        let typed = begun.map_or("", |word| &word.value);
        match (begun.and_then(|word| word.key.as_deref()), &self.who) {
            (Some(key), _) => {
                let param =
                    self.form.all_params().find(|it| it.word.0 == key || it.alias == Some(key));
                let values = param.map(|param| self.values(param, &offered)).unwrap_or_default();
                matching(values, typed, &format!("{stem}{key}="), quoted)
            }
            (None, None) => matching(self.creatures(true), typed, stem, quoted),
            (None, Some(who)) => {
                let mut found = self.subjects(
                    who,
                    &offered,
                    self.words.first().map_or(stem, |word| word.before(line)),
                    typed,
                );
                if !self.wants_subject() {
                    let (words, keys) = self.params(&offered);
                    found.extend(matching(words, typed, stem, quoted));
                    found.extend(matching(keys, typed, stem, str::to_owned));
                }
                found
            }
        }
    }

    fn wants_subject(&self) -> bool {
        let is_required = |it: Subject| !it.is_optional() && it != Subject::Fields;
        self.form.is_open()
            || self.words.is_empty() && self.form.verb.subject.is_some_and(is_required)
    }

    /// The subjects that the words so far could grow into. One word takes the place of them all.
    fn subjects(
        &self,
        who: &[CreatureId],
        offered: &Catalog,
        stem: &str,
        typed: &str,
    ) -> Vec<Completion> {
        if self.form.verb.subject == Some(Subject::Groups) && self.words.len() == 1 {
            let stem = format!("{stem}{}", quoted(&self.words[0].value));
            return matching(self.names(who, offered), typed, &stem, quoted);
        }
        let is_over = typed.is_empty() && !self.words.is_empty() && !self.form.is_open();
        if is_over || !self.all.ends_with(&self.words) {
            return Vec::new();
        }
        let typed = format!("{} {typed}", phrase(&self.words));
        matching(self.names(who, offered), typed.trim(), stem, quoted)
    }

    fn names(&self, who: &[CreatureId], offered: &Catalog) -> Vec<Candidate> {
        let Scope { state, library, .. } = self.scope;
        let diseases = library.diseases_of(state.settings.game);
        match self.form.verb.subject {
            Some(Subject::Action(kind)) => {
                // A spell's `about` says only why it might do nothing.
                let about =
                    |spec: &ActionSpec| if kind == ActionKind::Spell { "" } else { spec.about };
                offered
                    .actions(kind)
                    .map(|spec| (spec.id.word().0.into(), about(spec).into()))
                    .collect()
            }
            Some(Subject::Daily { .. }) => {
                unexplained(offered.preparable().map(|spec| spec.id.word()))
            }
            Some(Subject::Disease(_)) => self.diseases(diseases),
            Some(Subject::Case) => self.diseases(self.scope.running(who)),
            Some(Subject::Smear) => {
                let coating = diseases.filter(|it| it.rules.ruleset().info().coats_weapons);
                let carriers = coating.clone().flat_map(|it| &it.carriers).map(|it| &it.name);
                [unexplained(carriers), self.diseases(coating)].concat()
            }
            Some(Subject::Effect) => {
                unexplained(self.scope.patients(who).flat_map(|it| it.creature.effects()))
            }
            Some(Subject::Harm) => offered
                .harms()
                .iter()
                .map(|(word, hurt)| ((*word).into(), crate::text!("{hurt}")))
                .collect(),
            Some(Subject::Ruleset) => {
                let rulesets = RulesetId::in_game(state.settings.game);
                rulesets.map(|it| (it.to_string(), it.info().about.into())).collect()
            }
            Some(Subject::Calendar) => {
                unexplained(library.calendars().iter().map(|it| it.name.as_str()).chain(["days"]))
            }
            Some(Subject::Save) => {
                unexplained(self.scope.terms().save_words.iter().map(|(_, word)| word))
            }
            Some(Subject::Group | Subject::Groups) => unexplained(self.groups()),
            Some(Subject::Moment) => unexplained(["morning", "next"]),
            Some(Subject::Switch) => unexplained(["on", "off"]),
            Some(Subject::Order(_) | Subject::NewSheet | Subject::Fields | Subject::Text)
            | None => Vec::new(),
        }
    }

    /// Those of the preferred ruleset first.
    fn diseases(&self, diseases: impl IntoIterator<Item = &'a Arc<Disease>>) -> Vec<Candidate> {
        let preferred = self.scope.state.settings.preferred;
        let sorted = diseases.into_iter().sorted_by_key(|it| Some(it.rules.ruleset()) != preferred);
        sorted.map(|it| (it.id().to_string(), it.name.clone())).collect()
    }

    fn creatures(&self, several: bool) -> Vec<Candidate> {
        let all = self.scope.state.creatures();
        let mut found = unexplained(all.clone().map(|creature| creature.name()));
        if several {
            let groups = self.groups().map(|group| format!("@{group}"));
            found.extend(unexplained(groups.chain(["all".into()])));
        }
        found
    }

    /// All but those that are only one creature under its own name.
    fn groups(&self) -> impl Iterator<Item = &'a Text> {
        let state = self.scope.state;
        state.group_names().filter(|name| !state.groups().named(name).is_some_and(|it| it.is_loner))
    }

    /// The bare words and the keys of whatever the line has not given.
    fn params(&self, offered: &Catalog) -> (Vec<Candidate>, Vec<Candidate>) {
        let has_key = |key: &str| self.all.iter().any(|word| word.key.as_deref() == Some(key));
        let (mut bare, mut keys) = (Vec::new(), Vec::new());
        for param in self.form.all_params().sorted_by_key(|param| param.need != Need::Required) {
            let is_given = match param.keywords() {
                _ if param.is_keyed() => has_key(param.word.0),
                [] => self.words.len() > usize::from(self.form.named.is_some()),
                _ => self.all.iter().any(|word| word.keyword_of(param).is_some()),
            };
            match (is_given, param.is_keyed()) {
                (true, _) => {}
                (false, true) => keys.push((format!("{}=", param.word), param.about.into())),
                (false, false) => bare.extend(self.values(param, offered)),
            }
        }
        if matches!(self.form.verb.subject, Some(Subject::NewSheet | Subject::Fields)) {
            let fields = offered.fields().iter().filter(|field| !has_key(field.word));
            keys.extend(fields.map(|field| (format!("{field}="), field.about.into())));
        }
        (bare, keys)
    }

    fn values(&self, param: Param, offered: &Catalog) -> Vec<Candidate> {
        let Scope { state, library, .. } = self.scope;
        let explained =
            |words: &[&str]| words.iter().map(|&word| (word.into(), param.about.into())).collect();
        match param.holds {
            Holds::Choice(words) => explained(words),
            Holds::Flag => explained(param.keywords()),
            Holds::Creature | Holds::Helper => self.creatures(false),
            Holds::Creatures => self.creatures(true),
            Holds::Condition => unexplained(offered.conditions().iter().map(|it| it.word())),
            Holds::Disease if param.word != Param::DISEASE.word => {
                self.diseases(self.scope.running(self.who.as_deref().unwrap_or_default()))
            }
            Holds::Disease => {
                self.diseases(library.diseases_of(state.settings.game).filter(|it| it.conjurable))
            }
            Holds::Text if param == places::IN => unexplained(self.groups()),
            Holds::Text if param == places::WITH => {
                self.diseases(library.diseases_of(state.settings.game))
            }
            Holds::Text if param == Exposure::FROM => {
                let disease = self.form.named.iter().filter_map(|id| self.scope.disease(id).ok());
                let carriers = disease.flat_map(|it| &it.carriers).map(|carrier| &carrier.name);
                [unexplained(carriers), self.creatures(false)].concat()
            }
            Holds::Number(..) | Holds::Duration | Holds::Text => Vec::new(),
        }
    }
}

/// Writes a word as it is to stand at the end of a line.
type Writer = fn(&str) -> String;

fn quoted(word: &str) -> String {
    quote(word) + " "
}

/// The candidates that begin with `typed`, and then those with a later word that does.
fn matching(candidates: Vec<Candidate>, typed: &str, stem: &str, write: Writer) -> Vec<Completion> {
    let (wanted, typed) = (slug(typed), typed.to_lowercase());
    let inner = format!("-{wanted}");
    let rank = |word: &str| match slug(word) {
        _ if word.to_lowercase().starts_with(&typed) => Some(0),
        _ if wanted.is_empty() => None,
        word if word.starts_with(&wanted) => Some(1),
        word => word.contains(&inner).then_some(2),
    };
    let ranked =
        candidates.into_iter().filter_map(|candidate| Some((rank(&candidate.0)?, candidate)));
    let complete = |(_, (word, about)): (u8, Candidate)| Completion {
        line: format!("{stem}{}", write(&word)),
        word,
        about,
    };
    ranked.sorted_by_key(|(rank, _)| *rank).take(MOST).map(complete).collect()
}
