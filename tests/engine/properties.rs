//! What must be true of any campaign, however it came about.

use itertools::Itertools;
use plaguebook::campaign::{Campaign, RunOptions, Snapshot};
use plaguebook::forecast::{Sampling, Scenario};
use plaguebook::store::format::{decode, encode};
use plaguebook::time::Duration;

use crate::story::{Story, stories};
use crate::support::assert_same;

#[test]
fn the_way_that_time_is_cut_up_never_matters() {
    for mut story in stories(120) {
        story.enter("encounter end").unwrap();
        let mut whole = story.table.clone();
        let cuts = (0..12).map(|_| story.fill("Ns|Nr|Nm|Nh|Nh|SMALLd")).collect_vec();
        let total = cuts.iter().fold(Duration::ZERO, |sum, cut| sum + cut.parse().unwrap());
        whole.run(&format!("advance {total}"), "");
        for cut in cuts {
            story.enter(&format!("advance {cut}")).unwrap();
        }
        assert_same(story.table.campaign.snapshot(), whole.campaign.snapshot());
    }
}

#[test]
fn pausing_and_going_on_is_one_advance() {
    let mut pauses = 0;
    for mut story in stories(40) {
        story.enter("encounter end").unwrap();
        let mut whole = story.table.clone();
        let target = whole.run("advance 2w", "").campaign.state().now();
        loop {
            let line = format!("advance {}", target - story.table.campaign.state().now());
            let done =
                story.table.attempt(&line, RunOptions { pauses: true, ..RunOptions::default() });
            let Some(pause) = done.unwrap().pause else { break };
            assert_eq!(pause.target, target);
            pauses += 1;
        }
        assert_same(story.table.campaign.snapshot(), whole.campaign.snapshot());
    }
    assert!(pauses > 20, "{pauses}");
}

#[test]
fn saving_and_loading_changes_nothing_now_or_later() {
    for mut story in stories(80) {
        let saved = encode(story.table.campaign.snapshot()).unwrap();
        let mut reopened = story.table.clone();
        reopened.campaign = decode(saved.as_bytes()).unwrap().into();
        assert_same(story.table.campaign.snapshot(), reopened.campaign.snapshot());

        // History is not saved, so both go on from a clean one.
        story.table.campaign = Campaign::from(story.table.campaign.snapshot().clone());
        for line in (0..10).map(|_| story.invent()).chain(["advance 1w".into()]).collect_vec() {
            let again = reopened.attempt(&line, RunOptions::default());
            assert_eq!(story.enter(&line).err(), again.err());
        }
        assert_same(story.table.campaign.snapshot(), reopened.campaign.snapshot());
    }
}

#[test]
fn undo_and_redo_restore_exactly_250_deep() {
    for seed in 0..3 {
        let mut story = Story::told(seed, 0);
        let mut past: Vec<Snapshot> = vec![story.table.campaign.snapshot().clone()];
        while past.len() <= 250 {
            let line = story.invent();
            if !matches!(line.trim(), "undo" | "redo") && story.enter(&line).is_ok() {
                past.push(story.table.campaign.snapshot().clone());
            }
        }
        for earlier in past.iter().rev().skip(1) {
            assert_same(story.table.run("undo", "").campaign.snapshot(), earlier);
        }
        for later in &past[1..] {
            assert_same(story.table.run("redo", "").campaign.snapshot(), later);
        }
    }
}

#[test]
fn an_action_undone_and_repeated_rolls_the_same_dice() {
    for mut story in stories(40) {
        story.enter("advance 9d").unwrap();
        let first = story.table.campaign.snapshot().clone();
        assert_same(story.table.run("undo", "").run("advance 9d", "").campaign.snapshot(), &first);
    }
}

#[test]
fn what_is_done_to_one_patient_never_moves_anothers_dice() {
    for mut story in stories(40) {
        for line in ["contagion off", "encounter end", "care all off", "course all off"] {
            story.enter(line).ok();
        }
        // Patients who share a caster's casts do depend on each other.
        for spell in story.table.campaign.state().settings.catalog().preparable() {
            story.enter(&format!("assign all {} all off", spell.id.word())).ok();
        }
        let Some(treated) = story.someone().map(|patient| patient.creature) else { continue };
        let mut left_alone = story.table.clone();
        for form in ["infect X DISEASE", "save X", "rest X", "cast X SPELL"] {
            let line = story.fill(form).replacen('X', &format!("\"{}\"", treated.name()), 1);
            story.enter(&line).ok();
        }
        story.enter("advance 2w").unwrap();
        let roster = &left_alone.run("advance 2w", "").campaign.state().roster;
        for patient in roster.iter().filter(|patient| patient.creature.id != treated.id) {
            assert_eq!(Some(&**patient), story.table.campaign.state().patient(patient.creature.id));
        }
    }
}

#[test]
fn a_forecast_is_the_same_on_any_number_of_threads_and_leaves_the_campaigns_dice_alone() {
    let pool = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let (pools, sampling) = ([pool(1), pool(5)], Sampling { seed: 7, days: 20 });
    let mut forecasts = 0;
    for mut story in stories(12) {
        let mut unread = story.table.clone();
        let state = story.table.campaign.state();
        for patient in state.roster.iter().take(2) {
            for case in patient.cases().iter().take(2) {
                let scenario = Scenario::running(state, patient, case.disease.id());
                let [one, five] =
                    pools.each_ref().map(|pool| pool.install(|| scenario.tally(sampling, 0..600)));
                assert_eq!(one, five);
                forecasts += 1;
            }
        }
        story.enter("advance 1w").unwrap();
        assert_same(
            story.table.campaign.snapshot(),
            unread.run("advance 1w", "").campaign.snapshot(),
        );
    }
    assert!(forecasts >= 6, "{forecasts}");
}
