//! Random commands, with the engine's invariants checked after each.
//!
//! `PLAGUEBOOK_SOAK=1 cargo test --test engine` runs 100,000 of them, and more of every other story.

use std::collections::BTreeSet;

use itertools::Itertools;
use plaguebook::campaign::parse::VERBS;
use plaguebook::campaign::{Done, Patient, Snapshot, State};
use plaguebook::creature::{Ability, Helper, Until};
use plaguebook::view::digest::Digest;
use plaguebook::view::log::Line;
use rayon::prelude::*;

use crate::story::{Story, soaking};
use crate::support::assert_same;

const LENGTH: u64 = 100;

#[test]
fn random_commands_break_no_invariant_and_a_refused_one_changes_nothing() {
    let commands = if soaking() { 100_000 } else { 5_000 };
    let taken: BTreeSet<_> = (0..commands / LENGTH).into_par_iter().flat_map_iter(play).collect();
    for verb in VERBS {
        assert!(taken.contains(verb.name()), "`{}` never went through", verb.name());
    }
}

/// Returns the verbs that went through.
fn play(seed: u64) -> BTreeSet<String> {
    let mut story = Story::told(seed, 0);
    let mut taken = BTreeSet::new();
    for _ in 0..LENGTH {
        let (line, before) = (story.invent(), story.table.campaign.snapshot().clone());
        let done = story.enter(&line);
        let now = story.table.campaign.snapshot();
        let Ok(done) = done else {
            assert_same(now, &before);
            continue;
        };
        taken.extend(line.split(' ').next().map(String::from));
        check_log(now, &done);
        now.state.roster.iter().for_each(|patient| check_patient(&now.state, patient));

        // A command that does nothing finds nothing left to catch up with.
        let mut idle = story.table.clone();
        if idle.attempt("heal all 0", Default::default()).is_ok() {
            for (after, before) in idle.campaign.state().roster.iter().zip(&now.state.roster) {
                assert_eq!(after.creature, before.creature);
                for (after, before) in after.cases().iter().zip(before.cases()) {
                    assert!(
                        before.held.is_some() || after == before,
                        "{:?}\n{:?}",
                        after.illness,
                        before.illness
                    );
                }
            }
        }
    }
    taken
}

fn check_log(snapshot: &Snapshot, done: &Done) {
    let lines = snapshot.log.range(done.lines.clone());
    let timely = lines.clone().filter(|(_, entry)| !snapshot.state.settings.is_late(entry));
    let times = timely.map(|(_, entry)| entry.at).chain([snapshot.state.now()]);
    assert!([done.before.now()].into_iter().chain(times).is_sorted(), "the log runs backward");
    for (_, entry) in lines.take(100) {
        assert!(!Line::of(snapshot, entry).what.is_empty(), "{entry:?} has no words");
    }
    let digest = Digest::of(snapshot, done);
    assert!(digest.tell.iter().chain(&digest.secret).all(|line| !line.is_empty()));
}

pub fn check_patient(state: &State, patient: &Patient) {
    let (creature, cases) = (&patient.creature, patient.cases());
    let require = |holds: bool, what: &str| assert!(holds, "{what}: {creature:?}");
    require(patient.next_due().is_none_or(|due| due > state.now()), "a timer is overdue");
    require(creature.hp() <= creature.max_hp(), "hit points are over the maximum");
    require(!creature.is_alive() || creature.natural(Ability::Con) != Some(0), "alive at Con 0");
    require(creature.harm.iter().all(|loss| loss.points > 0), "harm of no points");
    require(cases.iter().map(|case| case.disease.id()).all_unique(), "two cases of one disease");
    require(state.tended_by(creature.id).count() <= 6, "a carer has too many patients");
    if let Some(Helper::Member(carer)) = creature.orders.carer {
        require(creature.is_alive() && state.patient(carer).is_some(), "a stray carer");
    }
    for active in &creature.active_effects {
        let has_case = cases.iter().any(|case| *case.disease.cause() == active.cause);
        let needs_case = matches!(active.until, Until::Stage | Until::Cure);
        require(has_case || !needs_case, "an effect outlasts its case");
    }
    for case in cases {
        let report = case.report(creature, &state.staff(creature), state.now());
        require(case.status().stage <= *case.disease.rules.stages().end(), "no such stage");
        require(case.status().stage <= case.info.worst, "a stage worse than the worst");
        require(report.at < report.track.len(), "a case is off its track");
        require(report.next.is_none_or(|next| next.at >= state.now()), "the next event is past");
    }
}
