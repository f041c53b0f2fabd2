//! Taking typed values out of a line's words.

use std::collections::VecDeque;
use std::fmt::Display;
use std::ops::RangeInclusive;

use itertools::Itertools;
use strum::VariantArray;

use super::tokens::Token;
use super::{ParseError, Parsed, Scope, Verb, split};
use crate::creature::{Creature, CreatureId, DiseaseId, Edit, Field, FieldError, Helper};
use crate::library::{LookupError, find_among};
use crate::params::{Arg, Args, Holds, Need, Param};
use crate::rules::{ActionKind, ActionSpec, Catalog};
use crate::time::Duration;
use crate::words::{self, Malformed, Text, Unknown, Word, number, same, slug};

pub const BONUS: RangeInclusive<i32> = -99..=999;
pub const DC: RangeInclusive<i32> = 1..=999;

pub fn edit(catalog: &Catalog, key: &str, value: &str) -> Parsed<Edit> {
    field_edit(catalog.field(key)?, value)
}

pub fn field_edit(field: Field, value: &str) -> Parsed<Edit> {
    // `level=+1` is meant to add one, and would set the level to 1.
    if matches!(field, Field::LEVEL | Field::HP) && value.starts_with('+') {
        let cause = Malformed::new(value, "a total, which has no sign");
        return Err(FieldError { field: field.word, cause }.into());
    }
    Ok(Edit::new(field, value)?)
}

pub struct Line<'a> {
    pub scope: Scope<'a>,
    /// Everything after the verb, for a verb that takes free text.
    pub raw: &'a str,
    usage: Text,
    words: VecDeque<Token>,
    options: Vec<(String, String)>,
    /// The keys that the verb has asked for, to suggest in place of an unknown one.
    asked: Vec<&'static str>,
}

impl<'a> Line<'a> {
    pub fn new(raw: &'a str, verb: &Verb, scope: Scope<'a>) -> Parsed<Self> {
        let (words, options, asked) = Default::default();
        let mut args =
            Self { scope, raw: raw.trim(), usage: verb.usage.into(), words, options, asked };
        for token in if verb.takes_text() { Vec::new() } else { split(raw)? } {
            match token.key {
                Some(key) if args.options.iter().any(|(given, _)| *given == key) => {
                    return Err(ParseError::Twice(key.into()));
                }
                Some(key) => args.options.push((key, token.value)),
                None => args.words.push_back(token),
            }
        }
        Ok(args)
    }

    /// From here on, a fault shows this usage.
    pub fn narrow(&mut self, usage: String) {
        self.usage = usage.into();
    }

    /// Reads whichever of `params` the line gives.
    pub fn params(&mut self, params: impl Iterator<Item = Param>) -> Parsed<Args> {
        let mut args = Args::default();
        for param in params {
            let typed = match param.holds {
                Holds::Flag => self.flag(param.word.0).then(String::new),
                _ if param.bare => self.words.pop_back().map(|word| word.value),
                _ => self.text(param.word.0).or_else(|| self.text(param.alias?)),
            };
            if typed.is_none() && param.need == Need::Required {
                return Err(self.missing(param.about));
            }
            args =
                args.with(param, typed.map(|typed| self.scope.value(param, &typed)).transpose()?);
        }
        if args.get(Param::BY).is_some() && args.get(Param::HEAL).is_some() {
            return Err(ParseError::Twice("by= or heal".into()));
        }
        Ok(args)
    }

