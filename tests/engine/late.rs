//! A forgotten bite, entered with `ago=`.

use itertools::Itertools;
use plaguebook::campaign::RunOptions;
use plaguebook::creature::Ability;

use plaguebook::library::Library;
use plaguebook::rules::Event;
use plaguebook::time::{Duration, Instant};
use plaguebook::view::digest::Digest;
use plaguebook::view::log::Line;

use crate::secrecy::seen;
use crate::soak::check_patient;
use crate::story::stories;
use crate::support::{FIGHTER, Table};

fn table(seed: u64) -> Table {
    let mut table = Table::new(seed);
    table.run(&format!("add Pat {FIGHTER}"), "").run("contagion off", "");
    table
}

/// What the rules did to Pat, and when.
fn story(table: &Table) -> Vec<(Instant, Event)> {
    let lines = table.campaign.log().iter().map(|(_, entry)| entry);
    let is_aside = |event: &Event| matches!(event, Event::Clerical(_) | Event::Remark(_));
    let own = lines.filter(|it| it.who == Some(table.pat().id) && !is_aside(&it.event));
    own.map(|entry| (entry.at, entry.event.clone())).collect()
}

#[test]
fn a_late_case_is_the_case_that_would_have_run_under_every_disease() {
    for (disease, seed) in Library::builtin().diseases().zip(1..) {
        let (id, verb) = (disease.id(), ["infect", "infect", "expose"][seed as usize % 3]);
        let mut live = Table::new(seed);
        live.run(&format!("prefer {}", disease.rules.ruleset()), "").run("contagion off", "");
        let mut late = live.run("add Pat level=5 hp=42 fort=6 con=14", "").clone();
        live.run(&format!("{verb} Pat {id}"), "").run("advance 3d", "");
        late.run("advance 3d", "");
        if seed % 2 == 0 && live.pat().is_alive() {
            live.run("rest Pat", "");
            late.run("rest Pat", "");
        }
        live.run("advance 2d", "");
        late.run("advance 2d", "").run(&format!("{verb} Pat {id} ago=5d"), "");
        for _ in 0..2 {
            assert_eq!(story(&late), story(&live), "{id}");
            assert_eq!(late.pat(), live.pat(), "{id}");
            assert_eq!(late.patient("Pat").cases(), live.patient("Pat").cases(), "{id}");
            live.run("advance 4d", "");
            late.run("advance 4d", "");
        }
    }
}

#[test]
fn its_lines_are_dated_and_marked_and_the_digest_says_how_things_stand() {
    let mut table = table(1);
    table.run("advance 5d", "");
    // The shakes: 1d8 Dex after a day. A day later a point heals, and a second save fails.
    let mut options = RunOptions::default();
    options.overrides.loaded = "d20=1,1 d8=4,2".parse().unwrap();
    let done = table.attempt("expose Pat srd/shakes ago=2d1h", options).unwrap();
    assert_eq!((table.elapsed(), table.score(Ability::Dex)), (Duration::days(5), 12 - 4 + 1 - 2));
    let digest = Digest::of(table.campaign.snapshot(), &done);
    assert!(digest.tell.iter().join(" ").contains("Dex 12→7"), "{digest:?}");
    assert!(digest.secret.iter().join(" ").contains("catches"), "{digest:?}");

    let snapshot = table.run("note afterwards", "").campaign.snapshot();
    let lines = snapshot.log.iter().map(|(_, entry)| Line::of(snapshot, entry));
    let marks = lines.map(|line| (line.when, line.what.to_string().ends_with("(entered late)")));
    let marks = marks.dedup().map(|(when, late)| format!("{when} {late}")).join(", ");
    let expected = "Day 1 08:00 false, Day 6 08:00 false, Day 4 07:00 true, Day 5 07:00 true, \
                    Day 6 07:00 true, Day 6 08:00 false";
    assert_eq!(marks, expected);
}

