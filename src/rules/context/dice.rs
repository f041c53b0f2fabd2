//! Rolling at the bedside. Every die in the program passes through here.

use super::CaseContext;
use crate::creature::Save;
use crate::dice::{Dice, Stream};
use crate::rules::{Answer, CheckRecord, CheckSpec, Event, Outcome, Question, Ruling, Source};
use crate::time::{Duration, Span};
use crate::words::Text;

impl<C> CaseContext<'_, C> {
    /// One die that leaves no line. A given result still uses up its draw, so later dice stay put.
    pub fn die(&mut self, sides: u32) -> u32 {
        let drawn = self.dice.die(sides);
        self.shared.overrides.loaded.take(sides).unwrap_or(drawn)
    }

    /// Dice for the roll that the next line records, which the GM may have ordered rerolled.
    pub(super) fn next_line_dice(&mut self) -> impl FnMut(u32) -> u32 {
        let mut again = match self.shared.ruling(self.creature.id, self.cause) {
            Some(Ruling::Reroll(seed)) => Some(Stream::new(seed)),
            _ => None,
        };
        move |sides| {
            let first = self.die(sides);
            again.as_mut().map_or(first, |stream| stream.die(sides))
        }
    }

    /// Rolls and logs. `what` is a noun: "days of rest".
    pub fn roll(&mut self, what: &'static str, dice: &Dice) -> i32 {
        let total = dice.roll(&mut self.next_line_dice());
        if !dice.is_flat() {
            self.log(|| Event::Rolled(Text::new_static(what), dice.clone(), total));
        }
        total
    }

    /// Rolls and logs a length of time. `what` is a noun: "incubation".
    pub fn time(&mut self, what: &'static str, span: &Span) -> Duration {
        if let Some(given) = self.pending.incubation.take() {
            return given;
        }
        let length = span.roll(&mut self.next_line_dice());
        if !span.is_exact() {
            self.log(|| Event::Timed(Text::new_static(what), span.clone(), length));
        }
        length
    }

    /// Rolls and logs a d20 check.
    pub fn check(&mut self, check: CheckSpec) -> Outcome {
        let (mut face, mut dropped) = check.mode.throw(|| self.die(20));
        let mut source = Source::Rolled;
        match check.total.map(Answer::Total).or_else(|| self.ask(&check)) {
            Some(Answer::Face(typed)) => (face, dropped) = (typed.into(), None),
            Some(Answer::Total(total)) => {
                (face, dropped, source) = (total - check.bonus, None, Source::Called)
            }
            Some(Answer::Roll) | None => {}
        }
        let ruling = self.shared.ruling(self.creature.id, self.cause);
        if let Some(Ruling::Reroll(seed)) = ruling {
            let mut again = Stream::new(seed);
            ((face, dropped), source) = (check.mode.throw(|| again.die(20)), Source::Rerolled);
        }
        let (outcome, source) = match (ruling, source) {
            (Some(Ruling::Pass), _) => (check.graded(None, check.dc), Source::Overruled),
            (Some(Ruling::Fail), _) => (check.graded(None, check.dc - 1), Source::Overruled),
            (_, Source::Called) => (check.graded(None, face + check.bonus), source),
            _ => (check.outcome(face), source),
        };
        self.log(|| {
            Event::Check(CheckRecord {
                kind: check.kind,
                why: Text::new_static(check.why),
                die: face,
                bonus: check.bonus,
                dc: check.dc,
                degree: outcome.degree,
                modifiers: check
                    .modifiers
                    .iter()
                    .map(|&(name, by)| (Text::new_static(name), by))
                    .collect(),
                by: check.by.and_then(|(name, _)| name),
                source,
                assumed: check.assumed,
                mode: check.mode,
                dropped,
            })
        });
        outcome
    }

    /// Rolls a Fort save against a spell, and says whether it passes.
    pub fn resists_spell(&mut self, dc: i32) -> bool {
        self.check(CheckSpec::save(self.creature, Save::Fort, &None, dc, "against the spell"))
            .passed()
    }

    /// The table's answer, for a roller who throws their own dice at something they know of.
    fn ask(&mut self, check: &CheckSpec) -> Option<Answer> {
        if !self.open {
            return None;
        }
        let roller = match &check.by {
            Some((name, rolls_own)) => name.as_ref().filter(|_| *rolls_own)?,
            None => self.creature.sheet.rolls_own().then(|| self.creature.name())?,
        };
        let (shared, patient) = (&mut *self.shared, self.creature.id);
        let roll = shared.next_roll(patient, self.cause);
        if shared.overhears {
            return shared
                .heard
                .iter()
                .find(|(asked, _)| *asked == roll)
                .map(|(_, answer)| *answer);
        }
        let answer = shared.overrides.answers.get(shared.heard.len()).copied();
        shared.heard.extend(answer.map(|answer| (roll, answer)));
        if answer.is_none() && shared.overrides.asks && shared.question.is_none() {
            let (at, roller) = (shared.now, roller.clone());
            let (disease, check) = (self.cause.clone(), Box::new(check.clone()));
            shared.question = Some(Question { at, roller, patient, disease, check });
        }
        answer
    }
}