    /// Takes the words that name an action, and leaves any number that follows them.
    pub fn action(&mut self, kind: ActionKind, what: &'static str) -> Parsed<&'static ActionSpec> {
        let is_figure =
            |word: &Token| word.value.trim_start_matches(['+', '-']).starts_with(char::is_numeric);
        let figure = self.words.pop_back_if(|word| is_figure(word));
        let typed = slug(&self.phrase(what)?);
        self.words.extend(figure);
        Ok(self.scope.catalog().find(kind, typed.trim_start_matches("potion-of-"))?)
    }

    pub fn finish(self) -> Parsed<()> {
        if let Some(word) = self.words.front() {
            return Err(self.extra(&word.value));
        }
        match self.options.first() {
            Some((key, _)) => Err(Unknown::among("option", key, self.asked).into()),
            None => Ok(()),
        }
    }

    pub fn missing(&self, what: &'static str) -> ParseError {
        ParseError::Missing { what, usage: self.usage.clone() }
    }

    pub fn extra(&self, word: &str) -> ParseError {
        ParseError::Extra { word: word.into(), usage: self.usage.clone() }
    }

    /// All the words that are left, as they were typed.
    pub fn tokens(&mut self) -> Vec<Token> {
        self.words.drain(..).collect()
    }

    pub fn word(&mut self, what: &'static str) -> Parsed<String> {
        self.words.pop_front().map(|word| word.value).ok_or_else(|| self.missing(what))
    }

    /// All the words that are left, so that "filth fever" needs no quotes.
    pub fn rest(&mut self) -> Option<String> {
        Some(self.words.drain(..).map(|word| word.value).join(" ")).filter(|rest| !rest.is_empty())
    }

    pub fn phrase(&mut self, what: &'static str) -> Parsed<String> {
        self.rest().ok_or_else(|| self.missing(what))
    }

    /// Takes a bare word, wherever it stands.
    pub fn flag(&mut self, word: &str) -> bool {
        let place = self.words.iter().position(|given| same(&given.value, word));
        place.and_then(|place| self.words.remove(place)).is_some()
    }

    /// False for a closing `off`.
    pub fn on(&mut self) -> bool {
        self.flag("on") || !self.flag("off")
    }

    /// Takes the last word, if it is a number.
    pub fn last_number(&mut self, range: RangeInclusive<i32>) -> Parsed<Option<i32>> {
        let is_number = |word: &mut Token| {
            word.value.trim_start_matches(['+', '-']).starts_with(|c: char| c.is_ascii_digit())
        };
        Ok(self.words.pop_back_if(is_number).map(|word| number(&word.value, range)).transpose()?)
    }

    pub fn text(&mut self, key: &'static str) -> Option<String> {
        self.asked.push(key);
        let place = self.options.iter().position(|(given, _)| given == key)?;
        Some(self.options.remove(place).1)
    }

    pub fn number(&mut self, key: &'static str, range: RangeInclusive<i32>) -> Parsed<Option<i32>> {
        let read =
            |typed: String| number(&typed, range).map_err(|cause| ParseError::Option(key, cause));
        self.text(key).map(read).transpose()
    }

    pub fn small(&mut self, key: &'static str, range: RangeInclusive<u8>) -> Parsed<Option<u8>> {
        let number = self.number(key, (*range.start()).into()..=(*range.end()).into())?;
        Ok(number.map(|number| number as u8))
    }

    pub fn choice<T: VariantArray + Display + Copy>(
        &mut self,
        key: &'static str,
    ) -> Parsed<Option<T>> {
        Ok(self.text(key).map(|typed| words::pick(key, &typed)).transpose()?)
    }

    /// Every option that is left, as edits to a sheet.
    pub fn edits(&mut self) -> Parsed<Vec<Edit>> {
        self.options
            .drain(..)
            .map(|(key, value)| edit(self.scope.catalog(), &key, &value))
            .collect()
    }

    pub fn who(&mut self) -> Parsed<Vec<CreatureId>> {
        let typed = self.word("who")?;
        self.scope.creatures(&typed)
    }

    pub fn member(&mut self, key: &'static str) -> Parsed<Option<CreatureId>> {
        self.text(key).map(|name| self.scope.creature(&name)).transpose()
    }

    /// `by=NAME` or `heal=N`.
    pub fn helper(&mut self) -> Parsed<Option<Helper>> {
        match (self.member("by")?, self.number("heal", BONUS)?) {
            (Some(_), Some(_)) => Err(ParseError::Twice("by= or heal".into())),
            (member, bonus) => Ok(member.map(Helper::Member).or(bonus.map(Helper::Bonus))),
        }
    }

    pub fn disease(&mut self) -> Parsed<DiseaseId> {
        let typed = self.phrase("the disease")?;
        let Scope { library, state, .. } = self.scope;
        Ok(library.find_in(state.settings.game, &typed, state.settings.preferred)?.id().clone())
    }

    /// The disease of one of their cases, if the line names one.
    pub fn case(&mut self, who: &[CreatureId]) -> Parsed<Option<DiseaseId>> {
        let Some(typed) = self.rest() else { return Ok(None) };
        let state = self.scope.state;
        let cases =
            who.iter().filter_map(|&id| state.patient(id)).flat_map(|patient| patient.cases());
        let diseases =
            cases.map(|case| &case.disease).unique_by(|disease| disease.id()).collect_vec();
        let found =
            find_among(diseases.into_iter(), "running case of", &typed, state.settings.preferred)?;
        Ok(Some(found.id().clone()))
    }
}

impl Scope<'_> {
    pub fn catalog(&self) -> &'static Catalog {
        self.state.settings.catalog()
    }

    fn named(&self, typed: &str) -> Option<CreatureId> {
        self.state
            .creatures()
            .find(|creature| same(creature.name(), typed))
            .map(|creature| creature.id)
    }

    /// Reads one value of a parameter.
    pub fn value(&self, param: Param, typed: &str) -> Parsed<Arg> {
        let within = |least, most| {
            number(typed, least..=most).map_err(|cause| ParseError::Option(param.word.0, cause))
        };
        Ok(match param.holds {
            Holds::Number(least, most) => Arg::Number(within(least, most)?),
            Holds::Choice(words) => {
                let found = words.iter().find(|word| **word == slug(typed));
                Arg::Word(Word(found.ok_or_else(|| Unknown::among(param.word.0, typed, words))?))
            }
            Holds::Creature => Arg::Creature(self.creature(typed)?),
            Holds::Creatures => Arg::Creatures(self.creatures(typed)?),
            Holds::Helper => match number(typed, BONUS) {
                Ok(bonus) => Arg::Number(bonus),
                Err(_) => Arg::Creature(self.creature(typed)?),
            },
            Holds::Disease => Arg::Disease(self.conjurable(typed)?),
            Holds::Condition => Arg::Word(Word(self.catalog().condition(typed)?.word())),
            Holds::Duration => Arg::Duration(self.duration(typed)?),
            Holds::Text => Arg::Text(typed.into()),
            Holds::Flag => Arg::Flag,
        })
    }

    /// A disease for a spell to inflict. Of several rulesets that let it, the preferred one or else the first.
    fn conjurable(&self, typed: &str) -> Parsed<DiseaseId> {
        let listed =
            self.library.diseases_of(self.state.settings.game).filter(|disease| disease.conjurable);
        match find_among(
            listed,
            "disease on the spell's list",
            typed,
            self.state.settings.preferred,
        ) {
            Err(LookupError::Ambiguous(mut several)) => Ok(several.swap_remove(0)),
            found => Ok(found?.id().clone()),
        }
    }

    /// A length of time, in which a week is the calendar's.
    pub fn duration(&self, typed: &str) -> Parsed<Duration> {
        let almanac = self.state.settings.almanac.as_ref();
        let week = almanac.map_or(Duration::WEEK, |almanac| Duration::DAY * almanac.days_in_week());
        Ok(Duration::typed(typed, week)?)
    }

    /// A name, or a unique prefix of one.
    pub fn creature(&self, typed: &str) -> Parsed<CreatureId> {
        const LISTED: usize = 5;
        if let Some(id) = self.named(typed) {
            return Ok(id);
        }
        if let Some(gone) = self.state.settings.departed.iter().find(|gone| same(&gone.name, typed))
        {
            return Err(ParseError::Gone(gone.name.clone()));
        }
        let prefix = typed.to_lowercase();
        let begins = |creature: &&Creature| {
            !prefix.is_empty() && creature.name().to_lowercase().starts_with(&prefix)
        };
        match self.state.creatures().filter(begins).take(LISTED).collect_vec()[..] {
            [creature] => Ok(creature.id),
            [] => {
                Err(Unknown::among("creature", typed, self.state.creatures().map(Creature::name))
                    .into())
            }
            ref several => Err(ParseError::Ambiguous(
                typed.into(),
                several.iter().map(|c| c.name().clone()).collect::<Vec<Text>>(),
            )),
        }
    }

    /// A name, `@group`, `all`, `.` or a comma list of them, in roster order.
    pub fn creatures(&self, typed: &str) -> Parsed<Vec<CreatureId>> {
        if let Some(id) = self.named(typed) {
            return Ok(vec![id]);
        }
        let mut found = Vec::new();
        for part in typed.split(',').map(str::trim) {
            let all = self.state.creatures();
            match (self.named(part), part.strip_prefix('@')) {
                (Some(id), _) => found.push(id),
                _ if part == "." => found.extend(self.selected),
                _ if same(part, "all") => found.extend(all.map(|creature| creature.id)),
                (_, Some(group)) => {
                    let before = found.len();
                    found
                        .extend(all.clone().filter(|c| same(c.sheet.group(), group)).map(|c| c.id));
                    if found.len() == before {
                        return Err(
                            Unknown::among("group", group, all.map(|c| c.sheet.group())).into()
                        );
                    }
                }
                _ => found.push(self.creature(part)?),
            }
        }
        Ok(found.into_iter().sorted().dedup().collect())
    }
}
