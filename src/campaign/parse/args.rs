//! Taking typed values out of a line's words.

use std::collections::VecDeque;
use std::fmt::Display;
use std::ops::RangeInclusive;

use itertools::Itertools;
use strum::VariantArray;

use super::tokens::Token;
use super::{ParseError, Parsed, Scope, Verb, split};
use crate::creature::{Creature, CreatureId, DiseaseId, Edit, Field, FieldError, Helper};
use crate::library::find_among;
use crate::time::Duration;
use crate::words::{self, Malformed, Text, Unknown, number, same};

pub const BONUS: RangeInclusive<i32> = -99..=999;
pub const DC: RangeInclusive<i32> = 1..=999;

pub fn edit(key: &str, value: &str) -> Parsed<Edit> {
    field_edit(words::pick("field", key)?, value)
}

pub fn field_edit(field: Field, value: &str) -> Parsed<Edit> {
    // `level=+1` is meant to add one, and would set the level to 1.
    if matches!(field, Field::Level | Field::Hp) && value.starts_with('+') {
        let cause = Malformed::new(value, "a total, which has no sign");
        return Err(FieldError { field, cause }.into());
    }
    Ok(Edit::new(field, value)?)
}

pub struct Args<'a> {
    pub scope: Scope<'a>,
    /// Everything after the verb, for a verb that takes free text.
    pub raw: &'a str,
    usage: &'static str,
    words: VecDeque<Token>,
    options: Vec<(String, String)>,
    /// The keys that the verb has asked for, to suggest in place of an unknown one.
    asked: Vec<&'static str>,
}

impl<'a> Args<'a> {
    pub fn new(raw: &'a str, verb: &Verb, scope: Scope<'a>) -> Parsed<Self> {
        let (words, options, asked) = Default::default();
        let mut args = Self { scope, raw: raw.trim(), usage: verb.usage, words, options, asked };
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
        ParseError::Missing { what, usage: self.usage }
    }

    pub fn extra(&self, word: &str) -> ParseError {
        ParseError::Extra { word: word.into(), usage: self.usage }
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
        self.options.drain(..).map(|(key, value)| edit(&key, &value)).collect()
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
        Ok(self.scope.library.find(&typed, self.scope.state.settings.preferred)?.id().clone())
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
    fn named(&self, typed: &str) -> Option<CreatureId> {
        self.state
            .creatures()
            .find(|creature| same(creature.name(), typed))
            .map(|creature| creature.id)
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
