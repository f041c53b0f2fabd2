//! The week's news of an outbreak, as anyone in the street could tell it.

use std::cmp::{Ordering, Reverse};
use std::ops::Range;

use itertools::Itertools;

use super::Seen;
use crate::campaign::{Patient, Snapshot, State};
use crate::creature::Sheet;
use crate::time::{Duration, Instant, TimeOfDay};
use crate::view::town::Town;
use crate::view::town::casebook::{Casebook, Changes};
use crate::view::{Ink, Phrase, Row, clock};
use crate::words::Text;

/// The most wards that a sentence names.
const WARDS: usize = 4;

/// What has been in plain view. It takes in nothing else.
#[derive(Debug, Clone, Default)]
pub struct Hearsay(Casebook);

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
struct Count {
    sick: usize,
    dead: usize,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Bulletin {
    pub place: Text,
    people: usize,
    now: Count,
    week: Changes,
    week_before: Changes,
    /// The worst first.
    wards: Vec<(Text, Count)>,
    quarantined: Vec<Text>,
    /// How most of the sick look.
    signs: Option<Text>,
    diagnosed: Vec<Text>,
}

/// The crowds that the players know, with only the people whom they know.
pub fn crowds(state: &State) -> Vec<Town<'_>> {
    Town::crowds(state, Sheet::is_known)
}

fn week(state: &State) -> Duration {
    Duration::DAY * state.settings.almanac.as_ref().map_or(7, |it| it.days_in_week())
}

impl Hearsay {
    pub fn of(snapshot: &Snapshot) -> Self {
        let mut hearsay = Self::default();
        hearsay.read(snapshot, 0..snapshot.log.len());
        hearsay
    }

    /// Takes in the next stretch of the log.
    pub fn read(&mut self, snapshot: &Snapshot, lines: Range<usize>) {
        for (_, entry) in snapshot.log.range(lines) {
            if snapshot.is_in_plain_view(entry) {
                self.0.note_sight(entry);
            }
        }
    }

    /// A line for each week that brought news, from a day of the campaign on.
    pub fn weeks(&self, state: &State, town: &Town, since: i64) -> Vec<Phrase> {
        let (people, now, week) = (town.ids(), state.now(), week(state));
        let skipped = i32::try_from(since.clamp(1, now.day() + 1) - 1).unwrap_or(0);
        let first = (Instant::START + Duration::DAY * (skipped - 1)).next(TimeOfDay::MIDNIGHT);
        let starts = std::iter::successors(Some(first), |&start| Some(start + week));
        let line = |start: Instant| {
            let end = now.min(start + week + Duration::from_seconds(-1));
            let news = happened(self.0.changes(&people, start..=end))?;
            let dates = [start, end].map(|at| clock::date(&state.settings, at));
            Some(Phrase::plain(format_args!("{}: {news}.", dates.iter().dedup().join(" to "))))
        };
        starts.take_while(|start| *start <= now).filter_map(line).collect()
    }
}

fn is_sick(seen: &Seen) -> bool {
    seen.cases.iter().any(|case| case.symptoms.is_some())
}

impl Count {
    fn of(seen: &[Seen]) -> Self {
        let dead = seen.iter().filter(|seen| !seen.alive).count();
        Self { sick: seen.iter().filter(|seen| is_sick(seen)).count(), dead }
    }

    fn words(self) -> Option<String> {
        listed(told([(self.sick, "sick"), (self.dead, "dead")]))
    }
}

fn told<const N: usize>(counts: [(usize, &str); N]) -> Vec<String> {
    counts.into_iter().filter(|(n, _)| *n > 0).map(|(n, what)| format!("{n} {what}")).collect()
}

/// "a, b and c".
fn listed(mut parts: Vec<String>) -> Option<String> {
    let last = parts.pop()?;
    Some(if parts.is_empty() { last } else { format!("{} and {last}", parts.join(", ")) })
}

fn happened(Changes { sickened, recovered, died }: Changes) -> Option<String> {
    listed(told([(sickened, "fell ill"), (recovered, "recovered"), (died, "died")]))
}

/// "Hill is", "Hill and Mill are", or for too many to name, their number.
fn those(names: &[&Text], verbs: [&str; 2]) -> Option<String> {
    let verb = verbs[usize::from(names.len() > 1)];
    let names = match names.len() {
        ..=WARDS => listed(names.iter().map(|name| name.to_string()).collect())?,
        many => format!("{many} parts of it"),
    };
    Some(format!("{names} {verb}"))
}

