//! The roster at a glance: groups, and a few words on each creature.

use std::cmp::Reverse;

use super::{Ink, Phrase};
use crate::campaign::{Case, Patient, State};
use crate::creature::{Body, Effect, Helper};
use crate::rules::Phase;
use crate::words::Text;

/// A group larger than this sorts by need, and starts folded.
pub const LARGE: usize = 8;
const MOST_PIPS: i32 = 6;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Group {
    pub name: Text,
    /// Places on the roster.
    pub members: Vec<usize>,
    pub ill: usize,
    pub dead: usize,
}

/// The groups in the order that they first appear, and then the NPCs who keep to themselves.
pub fn groups(state: &State) -> Vec<Group> {
    let (loners, shared): (Vec<_>, Vec<_>) = state.groups().iter().partition(|it| it.is_loner);
    let mut groups: Vec<_> = (shared.into_iter())
        .map(|it| Group { members: it.members.iter().copied().collect(), ..Group::new(&it.name) })
        .collect();
    let members: Vec<_> = loners.into_iter().flat_map(|it| &it.members).copied().collect();
    groups.extend((!members.is_empty()).then(|| Group { members, ..Group::new("On their own") }));
    for group in &mut groups {
        let patients = || group.members.iter().map(|&index| &state.roster[index]);
        group.ill = patients().filter(|patient| !patient.cases().is_empty()).count();
        group.dead = patients().filter(|patient| !patient.creature.is_alive()).count();
        if group.members.len() > LARGE {
            group.members.sort_by_cached_key(|&index| need(&state.roster[index]));
        }
    }
    groups
}

/// How far along its stages a case is, in hundredths.
pub(super) fn progress(case: &Case) -> u32 {
    u32::from(case.status().stage) * 100 / u32::from(*case.disease.rules.stages().end()).max(1)
}

/// Lowest first: the furthest gone and soonest due, then the well, then the dead.
fn need(patient: &Patient) -> impl Ord + use<> {
    let cases = patient.cases().iter();
    (
        !patient.creature.is_alive(),
        Reverse(cases.clone().map(progress).max()),
        cases.filter_map(Case::next_due).min(),
    )
}

impl Group {
    fn new(name: &str) -> Self {
        Self { name: name.into(), members: Vec::new(), ill: 0, dead: 0 }
    }

    /// "3 ill, 1 dead".
    pub fn toll(&self) -> Phrase {
        let count =
            |n: usize, what, ink| (n > 0).then(|| Phrase::new(ink, format_args!("{n} {what}")));
        let counts = [count(self.ill, "ill", Ink::Warning), count(self.dead, "dead", Ink::Bad)];
        Phrase::joined(counts.into_iter().flatten(), ", ")
    }
}

/// The hit points whose loss kills. While some cases are active, all disease damage counts.
fn vital_hp(patient: &Patient) -> i32 {
    let counts_all = |case: &Case| {
        case.disease.rules.ruleset().info().kills_by_sickness
            && case.status().phase == Phase::Active
    };
    let creature = &patient.creature;
    if patient.cases().iter().any(counts_all) { creature.hp_in_full() } else { creature.hp() }
}

pub fn hit_points(patient: &Patient) -> Phrase {
    let creature = &patient.creature;
    let (hp, most) = (vital_hp(patient), creature.max_hp());
    match creature.is_alive() {
        true => Phrase::new(
            if hp * 2 < most { Ink::Bad } else { Ink::Plain },
            format_args!("{hp}/{most}"),
        ),
        false => Phrase::new(Ink::Bad, "dead"),
    }
}

pub fn pips(have: i32, of: i32) -> String {
    match of {
        1..=MOST_PIPS => (0..of).map(|pip| if pip < have { '●' } else { '○' }).collect(),
        _ => format!("{have}/{of}"),
    }
}

/// How badly, and of what: the most telling part first, since a narrow roster cuts the rest.
pub fn status(state: &State, patient: &Patient) -> Phrase {
    let creature = &patient.creature;
    if let Some(corpse) = &creature.corpse {
        return match (&corpse.rises, corpse.contagious) {
            (Some(_), _) => Phrase::new(Ink::Warning, "will rise"),
            (_, true) => Phrase::new(Ink::Warning, "infectious"),
            _ if corpse.body == Body::Intact => Phrase::default(),
            _ => Phrase::new(Ink::Faint, &corpse.body),
        };
    }
    let orders = &creature.orders;
    let marks = [
        (creature.is_resting(), "bed"),
        (orders.carer.is_some() || orders.given().any(|(_, args)| args.doer().is_some()), "care"),
        (orders.isolated, "apart"),
        (patient.coating.is_some(), "coated"),
    ];
    let marks =
        marks.into_iter().filter(|(on, _)| *on).map(|(_, mark)| Phrase::new(Ink::Faint, mark));
    let marks = super::casts::left(patient).into_iter().chain(marks);
    let Some(worst) = patient.cases().iter().min_by_key(|case| Reverse(progress(case))) else {
        // Only the watched are worth a search of the roster.
        let tending = creature.sheet.is_watched().then(|| {
            state.creatures().find(|other| other.orders.carer == Some(Helper::Member(creature.id)))
        });
        let tending = tending
            .flatten()
            .map(|other| Phrase::new(Ink::Faint, format_args!("tends {}", other.name())));
        let conditions =
            creature.conditions().into_iter().map(|it| Phrase::new(Ink::Warning, Effect::from(it)));
        return Phrase::joined(conditions.chain(marks).chain(tending), " ");
    };
    let standing = worst.status();
    let stage = match i32::from(*worst.disease.rules.stages().end()) {
        last @ ..=MOST_PIPS => pips(standing.stage.into(), last),
        _ => format!("st.{}", standing.stage),
    };
    let ink = match standing.phase {
        _ if !worst.info.knowledge.is_open() => Ink::Secret,
        Phase::Transformed => Ink::Bad,
        _ => Ink::Warning,
    };
    let more = match patient.cases().len() {
        1 => String::new(),
        cases => format!("+{} ", cases - 1),
    };
    let name = match worst.info.knowledge.is_open() {
        true => Phrase::new(ink, format_args!("{stage} {more}{}", worst.disease.name)),
        false => Phrase::new(ink, format_args!("{stage} {more}({})", worst.disease.name)),
    };
    Phrase::joined([name].into_iter().chain(marks), " ")
}
