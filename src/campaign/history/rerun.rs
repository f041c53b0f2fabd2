//! Running a past action again: under the GM's ruling on a roll, or only as far as a morning.

use super::{Recipe, Step};
use crate::campaign::{Advance, Campaign, Command, Done, Refusal, Revision};
use crate::dice::Stream;
use crate::library::Library;
use crate::rules::{Entry, Event, RollId, Ruled, Ruling};
use crate::time::{Duration, Instant};

impl Campaign {
    /// The rolls of the last action, each with its line in the log.
    pub fn last_rolls(&self) -> impl DoubleEndedIterator<Item = (usize, &Entry)> {
        self.log().range(self.step().start..usize::MAX).filter(|(_, entry)| entry.is_roll())
    }

    /// Runs the last action again with a ruling on its `roll`th roll, or else on its last check.
    pub(in crate::campaign) fn revise(
        &mut self,
        roll: Option<usize>,
        revision: Revision,
        library: &Library,
    ) -> Result<Done, Refusal> {
        let &Step { number, base: Some(base), start, played: true, .. } = self.step() else {
            return Err(Refusal::NoLastAction);
        };
        let chosen = match roll {
            Some(number) => number.checked_sub(1).and_then(|index| self.last_rolls().nth(index)),
            None => (self.last_rolls().rfind(|(_, entry)| matches!(entry.event, Event::Check(_))))
                .or_else(|| self.last_rolls().next_back()),
        };
        let (index, entry) =
            chosen.ok_or_else(|| Refusal::NoSuchRoll(self.last_rolls().count()))?;
        let recipe = self.recipe_at(number).ok_or(Refusal::CannotRerun(number))?;
        let mut recipe = Recipe::clone(&recipe);
        let (line, overrides) = (index - start, &mut recipe.options.overrides);
        let ruling = match (revision, &entry.event) {
            (Revision::Reroll, _) => {
                let salt = (index as u64) << 16 | overrides.rulings.len() as u64;
                Ruling::Reroll(Stream::branch(!self.state().settings.seed, salt))
            }
            (Revision::Flip, Event::Check(check)) if check.passed() => Ruling::Fail,
            (Revision::Flip, Event::Check(_)) => Ruling::Pass,
            (Revision::Flip, _) => return Err(Refusal::NotACheck),
        };
        // What came after this roll may now go otherwise, so rulings on it no longer mean anything.
        overrides.rulings.retain(|ruled| ruled.line <= line);
        let earlier = self.log().range(start..index).map(|(_, entry)| entry);
        let ruled = RollId::after(earlier, entry.at, entry.who, &entry.disease);
        overrides.rulings.push(Ruled { line, roll: ruled, ruling });
        overrides.asks = false;
        let asked = Command::Revise { roll, revision };
        let (moment, done) = self.moment_at(base)?.run(recipe, &asked, library)?;
        self.commit(moment);
        Ok(done)
    }

    /// Goes to 08:00 on `day`, with all that was done before the clock moved on from it.
    pub(in crate::campaign) fn rewind_to_day(
        &mut self,
        day: i64,
        asked: &Command,
        library: &Library,
    ) -> Result<Done, Refusal> {
        let morning = Instant::START + Duration::from_seconds(Duration::DAY.seconds() * (day - 1));
        let mut step = self.step().clone();
        // A day that lies ahead may have been reached before an undo or a rewind.
        let mut abandoned = Some(self.present.tip);
        while step.clock < morning {
            step = self.step_at(abandoned.ok_or(Refusal::NoSuchDay(day))?)?;
            abandoned = step.parent;
        }
        while step.clock > morning {
            let base = self.step_at(step.base.ok_or(Refusal::NoSuchDay(day))?)?;
            if base.clock < morning {
                return self.stop_short(&step, base.number, morning, asked, library);
            }
            step = base;
        }
        self.rewind_to(step.number, asked)
    }

    /// Runs an advance again as far as `end`, and takes the result only if it is what happened.
    fn stop_short(
        &mut self,
        advance: &Step,
        base: usize,
        end: Instant,
        asked: &Command,
        library: &Library,
    ) -> Result<Done, Refusal> {
        let differs = Refusal::Unrecorded { day: end.day(), during: advance.number, before: base };
        let Some(recipe) = self.recipe_at(advance.number) else { return Err(differs) };
        let whole = self.moment_at(advance.number)?;
        let lines = whole.snapshot.log.range(advance.start..usize::MAX).map(|(_, entry)| entry);
        // Rulings are noted when an action ends, whenever their rolls were made.
        let is_event = |entry: &&Entry| !matches!(entry.event, Event::Overruled(_));
        let happened: Vec<_> = lines.take_while(|entry| entry.at <= end).filter(is_event).collect();

        let mut options = recipe.options.clone();
        (options.pauses, options.overrides.asks) = (false, false);
        options.overrides.rulings.retain(|ruled| ruled.line < happened.len());
        let mut command = Command::Advance(Advance::Until(end));
        // The whole advance may have ended an encounter that its first minutes would not.
        if happened.iter().any(|entry| entry.event == Event::EncounterEnded) {
            command = Command::Several(vec![Command::Encounter(false), command]);
        }
        let (moment, done) =
            self.moment_at(base)?.run(Recipe { command, options }, asked, library)?;
        let replayed = moment.snapshot.log.range(done.lines).map(|(_, entry)| entry);
        if !replayed.filter(is_event).eq(happened) {
            return Err(differs);
        }
        self.commit(moment);
        Ok(self.arrived())
    }
}
