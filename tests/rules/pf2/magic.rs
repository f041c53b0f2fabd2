//! Counteracting, and curses.

use plaguebook::creature::Body;
use plaguebook::rules::Ending;
use plaguebook::time::Duration;

use super::{at_noon, bonus, conditions, hp, stricken};

#[test]
fn cleanse_affliction_drops_one_stage_once_and_deals_no_damage() {
    let mut table = stricken("sewer haze", 3, "");
    let cleanse = "cast Pat cleanse-affliction rank=2";
    assert_eq!(conditions(table.run(cleanse, "")), "drained 3, stupefied 2");
    assert_eq!(table.run(cleanse, "").stage(), Some(2));
    let mut table = stricken("zombie rot", 3, "d6=4");
    table.run("advance 3h", "").run(cleanse, "");
    assert_eq!((table.stage(), hp(&table).0, table.next().1), (Some(2), 56, Duration::HOUR * 31));
}

#[test]
fn the_degree_and_the_ranks_decide_a_counteract_check() {
    // Sewer haze is rank 4, at DC 23.
    for (rank, face, cures) in
        [(3, 10, false), (3, 11, true), (4, 10, false), (5, 10, true), (5, 1, false)]
    {
        let mut table = stricken("sewer haze", 3, "");
        table.run(
            &format!("cast Pat cleanse-affliction rank={rank} bonus=12"),
            &format!("d20={face}"),
        );
        assert_eq!(table.stage(), (!cures).then_some(2), "rank {rank}, die {face}");
    }
    // Brain worms are rank 6, at DC 28.
    for (face, cures) in [(19, false), (20, true)] {
        let mut table = stricken("brain worms", 2, "");
        table.run("cast Pat remove-disease bonus=12", &format!("d20={face}"));
        assert_eq!(table.stage(), (!cures).then_some(2));
    }
}

#[test]
fn a_caster_brings_a_rank_and_a_modifier() {
    let mut table = stricken("sewer haze", 1, "");
    table
        .run("add Doc level=9 counteract=17", "")
        .run("cast Pat cleanse-affliction by=Doc", "d20=2");
    assert_eq!((bonus(&table), table.ending()), (17, Some(Ending::Cured)));
}

#[test]
fn one_casting_reaches_one_disease() {
    let mut table = stricken("tetanus", 2, "");
    table.run("infect Pat bog rot stage=2", "");
    table.run("cast Pat cleanse-affliction against=bog-rot", "");
    let stages = table.patient("Pat").cases().iter().map(|case| case.status().stage);
    assert_eq!(stages.collect::<Vec<_>>(), [2, 1]);
}

#[test]
fn a_curse_holds_the_case_and_its_damage_until_it_is_counteracted() {
    let mut table = stricken("mummy rot", 2, "d6=1,1,1,1");
    assert_eq!(table.run("save Pat", "d20=20").stage(), Some(1));
    table.run("cast Pat cleanse-affliction rank=3 bonus=30", "").run("heal Pat 9", "");
    assert_eq!((table.stage(), hp(&table).0), (Some(1), 56));
    table.run("cast Pat cleanse-affliction rank=4 bonus=12", "d20=10").run("heal Pat 9", "");
    assert_eq!((table.stage(), hp(&table).0), (Some(1), 60));
    assert_eq!(table.run("advance 1m", "d20=12").ending(), Some(Ending::Recovered));
}

#[test]
fn a_cursed_patient_who_cannot_fail_saves_daily() {
    let mut table = at_noon("fort=31");
    assert_eq!(table.run("infect Pat mummy rot", "").run("advance 3d", "").checks().len(), 3);
}

#[test]
fn a_panacea_tries_every_curse_and_disease() {
    let mut table = stricken("mummy rot", 1, "");
    table.run("infect Pat tetanus", "").run("treat Pat panacea", "d20=2,2,2");
    assert_eq!((table.stage(), bonus(&table)), (None, 20));
}

#[test]
fn dust_needs_a_higher_rank_of_resurrect() {
    let mut table = at_noon("hp=2");
    table.run("infect Pat mummy rot stage=2", "d6=1,1,1,1");
    assert_eq!(table.corpse().body, Body::Turned("dust".into()));
    assert!(table.refused("cast Pat resurrect rank=6").contains("rank 7"));
    assert!(table.run("cast Pat resurrect rank=7", "").pat().is_alive());
}