impl Bulletin {
    pub fn of(state: &State, town: &Town, hearsay: &Hearsay) -> Self {
        let (now, week, people) = (state.now(), week(state), town.ids());
        let look = |people: &[&Patient]| people.iter().map(|it| Seen::of(it, now)).collect_vec();
        // The campaign's first moment belongs to its first week.
        let week_to = |end: Instant| {
            let start = end + week * -1;
            let start =
                if start == Instant::START { start } else { start + Duration::from_seconds(1) };
            if end > Instant::START || end == now {
                hearsay.0.changes(&people, start..=end)
            } else {
                Changes::default()
            }
        };
        let seen = look(&town.people);
        let cases = || seen.iter().flat_map(|seen| &seen.cases);
        let signs = cases().filter_map(|case| case.symptoms.as_ref()).counts();
        let wards =
            town.wards.iter().map(|(name, people)| ((*name).clone(), Count::of(&look(people))));
        let names = [town.name].into_iter().chain(town.wards.iter().map(|(name, _)| *name));
        let is_shut =
            |name: &&Text| state.settings.places.named(name).is_some_and(|it| it.quarantined);
        let showing = cases().filter(|case| case.symptoms.is_some());
        Self {
            place: town.name.clone(),
            people: seen.len(),
            now: Count::of(&seen),
            week: week_to(now),
            week_before: week_to(now + week * -1),
            wards: wards.sorted_by_key(|(_, it)| Reverse((it.sick, it.dead))).collect(),
            quarantined: names.filter(is_shut).cloned().collect(),
            signs: signs
                .into_iter()
                .max_by_key(|&(say, count)| (count, say))
                .map(|(say, _)| say.clone()),
            diagnosed: showing.filter_map(|case| Some(case.disease.clone()?.1)).unique().collect(),
        }
    }

    pub fn has_news(&self) -> bool {
        self.now.sick > 0 || self.week != Changes::default() || self.week_before.sickened > 0
    }

    /// The week, and then the rest.
    pub fn lines(&self) -> Vec<Phrase> {
        let news = happened(self.week).unwrap_or_else(|| "nobody fell ill, and nobody died".into());
        let before = self.week_before.sickened;
        let trend = match self.week.sickened.cmp(&before) {
            _ if before == 0 => String::new(),
            Ordering::Greater => format!(" It is spreading: the week before, {before} fell ill."),
            Ordering::Less => format!(" It is easing: the week before, {before} fell ill."),
            Ordering::Equal => " As many fell ill the week before.".into(),
        };
        let week = self.has_news().then(|| Phrase::plain(format_args!("This week {news}.{trend}")));
        week.into_iter().chain(self.standing()).collect()
    }

    /// How the place stands today.
    pub fn standing(&self) -> Vec<Phrase> {
        let are = |count| match count {
            0 => "none is".into(),
            1 => "1 is".into(),
            _ => format!("{count} are"),
        };
        let (people, sick, dead) = (self.people, are(self.now.sick), are(self.now.dead));
        let mut where_it_is = vec![format!("Of {people} people, {sick} sick and {dead} dead.")];
        if self.now != Count::default() {
            let stricken = self
                .wards
                .iter()
                .filter_map(|(name, it)| Some(format!("{name} has {}.", it.words()?)));
            let spared = self.wards.iter().filter(|(_, it)| *it == Count::default());
            let spared = those(&spared.map(|(name, _)| name).collect_vec(), ["has", "have"]);
            where_it_is
                .extend(stricken.take(WARDS).chain(spared.map(|it| format!("{it} no sick."))));
        }
        let shut = those(&self.quarantined.iter().collect_vec(), ["is", "are"]);
        where_it_is.extend(shut.map(|it| format!("{it} under quarantine.")));
        let names = listed(self.diagnosed.iter().map(|name| name.to_string()).collect());
        let signs =
            self.signs.iter().map(|signs| Phrase::plain("The signs: ").and(Ink::Speech, signs));
        let names =
            names.map(|names| Phrase::plain(format_args!("Diagnosed among the sick: {names}.")));
        [Phrase::plain(where_it_is.join(" "))].into_iter().chain(signs).chain(names).collect()
    }

    /// Under the name of the place.
    pub fn rows(&self, lines: Vec<Phrase>) -> Vec<Row> {
        let lines = lines.into_iter().map(|line| Row::new(" ", line));
        [Phrase::new(Ink::Strong, &self.place).into()].into_iter().chain(lines).collect()
    }
}
