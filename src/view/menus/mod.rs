//! What the GM could do now, each with what it is worth and the command that does it.

mod care;
mod casts;
mod compare;
mod gm;
mod measures;
mod orders;
mod scenes;
mod spells;

use std::fmt::Display;
use std::rc::Rc;

pub use care::{helps, treatments};
pub use compare::{Plan, Prospect, Ranking, Reach, plans};
pub use gm::{overrules, saves, secrets};
use itertools::Itertools;
pub use orders::orders;
pub use scenes::scenes;
pub use spells::spells;

use super::{Ink, Phrase, odds};
use crate::campaign::{Command, CreatureCommand, Patient, Prepared, State};
use crate::creature::{Creature, CreatureId, Field, Helper, Terms};
use crate::params::{Arg, Holds, Need, Param};
use crate::rules::{
    ActionKind, ActionRequest, ActionSpec, Attendant, Catalog, Offer, Tone, Verdict,
};

/// Of many targets, those whose cases are consulted.
const CONSULTED: usize = 24;

#[derive(Clone)]
pub struct Choice {
    pub label: String,
    /// Where the label shows the number that is typed.
    pub blank: Option<Blank>,
    pub note: Phrase,
    /// `None` where it would be refused or do nothing.
    pub tone: Option<Tone>,
    pub action: OnChoice,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Blank {
    /// The bytes of the label that stand in for the number.
    start: usize,
    end: usize,
    signed: bool,
}

impl Blank {
    pub fn fill(self, label: &str, number: i32) -> String {
        let (before, after) = (&label[..self.start], &label[self.end..]);
        if self.signed {
            format!("{before}{number:+}{after}")
        } else {
            format!("{before}{number}{after}")
        }
    }
}

#[derive(Clone)]
pub enum OnChoice {
    Run(Command),
    /// Takes a number typed along with the choice. Without one it is asked for, unless `optional`.
    Number {
        what: &'static str,
        optional: bool,
        make: Rc<dyn Fn(Option<i32>) -> Command>,
    },
    /// Too many particulars for a menu: the start of a command line to finish.
    Line(String),
}

impl Choice {
    fn new(label: impl Display, note: impl Display, action: OnChoice) -> Self {
        Self {
            label: label.to_string(),
            blank: None,
            note: Phrase::new(Ink::Faint, note),
            tone: Some(Tone::Neutral),
            action,
        }
    }

    fn judged(label: impl Display, verdict: Verdict, action: OnChoice) -> Self {
        let (tone, note) = match verdict {
            Verdict::Fits(offer) => (Some(offer.tone), offer_words(&offer)),
            Verdict::Unfit(why) => (None, Phrase::new(Ink::Faint, why)),
            Verdict::Unrelated => (None, Phrase::default()),
        };
        Self { label: label.to_string(), blank: None, note, tone, action }
    }

    /// Carries the label on with a blank for the number, and then `after`.
    fn number(self, after: impl Display) -> Self {
        self.with_blank(false, after)
    }

    /// Ends the label with a blank for a bonus.
    fn bonus(self) -> Self {
        self.with_blank(true, "")
    }

    fn with_blank(self, signed: bool, after: impl Display) -> Self {
        let (start, mark) = (self.label.len() + 1, if signed { "+N" } else { "N" });
        let blank = Some(Blank { start, end: start + mark.len(), signed });
        Self { label: format!("{} {mark}{after}", self.label), blank, ..self }
    }
}

/// "DC 12, 70%".
fn stakes(offer: &Offer) -> String {
    [offer.dc.map(|dc| format!("DC {dc}")), offer.chance.map(odds::chance)]
        .into_iter()
        .flatten()
        .join(", ")
}

fn offer_words(offer: &Offer) -> Phrase {
    let ink = match offer.tone {
        Tone::Helps => Ink::Good,
        Tone::Neutral => Ink::Plain,
        Tone::Harms => Ink::Warning,
        Tone::Kills => Ink::Bad,
    };
    Phrase::dotted([Phrase::new(Ink::Strong, stakes(offer)), Phrase::new(ink, &offer.does)])
}

/// What helps first, and what does nothing last.
fn by_worth(mut choices: Vec<Choice>) -> Vec<Choice> {
    choices.sort_by_key(|choice| (choice.tone.is_none(), choice.tone));
    choices
}

/// Those whom a menu is for.
pub struct Subject<'a> {
    state: &'a State,
    who: Rc<[CreatureId]>,
    /// The ill before the well.
    patients: Vec<&'a Patient>,
    /// The actions to offer.
    catalog: Catalog,
    /// What the casters who can act have prepared.
    prepared: Vec<(&'a Creature, &'static ActionSpec, &'a Prepared)>,
}

impl<'a> Subject<'a> {
    pub fn new(state: &'a State, who: &[CreatureId]) -> Self {
        let all = who.iter().filter_map(|&id| state.patient(id));
        let (ill, well) =
            (all.clone().filter(|p| !p.cases().is_empty()), all.filter(|p| p.cases().is_empty()));
        Self {
            state,
            who: who.into(),
            patients: ill.chain(well).take(CONSULTED).collect(),
            catalog: state.settings.offered(),
            prepared: state.prepared().collect(),
        }
    }

