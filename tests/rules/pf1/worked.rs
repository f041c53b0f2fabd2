//! Whole cases, worked out on paper.

use plaguebook::creature::Ability::{Cha, Con, Dex, Str};
use plaguebook::creature::{Condition, Save};
use plaguebook::rules::Ending;
use plaguebook::time::Duration;

use super::{last_check, struck_by, table};

#[test]
fn the_onset_brings_a_save_and_nothing_heals_before_the_cure() {
    let mut table = table();
    table.run("expose Pat filth-fever", "d20=6 d3=2");
    assert_eq!(table.next(), ("saves", Duration::days(2)));
    table.run("advance 2d", "d20=4 d3=3,1");
    assert_eq!((table.pat().modifier(Dex), table.pat().modifier(Con)), (0, 2));
    assert_eq!((table.score(Dex), table.pat().hp()), (12, 40));
    table.run("advance 2d", "d20=7,7");
    assert_eq!(table.ending(), Some(Ending::Recovered));
    assert_eq!((table.lost(Dex), table.lost(Con)), ((3, 0), (1, 0)));
    table.run("advance 1d", "");
    assert_eq!((table.lost(Dex), table.lost(Con)), ((2, 0), (0, 0)));
}

#[test]
fn damage_is_measured_against_the_drained_score() {
    let mut table = table();
    table.run("infect Pat slimy-doom", "").run("advance 1d", "d20=2,9 d4=3");
    assert_eq!(last_check(&table), (14, 14));
    assert_eq!((table.pat().save(Save::Fort), table.pat().hp()), (4, 35));
    table.run("advance 1d", "d20=9,5 d4=4");
    assert_eq!(last_check(&table), (9, 14));
    assert_eq!((table.score(Con), table.lost(Con)), (13, (6, 1)));
    assert_eq!((table.pat().save(Save::Fort), table.pat().hp()), (1, 20));
    assert!(table.run("harm Pat con 6", "").pat().is_alive());
    assert!(!table.run("harm Pat con 1", "").pat().is_alive());
}

#[test]
fn damage_at_the_score_knocks_out_and_a_penalty_does_not() {
    let mut table = struck_by("red-ache", "d6=6");
    table.run("advance 1d", "d20=2 d6=6");
    assert_eq!(table.conditions(), [Condition::UNCONSCIOUS]);
    assert_eq!(table.next(), ("saves", Duration::days(2)));
    table.run("cast Pat lesser-restoration", "d4=1");
    assert_eq!((table.lost(Str), table.pat().shift(Str)), ((11, 0), -5));
    table.run("condition Pat fatigued", "");
    assert_eq!(table.pat().shift(Str), -6);
    assert!(table.pat().can_act());
}

#[test]
fn leprosy_is_caught_at_one_dc_and_fought_at_another() {
    let mut table = table();
    assert_eq!(table.run("expose Pat leprosy", "d20=7").stage(), None);
    table.run("expose Pat leprosy", "d20=6 d4=2,3").run("advance 35d", "d20=14 d2=2");
    assert_eq!((last_check(&table), table.lost(Cha)), ((19, 20), (2, 0)));
    assert_eq!(table.run("advance 13d", "d20=15").stage(), Some(1));
    assert_eq!(table.run("advance 1d", "d20=15").ending(), Some(Ending::Recovered));
}

#[test]
fn heal_must_exceed_the_dc_and_antiplague_gives_a_patient_no_bonus() {
    let mut table = table();
    table.run("infect Pat bubonic-plague", "").run("care Pat heal=7", "");
    let mut equalled = table.clone();
    equalled.run("advance 1d", "d20=10,8");
    assert_eq!(last_check(&equalled), (13, 17));
    table.run("advance 1d", "d20=11,8");
    assert_eq!(last_check(&table), (17, 17));
    table.run("care Pat off", "").run("treat Pat antiplague", "");
    table.run("advance 1d", "d20=3,11 d4=1");
    assert_eq!(last_check(&table), (16, 17));
    // The vial is spent, and the run starts again.
    assert_eq!(table.run("advance 1d", "d20=19").stage(), Some(1));
    assert_eq!(table.checks().last().unwrap().dropped, None);
    assert_eq!(table.run("advance 1d", "d20=19").stage(), None);
}

#[test]
fn remove_disease_rolls_against_each_disease() {
    let mut table = table();
    table.run("infect Pat filth-fever", "").run("infect Pat bubonic-plague", "");
    table.run("cast Pat remove-disease cl=5", "d20=7,11");
    assert_eq!(table.case().disease.name, "Bubonic plague");
    assert_eq!(table.patient("Pat").cases().len(), 1);

    let mut table = super::table();
    table.run("infect Pat devil-chills from=\"pit fiend\"", "d4=2");
    table.run("cast Pat remove-disease cl=5", "d20=20");
    assert_eq!((last_check(&table), table.stage()), ((25, 32), Some(1)));
}

#[test]
fn mummy_rot_takes_three_checks_to_cure() {
    let mut table = table();
    table.run("infect Pat mummy-rot", "").run("advance 1m", "d20=10 d6=4,3");
    assert_eq!((table.lost(Con).0, table.lost(Cha).0), (4, 3));
    assert_eq!((table.pat().save(Save::Fort), table.pat().hp()), (3, 30));
    table.run("advance 3d", "d20=20,20,20").run("cast Pat remove-disease cl=7", "d20=20");
    assert!(table.remarked("needs remove curse first"));
    table.run("cast Pat remove-curse cl=7", "d20=9").run("advance 2d", "d20=20,20");
    table.run("cast Pat remove-disease cl=7", "d20=12");
    assert_eq!((last_check(&table), table.stage()), ((19, 20), Some(1)));
    table.run("cast Pat remove-disease cl=7", "d20=13,9");
    assert_eq!((last_check(&table), table.ending()), ((16, 16), Some(Ending::Cured)));
}

#[test]
fn with_no_onset_the_first_save_deals_the_effect() {
    let mut table = table();
    table.run("expose Pat basidirond-spores", "d20=5 d2=2");
    let mut passed = table.clone();
    assert_eq!(passed.run("advance 1r", "d20=12").ending(), Some(Ending::Recovered));
    assert_eq!(table.run("advance 5r", "d20=2,2,2,2,2 d2=1,1,1,1,1").stage(), Some(1));
    table.run("advance 1r", "d20=2 d2=1");
    assert_eq!((table.ending(), table.lost(Con)), (Some(Ending::Spent), (8, 0)));
}

#[test]
fn contagion_skips_the_onset_and_leaves_the_diseases_own_dc() {
    let mut table = table();
    table.run("cast Pat contagion disease=shakes dc=15", "d20=9 d8=5");
    assert_eq!((last_check(&table), table.lost(Dex)), ((14, 15), (5, 0)));
    assert_eq!(table.next(), ("saves", Duration::DAY));
    assert_eq!(table.detail().next.unwrap().check.unwrap().dc, 13);
}
