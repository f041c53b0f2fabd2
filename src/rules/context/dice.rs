//! Rolling at the bedside. Every die in the program passes through here.

use super::CaseContext;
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

    /// Rolls and logs. `what` is a noun: "strain die".
    pub fn roll(&mut self, what: &'static str, dice: &Dice) -> i32 {
        let total = dice.roll(&mut self.next_line_dice());
        if !dice.is_flat() {
            self.log(|| Event::Rolled(Text::new_static(what), dice.clone(), total));
        }
        total
    }

    /// Rolls and logs a length of time. `what` is a noun: "incubation".
    pub fn time(&mut self, what: &'static str, span: &Span) -> Duration {
        let length = span.roll(&mut self.next_line_dice());
        if !span.is_exact() {
            self.log(|| Event::Timed(Text::new_static(what), span.clone(), length));
        }
        length
    }

    /// Rolls and logs a d20 check.
    pub fn check(&mut self, test: CheckSpec) -> Outcome {
        let mut face = self.die(20) as i32;
        if test.worse_of_two {
            face = face.min(self.die(20) as i32);
        }
        let mut source = Source::Rolled;
        match test.total.map(Answer::Total).or_else(|| self.ask(&test)) {
            Some(Answer::Face(typed)) => face = typed.into(),
            Some(Answer::Total(total)) => (face, source) = (total - test.bonus, Source::Called),
            Some(Answer::Roll) | None => {}
        }
        let ruling = self.shared.ruling(self.creature.id, self.cause);
        if let Some(Ruling::Reroll(seed)) = ruling {
            let mut again = Stream::new(seed);
            let throws = (0..=u8::from(test.worse_of_two)).map(|_| again.die(20) as i32);
            (face, source) = (throws.min().unwrap_or(face), Source::Rerolled);
        }
        let by_margin = |margin| Outcome { passed: margin >= 0, margin, natural: None };
        let (outcome, source) = match (ruling, source) {
            (Some(Ruling::Pass), _) => (by_margin(0), Source::Overruled),
            (Some(Ruling::Fail), _) => (by_margin(-1), Source::Overruled),
            (_, Source::Called) => (by_margin(face + test.bonus - test.dc), source),
            _ => (test.outcome(face), source),
        };
        self.log(|| {
            Event::Check(CheckRecord {
                trial: test.trial,
                why: Text::new_static(test.why),
                die: face,
                bonus: test.bonus,
                dc: test.dc,
                passed: outcome.passed,
                modifiers: test
                    .modifiers
                    .iter()
                    .map(|&(name, by)| (Text::new_static(name), by))
                    .collect(),
                by: test.by.and_then(|(name, _)| name),
                source,
                assumed: test.assumed,
            })
        });
        outcome
    }

    /// The table's answer, for a roller who throws their own dice at something they know of.
    fn ask(&mut self, test: &CheckSpec) -> Option<Answer> {
        if !self.open {
            return None;
        }
        let roller = match &test.by {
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
            let (disease, test) = (self.cause.clone(), Box::new(test.clone()));
            shared.question = Some(Question { at, roller, patient, disease, test });
        }
        answer
    }
}