#[test]
fn nobody_elses_past_runs_again_nor_the_rest_of_the_patients() {
    let mut table = table(2);
    table.run("contagion on", "").run("add Bo hp=50", "").run("infect Bo srd/red-ache", "");
    table.run("infect Pat staged/shakes", "").run("advance 2d", "").run("damage Pat 9", "");
    let before = table.clone();
    table.run("infect Pat onset/common-cold ago=2d incubation=1d", "");
    assert_eq!(table.patient("Bo"), before.patient("Bo"));
    assert_eq!(table.case(), before.case());
    assert_eq!(table.pat().wounds(), before.pat().wounds());
    assert_eq!(table.patient("Pat").cases().len(), 2);
    assert!(table.campaign.state().settings.encounter);
}

#[test]
fn a_passed_save_leaves_the_patient_as_they_were() {
    let mut table = table(1);
    table.run("damage Pat 9", "").run("harm Pat con 3", "").run("harm Pat str-drain 2", "");
    let before = table.pat().clone();
    assert_eq!(*table.run("expose Pat srd/shakes ago=9d", "d20=20").pat(), before);
    table.run("flip", "");
    assert!(table.events().iter().any(|event| matches!(event, Event::Infected(_))));
}

#[test]
fn old_harm_and_new_can_kill_together() {
    let mut table = table(1);
    table.run("harm Pat con 11", "").run("infect Pat srd/slimy-doom ago=1d1h", "d4=3 d20=20");
    assert_eq!(table.died_after(), Some(Duration::ZERO));
    assert_eq!(table.corpse().cause.as_ref().unwrap().0, "srd/slimy-doom");
}

#[test]
fn it_may_have_happened_before_the_campaign_began() {
    let mut table = table(1);
    table.run("calendar gregorian date=\"1 January 1\"", "");
    table.run("infect Pat srd/shakes ago=1d incubation=3d", "");
    assert_eq!(table.next().1, Duration::days(2));
    let snapshot = table.campaign.snapshot();
    let (_, last) = snapshot.log.iter().next_back().unwrap();
    assert_eq!(Line::of(snapshot, last).when, "31 December 0 08:00");
}

#[test]
fn it_cannot_overlap_a_bout_of_the_same_disease() {
    let mut table = table(1);
    table.run("advance 3d", "").run("infect Pat srd/shakes", "").run("hide Pat", "");
    assert!(table.refused("infect Pat srd/shakes ago=2d").contains("hidden case of it"));
    table.run("end Pat", "");
    assert!(table.refused("infect Pat srd/shakes ago=2d").contains("has had it since"));
}

#[test]
fn the_players_learn_only_what_they_would_have_felt() {
    let (mut well, mut ill) = (table(3), table(3));
    ill.run("infect Pat srd/red-ache", "").run("hide Pat", "");
    for table in [&mut well, &mut ill] {
        table.run("advance 3d", "");
    }
    ill.run("infect Pat srd/devil-chills ago=2d incubation=30d", "");
    assert_eq!(seen(ill.campaign.snapshot()), seen(well.campaign.snapshot()));
    for table in [&mut well, &mut ill] {
        table.run("infect Pat srd/shakes ago=1d2h", "");
    }
    assert!(seen(ill.campaign.snapshot()).contains("(entered late)"));
    assert_eq!(seen(ill.campaign.snapshot()), seen(well.campaign.snapshot()));
}

#[test]
fn a_late_case_fits_into_any_story() {
    let mut entered = 0;
    for mut story in stories(12) {
        for _ in 0..6 {
            let line = story.fill("infect all INFECTION ago=SMALLd|ago=Nh|ago=SMALLr");
            entered += u32::from(story.enter(&line).is_ok());
            let state = story.table.campaign.state();
            state.roster.iter().for_each(|patient| check_patient(state, patient));
        }
    }
    assert!(entered >= 24, "only {entered} went through");
}

#[test]
fn drained_takes_its_hit_points_once_from_one_who_is_already_wounded() {
    let mut hurt = Table::with("pf2", "level=5 hp=80 fort=6");
    let mut whole = hurt.clone();
    hurt.run("damage Pat 7", "");
    for table in [&mut hurt, &mut whole] {
        table.run("infect Pat abyssal-plague stage=1 ago=1h", "");
    }
    // Stage 1 is drained 1, which takes a hit point a level.
    assert_eq!((whole.pat().hp(), hurt.pat().hp()), (75, 68));
}
