//! Looking up what a line's words refer to.

use std::sync::Arc;

use itertools::Itertools;

use super::{ParseError, Parsed};
use crate::campaign::{Patient, State};
use crate::creature::{Creature, CreatureId, DiseaseId, Save, Slot, Terms};
use crate::library::{Disease, Library, LookupError, find_among};
use crate::params::{Arg, Holds, Param};
use crate::rules::Catalog;
use crate::time::Duration;
use crate::words::{Text, Unknown, Word, number, same, slug};

/// What the words of a line can refer to.
#[derive(Debug, Clone, Copy)]
pub struct Scope<'a> {
    pub state: &'a State,
    pub library: &'a Library,
    /// Who `.` stands for.
    pub selected: &'a [CreatureId],
}

impl<'a> Scope<'a> {
    pub fn catalog(&self) -> &'static Catalog {
        self.state.settings.catalog()
    }

    fn named(&self, typed: &str) -> Option<CreatureId> {
        self.state.roster.named(typed).map(|index| self.state.roster[index].creature.id)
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
            Holds::Helper => {
                self.value(Param::BONUS, typed).or_else(|_| self.value(Param::BY, typed))?
            }
            Holds::Disease if param.word == Param::DISEASE.word => {
                Arg::Disease(self.conjurable(typed)?)
            }
            Holds::Disease => Arg::Disease(self.disease(typed)?.id().clone()),
            Holds::Condition => Arg::Word(Word(self.catalog().condition(typed)?.word())),
            Holds::Duration => Arg::Duration(self.duration(typed)?),
            Holds::Text => Arg::Text(typed.into()),
            Holds::Flag => Arg::Flag,
        })
    }

    pub(super) fn disease(&self, typed: &str) -> Parsed<&'a Arc<Disease>> {
        let settings = &self.state.settings;
        Ok(self.library.find_in(settings.game, typed, settings.preferred)?)
    }

    pub(super) fn terms(&self) -> &'static Terms {
        self.state.settings.game.rules().terms()
    }

    /// A save that the game keeps, by its word or by any name of its field.
    pub(super) fn save(&self, typed: &str) -> Parsed<Save> {
        let (saves, field) =
            (|| self.terms().save_words.iter().copied(), self.catalog().field(typed).ok());
        let is_it = |(save, word): &(Save, &str)| {
            same(word, typed) || field.is_some_and(|field| field.slot == Slot::Save(*save))
        };
        let unknown = || Unknown::among("save", typed, saves().map(|(_, word)| word));
        Ok(saves().find(is_it).ok_or_else(unknown)?.0)
    }

    pub(super) fn patients(&self, who: &[CreatureId]) -> impl Iterator<Item = &'a Patient> + Clone {
        who.iter().filter_map(|&id| self.state.patient(id))
    }

    /// The diseases that any of them has.
    pub(super) fn running(&self, who: &[CreatureId]) -> Vec<&'a Arc<Disease>> {
        let cases = self.patients(who).flat_map(Patient::cases);
        cases.map(|case| &case.disease).unique_by(|disease| disease.id()).collect()
    }

    /// The disease that `typed` names, among those that any of them has had.
    pub(super) fn past_case(&self, who: &[CreatureId], typed: &str) -> Option<DiseaseId> {
        let records = self.patients(who).flat_map(Patient::records);
        let past = records.filter(|record| record.last.is_some()).map(|it| &it.disease).unique();
        let known = past.clone().filter_map(|id| self.library.get(id).ok());
        let found = find_among(known, "case of", typed, self.state.settings.preferred).ok();
        // A homebrew file may have been deleted since.
        let is_it = |id: &&DiseaseId| id.0 == typed || id.slug() == slug(typed);
        found.map(|disease| disease.id()).or_else(|| past.clone().find(is_it)).cloned()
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
                (_, Some(name)) => {
                    let within = self.state.everyone_in(&self.group(name)?);
                    found.extend(
                        within.into_iter().map(|index| self.state.roster[index].creature.id),
                    );
                }
                _ => found.push(self.creature(part)?),
            }
        }
        Ok(found.into_iter().sorted().dedup().collect())
    }
}
