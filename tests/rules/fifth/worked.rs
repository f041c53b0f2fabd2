//! Whole courses, die by die.

use plaguebook::creature::Body;
use plaguebook::games::fifth::condition::{BLINDED, INCAPACITATED, POISONED};
use plaguebook::rules::Ending;
use plaguebook::time::Duration;

use super::{SHEET, hp, stricken, tired};
use crate::support::Table;

#[test]
fn sewer_plague_of_2014_brings_disadvantage_and_halves_the_maximum() {
    let mut table = Table::with("5e", SHEET);
    table.run("expose Pat sewer plague", "d20=8 d4=2");
    assert_eq!(tired(table.run("advance 2d", "")), 1);
    assert_eq!(tired(table.run("advance 2d", "d20=5,6")), 3);
    assert!((table.detail().next.unwrap().check.unwrap().chance() - 0.36).abs() < 1e-9);
    table.run("advance 1d", "d20=15,4");
    assert_eq!((tired(&table), hp(&table)), (4, (19, 19)));
    assert_eq!(table.checks().last().map(|it| (it.die, it.dropped)), Some((4, Some(15))));
    table.run("advance 1d", "d20=12,9");
    assert_eq!((tired(&table), hp(&table)), (3, (19, 38)));
    assert_eq!(tired(table.run("advance 1d", "d20=9,9")), 2);
    assert_eq!(table.run("advance 2d", "d20=9,9").ending(), Some(Ending::Recovered));
}

#[test]
fn sewer_plague_of_2024_saves_at_dawn_with_a_growing_penalty() {
    let mut table = stricken("5e-2024", "sewer plague");
    assert_eq!(tired(table.run("advance 22h", "d20=10")), 2);
    assert_eq!(tired(table.run("cast Pat lesser restoration", "")), 2);
    assert_eq!(tired(table.run("advance 1d", "d20=13")), 1);
    assert_eq!(table.run("advance 1d", "d20=11").ending(), Some(Ending::Recovered));

    let mut table = stricken("5e-2024", "sewer plague");
    table.run("overrule Pat stage=5", "");
    assert_eq!(tired(table.clone().run("advance 1d", "d20=19")), 4);
    assert!(!table.run("advance 1d", "d20=18").pat().is_alive());
}

#[test]
fn cackle_fever_of_2014_wears_its_dc_down() {
    let mut table = stricken("5e", "cackle fever");
    table.run("advance 3d", "d20=11,4,5 d6=6,4");
    assert_eq!((tired(&table), table.stage()), (1, Some(1)));
    assert_eq!(table.run("advance 1d", "d20=1 d6=3").ending(), Some(Ending::Recovered));
    assert_eq!(table.checks().iter().map(|it| it.dc).collect::<Vec<_>>(), [13, 7, 7, 3]);
    assert_eq!(tired(table.run("advance 1d", "")), 0);
}

#[test]
fn three_failures_leave_one_madness_that_outlasts_the_cure() {
    let mut table = stricken("5e", "cackle fever");
    assert!(!table.run("advance 3d", "d20=2,11,2 d6=1").effects().contains("madness"));
    table.run("advance 2d", "d20=2,2").run("cast Pat lesser restoration", "");
    assert_eq!(table.effects(), "an indefinite madness");
    assert_eq!(table.run("cast Pat greater restoration ends=mark", "").effects(), "");
}

#[test]
fn cackle_fever_of_2024_takes_three_passes_and_leaves_a_year_of_immunity() {
    let mut table = stricken("5e-2024", "cackle fever");
    assert_eq!(table.run("advance 3d", "d20=13,12,15").stage(), Some(1));
    assert_eq!(table.run("advance 1d", "d20=20").ending(), Some(Ending::Recovered));
    assert_eq!(table.run("advance 364d", "").run("infect Pat cackle fever", "").stage(), None);
    assert_eq!(table.run("advance 1d", "").run("infect Pat cackle fever", "").stage(), Some(0));
}

#[test]
fn a_fit_hurts_incapacitates_and_in_2014_exposes_those_near() {
    let mut table = stricken("5e", "cackle fever");
    table.run("add Kim", "").run("add Nim kind=humanoid,gnome", "");
    assert!(table.clone().run("advance 20h", "").patient("Kim").records().is_empty());
    table.run("damage Pat 3", "d20=10,9 d10=7 d4=2");
    assert_eq!((hp(&table).0, table.is(INCAPACITATED)), (28, true));
    assert_eq!(["Kim", "Nim"].map(|name| table.patient(name).cases().len()), [1, 0]);
    assert!(!table.clone().run("advance 2r", "d20=10,11").is(INCAPACITATED));
    assert!(table.run("advance 9r", "d20=1,1,1,1,1,1,1,1,1").is(INCAPACITATED));
    assert!(!table.run("advance 1r", "").is(INCAPACITATED));
}

