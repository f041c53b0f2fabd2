//! Who fell ill, recovered and died, and when, gathered from the log a line at a time.

use std::collections::{BTreeSet, HashMap};
use std::ops::RangeInclusive;

use crate::creature::{Cause, CreatureId};
use crate::rules::{Entry, Event, Visibility};
use crate::time::Instant;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Turn {
    Sickened,
    Recovered,
    Died { was_ill: bool },
}

/// A creature with two diseases is ill once, from the first's beginning to the last's end.
#[derive(Debug, Clone, Default)]
pub struct Casebook {
    turns: Vec<(Instant, CreatureId, Turn)>,
    ill: HashMap<CreatureId, Vec<Cause>>,
}

/// What a stretch of time brought. Nobody counts twice under one head.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Changes {
    pub sickened: usize,
    pub recovered: usize,
    pub died: usize,
}

/// Days with nobody ill, after which a new case is a new outbreak.
const LULL: i64 = 28;

impl Casebook {
    /// Takes in a line as the GM knows it: an illness begins when it is caught.
    pub fn note_truth(&mut self, entry: &Entry) {
        if entry.visibility != Visibility::Apparent {
            self.note(entry, matches!(entry.event, Event::Infected(_)), false);
        }
    }

    /// Takes in a line that was in plain view: an illness lasts as long as its symptoms.
    pub fn note_sight(&mut self, entry: &Entry) {
        self.note(entry, matches!(entry.event, Event::Say(_)), entry.event == Event::Subsided);
    }

    fn note(&mut self, entry: &Entry, begins: bool, subsides: bool) {
        let Some(who) = entry.who else { return };
        let turn = if entry.event == Event::Died {
            Turn::Died { was_ill: self.ill.remove(&who).is_some() }
        } else if begins {
            let causes = self.ill.entry(who).or_default();
            if causes.contains(&entry.disease) {
                return;
            }
            causes.push(entry.disease.clone());
            if causes.len() > 1 {
                return;
            }
            Turn::Sickened
        } else if subsides || matches!(entry.event, Event::Ended(_)) {
            let Some(causes) = self.ill.get_mut(&who) else { return };
            causes.retain(|cause| *cause != entry.disease);
            if !causes.is_empty() {
                return;
            }
            self.ill.remove(&who);
            Turn::Recovered
        } else {
            return;
        };
        self.turns.push((entry.at, who, turn));
    }

    pub fn changes(
        &self,
        people: &BTreeSet<CreatureId>,
        during: RangeInclusive<Instant>,
    ) -> Changes {
        let [mut sickened, mut recovered, mut died] = [(); 3].map(|()| BTreeSet::new());
        for (at, who, turn) in &self.turns {
            if during.contains(at) && people.contains(who) {
                match turn {
                    Turn::Sickened => sickened.insert(who),
                    Turn::Recovered => recovered.insert(who),
                    Turn::Died { .. } => died.insert(who),
                };
            }
        }
        Changes { sickened: sickened.len(), recovered: recovered.len(), died: died.len() }
    }

    /// How many were ill at the end of each day of the latest outbreak, up to `today`. It is
    /// empty if there has been none lately.
    pub fn curve(&self, people: &BTreeSet<CreatureId>, today: i64) -> Vec<u32> {
        let step = |turn| match turn {
            Turn::Sickened => 1,
            Turn::Recovered | Turn::Died { was_ill: true } => -1,
            Turn::Died { was_ill: false } => 0,
        };
        let turns =
            self.turns.iter().filter(|(_, who, turn)| step(*turn) != 0 && people.contains(who));
        let mut steps: Vec<_> = turns.map(|&(at, _, turn)| (at.day(), step(turn))).collect();
        // A line that was entered late is out of its order.
        steps.sort_by_key(|(day, _)| *day);
        let (mut curve, mut ill, mut last) = (Vec::new(), 0_u32, None);
        for (day, step) in steps.into_iter().chain([(today, 0)]) {
            match last.map(|last| day - last) {
                Some(gap) if ill > 0 || gap <= LULL => curve.extend((0..gap).map(|_| ill)),
                _ if step == 0 => return Vec::new(),
                _ => curve = vec![0],
            }
            (ill, last) = (ill.saturating_add_signed(step), Some(day));
            curve.last_mut().into_iter().for_each(|end| *end = ill);
        }
        curve
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Ending, EntryId};
    use crate::time::Duration;

    fn curve(story: &[(i32, u32, Event)], today: i64) -> Vec<u32> {
        let mut casebook = Casebook::default();
        for (day, who, event) in story.iter().cloned() {
            let (at, who) = (Instant::START + Duration::DAY * (day - 1), Some(CreatureId(who)));
            casebook.note_truth(&Entry {
                id: EntryId::default(),
                at,
                who,
                disease: None,
                visibility: Visibility::Secret,
                event,
            });
        }
        casebook.curve(&[1, 2].map(CreatureId).into(), today)
    }

    #[test]
    fn the_curve_is_of_the_latest_outbreak_among_these_people() {
        let caught = |day, who| (day, who, Event::Infected(None));
        let mut story = vec![
            caught(2, 1),
            caught(2, 3),
            caught(4, 2),
            (5, 1, Event::Died),
            (7, 2, Event::Ended(Ending::Cured)),
        ];
        assert_eq!(curve(&story, 8), [1, 1, 2, 1, 1, 0, 0]);
        assert!(curve(&story, 99).is_empty());
        story.push(caught(98, 2));
        assert_eq!(curve(&story, 99), [1, 1]);
    }
}