    fn terms(&self) -> &'static Terms {
        self.state.settings.game.rules().terms()
    }

    fn run(&self, deed: CreatureCommand) -> OnChoice {
        OnChoice::Run(Command::to(self.who.iter().copied(), deed))
    }

    fn with_number(
        &self,
        what: &'static str,
        make: impl Fn(i32) -> CreatureCommand + 'static,
    ) -> OnChoice {
        self.numbered(what, false, move |number| make(number.unwrap_or(0)))
    }

    fn numbered(
        &self,
        what: &'static str,
        optional: bool,
        make: impl Fn(Option<i32>) -> CreatureCommand + 'static,
    ) -> OnChoice {
        let who = self.who.clone();
        OnChoice::Number {
            what,
            optional,
            make: Rc::new(move |number| Command::to(who.iter().copied(), make(number))),
        }
    }

    /// Runs an action, having first taken the number or the rest of the line that it calls for.
    fn perform(&self, spec: &'static ActionSpec, by: Option<Helper>) -> OnChoice {
        let act = ActionRequest::from(spec).done_by(by);
        match spec.main_param() {
            Some(param) if matches!(param.holds, Holds::Number(..)) => self.asking(act, param),
            Some(param) => OnChoice::Line(format!(
                "{} . {} {}=",
                spec.id.kind().verb(),
                spec.id.word(),
                param.word
            )),
            None => self.run(CreatureCommand::Act(act)),
        }
    }

    fn asking(&self, act: ActionRequest, param: Param) -> OnChoice {
        let optional = param.need != Need::Required && !param.bare;
        self.numbered(param.about, optional, move |number| {
            CreatureCommand::Act(act.clone().with(param, number.map(Arg::Number)))
        })
    }

    fn verdict(&self, spec: &'static ActionSpec, by: Option<Helper>) -> Verdict {
        self.verdict_on(&ActionRequest::from(spec).done_by(by))
    }

    /// Whether any patient has anything to say of the action, given someone to do it.
    fn is_related(&self, spec: &'static ActionSpec) -> bool {
        self.verdict(spec, Some(Helper::Bonus(0))) != Verdict::Unrelated
    }

    /// The most telling verdict among the patients. A deadly one is never hidden behind a helpful one.
    fn verdict_on(&self, act: &ActionRequest) -> Verdict {
        let named = act.args.doer().and_then(|helper| self.state.attendant(helper));
        let verdicts = self.patients.iter().map(|patient| {
            let staff = self.state.staff(&patient.creature);
            let carer = if act.kind() == ActionKind::Spell { None } else { staff.carer.as_ref() };
            let act = ActionRequest { by: named.as_ref().or(carer).cloned(), ..act.clone() };
            patient.verdict(&act, &staff, self.state.now())
        });
        let rank = |verdict: &Verdict| match verdict {
            Verdict::Fits(offer) => u8::from(offer.tone != Tone::Kills),
            Verdict::Unfit(_) => 2,
            Verdict::Unrelated => 3,
        };
        verdicts.min_by_key(rank).unwrap_or(Verdict::Unrelated)
    }

    /// The `most` best by `skill` of those at hand: the watched, and anyone with a Heal skill.
    fn healers(&self, most: usize, skill: Field) -> Vec<Helper> {
        let at_hand = self
            .state
            .creatures()
            .filter(|c| (c.sheet.is_watched() || !c.sheet.assumes_heal()) && c.can_act());
        // Tending oneself is a last resort.
        let ranked =
            at_hand.map(|c| (self.who[..] == [c.id], -Attendant::of(c).skill(skill), c.id));
        ranked.k_smallest(most).map(|(.., id)| Helper::Member(id)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typed_number_fills_the_blank_and_no_name() {
        let choice = || Choice::new("agent N fever:", "", OnChoice::Run(Command::Undo));
        let filled = |choice: Choice| choice.blank.unwrap().fill(&choice.label, 3);
        assert_eq!(filled(choice().number(" days")), "agent N fever: 3 days");
        assert_eq!(filled(choice().bonus()), "agent N fever: +3");
    }
}