#[test]
fn a_pass_is_good_against_a_fit_for_a_day() {
    let mut table = stricken("5e", "cackle fever");
    table.run("add Kim", "").run("scene Pat stress", "d20=1,10 d10=1");
    table.run("scene Pat stress near=Kim", "");
    assert_eq!(table.checks().len(), 2);
    table
        .run("overrule Pat dc=30", "")
        .run("advance 1d", "")
        .run("scene Pat stress", "d20=1,9 d10=1");
    assert_eq!(table.patient("Kim").cases().len(), 1);
}

#[test]
fn in_2024_only_damage_that_is_not_psychic_brings_a_fit() {
    let mut table = stricken("5e-2024", "cackle fever");
    table.refused("scene Pat stress");
    assert_eq!((hp(table.run("scene Pat psychic 4", "")).0, table.checks().len()), (34, 0));
    assert!(table.run("damage Pat 1", "d20=12 d10=1").is(INCAPACITATED));
}

#[test]
fn sight_rot_of_2014_blinds_past_its_cure() {
    let mut table = Table::with("5e", SHEET);
    assert_eq!(table.run("expose Pat sight rot", "d20=12").run("advance 1d", "").stage(), Some(1));
    for (dosed, penalty) in [(false, 2), (true, 2), (false, 3), (false, 4), (true, 4), (false, 5)] {
        assert!(!table.is(BLINDED));
        if dosed {
            table.run("treat Pat ointment", "").refused("treat Pat ointment");
        }
        assert!(table.run("advance 1d", "").effects().contains(&format!("-{penalty} to attacks")));
    }
    assert_eq!(table.run("treat Pat ointment", "").ending(), Some(Ending::Cured));
    assert_eq!(table.effects(), "blinded");
    assert!(!table.run("cast Pat lesser restoration", "").is(BLINDED));
}

#[test]
fn sight_rot_of_2024_takes_72_hours_of_ointment() {
    let mut table = stricken("5e-2024", "sight rot");
    assert!(table.is(BLINDED));
    assert!(!table.run("treat Pat ointment", "").is(BLINDED));
    assert!(table.run("advance 1d", "").is(BLINDED));
    table.run("order Pat ointment", "").run("advance 47h", "");
    assert_eq!((table.stage(), table.is(BLINDED)), (Some(1), false));
    assert_eq!(table.run("advance 1h", "").ending(), Some(Ending::Cured));
}

#[test]
fn a_pass_ends_the_otyughs_disease_but_not_the_death_dogs() {
    let mut table = Table::with("5e", SHEET);
    assert!(table.run("expose Pat otyugh disease", "d20=12").is(POISONED));
    assert_eq!(hp(table.run("advance 1d", "d20=10 d10=7")), (31, 31));
    assert_eq!((hp(table.run("advance 1d", "d20=13")), table.stage()), ((31, 38), None));
    table.run("expose Pat death dog disease", "d20=9");
    assert_eq!(table.run("advance 1d", "d20=10").stage(), Some(1));
    assert_eq!(table.run("treat Pat lay on hands", "").stage(), None);
}

#[test]
fn recuperating_cancels_the_disadvantage_of_exhaustion() {
    let mut table = stricken("5e", "sewer plague");
    table.run("overrule Pat stage=3", "").run("rest Pat", "");
    assert_eq!(tired(table.run("advance 2d", "d20=1,1,20,20")), 3);
    table.run("advance 1d", "d20=13,17,9");
    let last: Vec<_> = table.checks()[2..].iter().map(|it| (it.dc, it.die, it.dropped)).collect();
    assert_eq!(last, [(15, 13, Some(17)), (11, 9, None)]);
    assert_eq!(table.run("advance 1d", "d20=9").checks().last().unwrap().dropped, None);
}

#[test]
fn mummy_rot_withers_to_dust() {
    let mut table = stricken("5e", "mummy rot");
    assert_eq!(hp(table.run("advance 3d", "d6=3,3,4,3,4,4,3,3,3")), (8, 8));
    assert_eq!(table.run("cast Pat lesser restoration", "").stage(), Some(1));
    assert_eq!(hp(table.clone().run("cast Pat remove curse", "")), (8, 38));
    assert_eq!(hp(table.clone().run("advance 1d", "d6=2,2,3")), (1, 1));
    table.run("advance 1d", "d6=2,3,3");
    assert_eq!((&table.corpse().body, table.died_after()), (&Body::Dust, Some(Duration::days(4))));
    table.refused("cast Pat resurrection");
    assert_eq!((hp(table.run("cast Pat true resurrection", "")), table.stage()), ((38, 38), None));
}
