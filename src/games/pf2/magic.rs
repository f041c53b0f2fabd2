//! Spells, and counteracting.

use super::{COUNTERACT, condition};
use crate::creature::{Body, Creature, Revival};
use crate::dice::Degree;
use crate::params::{Holds, Param};
use crate::rules::{
    ActionRequest, ActionSpec, Attendant, CheckKind, CheckSpec, Revive, Verdict, WholePatient,
};
use crate::{actions, text};

const HIGHEST_RANK: i32 = 10;

/// Picks the case for something that reaches only one.
pub const AGAINST: Param = Param::new("against", "disease, if there are several", Holds::Disease);
const MODIFIER: Param = Param::BONUS.about("counteract modifier");

const fn rank_from(least: i32) -> Param {
    Param::new("rank", "rank", Holds::Number(least, HIGHEST_RANK)).usual()
}

/// A spell of this rank, which a caster first has at twice that level less one.
const fn spell(word: &'static str, rank: i32) -> ActionSpec {
    ActionSpec::spell(word, 2 * rank - 1)
}

const NOT_FOR_DISEASE: &str = "cannot counteract or suppress a disease";

actions! {
    pub enum Spell {
        CleanseAffliction = spell("cleanse-affliction", 2)
            .also(&["cleanse", "remove-curse"])
            .takes(&[rank_from(2), MODIFIER, AGAINST])
            .needs(COUNTERACT)
            .once()
            .suggested(),
        RemoveDisease = spell("remove-disease", 3)
            .takes(&[rank_from(3), MODIFIER, AGAINST])
            .needs(COUNTERACT)
            .once(),
        SoundBody = spell("sound-body", 2).idle(NOT_FOR_DISEASE),
        SureFooting = spell("sure-footing", 2).idle(NOT_FOR_DISEASE),
        ClearMind = spell("clear-mind", 2).idle(NOT_FOR_DISEASE),
        Resurrect = spell("resurrect", 5).takes(&[rank_from(5)]),
    }
}

/// Half a level, rounded up.
pub fn rank_of(level: i32) -> i32 {
    (level + 1).max(0) / 2
}

/// The rank given, or else the caster's highest.
pub fn rank(act: &ActionRequest) -> i32 {
    let highest = || rank_of(act.caster_level().max(act.spec.least_level)).min(HIGHEST_RANK);
    act.args.number(rank_from(1)).unwrap_or_else(highest)
}

/// The modifier of a full caster with +4 in the spellcasting attribute.
fn usual_modifier(level: i32) -> i32 {
    let proficiency = match level {
        19.. => 8,
        15.. => 6,
        7.. => 4,
        _ => 2,
    };
    level + proficiency + 4
}

/// An attempt to end an affliction by magic.
#[derive(Debug, Clone)]
pub struct Counteract {
    pub rank: i32,
    pub check: CheckSpec,
}

impl Counteract {
    const KIND: CheckKind = CheckKind::other("Counteract");

    pub fn spell(act: &ActionRequest, patient: &Creature, dc: i32) -> Self {
        let caster = act.by.clone().unwrap_or_else(|| Attendant::bare(patient.game, 0));
        let (rank, own) = (rank(act), caster.creature());
        let burden = own.map_or(0, condition::on_the_mind);
        let on_sheet = own.and_then(|it| Some(it.sheet.number(COUNTERACT)? + burden));
        let given = act.args.number(MODIFIER).or(on_sheet);
        let usual = usual_modifier(act.caster_level().max(2 * rank - 1)) + burden;
        let check = caster.check(Self::KIND, given.unwrap_or(usual), dc, "");
        Self { rank, check: check.assumed(given.is_none()) }
    }

    pub fn panacea(patient: &Creature, dc: i32) -> Self {
        Self { rank: 7, check: Attendant::bare(patient.game, 0).check(Self::KIND, 20, dc, "") }
    }

    /// Whether this degree ends an affliction of that rank.
    pub fn ends(&self, degree: Degree, rank: i32) -> bool {
        match degree {
            Degree::CriticalSuccess => rank <= self.rank + 3,
            Degree::Success => rank <= self.rank + 1,
            Degree::Failure => rank < self.rank,
            Degree::CriticalFailure => false,
        }
    }

    pub fn chance(&self, rank: i32) -> f64 {
        self.check.chance_of(|outcome| self.ends(outcome.degree, rank))
    }
}

pub(super) fn judge(spell: Spell, act: &ActionRequest, creature: &Creature) -> Verdict {
    match (spell, creature.corpse.as_deref()) {
        (Spell::Resurrect, None) => Verdict::unfit("is for the dead"),
        (_, None) => Verdict::Unrelated,
        (Spell::Resurrect, Some(corpse)) => match corpse.revival {
            _ if matches!(corpse.body, Body::Risen(_)) => Verdict::unfit(text!(
                "fails: the body has {}, and must be destroyed first",
                corpse.body
            )),
            Revival::Possible => Verdict::helps("revives"),
            Revival::Rank(least) if rank(act) >= least => Verdict::helps("revives"),
            bar => Verdict::unfit(text!("fails: the victim {bar}")),
        },
        (_, Some(_)) => Verdict::unfit("does nothing for the dead"),
    }
}

pub(super) fn cast(spell: Spell, patient: &mut dyn WholePatient) {
    if spell == Spell::Resurrect {
        patient.revive(Revive::Barely);
    }
}
