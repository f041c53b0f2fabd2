//! From exposure to the save at onset.

use plaguebook::creature::Ability::Con;
use plaguebook::creature::Hurt;
use plaguebook::games::d35::condition::{EXHAUSTED, SHAKEN, SICKENED};
use plaguebook::rules::{Ending, Event, Phase, Visibility};

use super::{ill, table};

#[test]
fn the_onset_effect_lands_before_the_save_and_a_pass_leaves_only_its_damage() {
    let mut table = table();
    table.run("expose Pat plague", "d4=2").run("advance 71h59m", "");
    assert_eq!(table.case().status().phase, Phase::Pending);
    assert!(table.checks().is_empty() && !table.is(SICKENED));
    table.run("advance 1m", "d4=3 d20=17");
    assert_eq!((table.stage(), table.is(SICKENED)), (None, false));
    assert_eq!(table.pat().harm.total(Hurt::Nonlethal), 3);
    assert!(matches!(
        table.events()[..],
        [.., Event::Gained(..), Event::Harmed(..), Event::Check(_), Event::Ended(Ending::Resisted)]
    ));
}

#[test]
fn a_failed_onset_save_adds_the_effect() {
    let mut table = table();
    table.run("expose Pat plague", "d4=1").run("advance 2d", "d4=1 d20=16 d3=2");
    assert_eq!((table.stage(), table.score(Con)), (Some(1), 8));
    assert!(table.is(SICKENED) && table.is(EXHAUSTED));
    assert!(table.events().contains(&&Event::Infected(None)));
}

#[test]
fn an_opposed_disease_strikes_at_the_bite_and_wins_a_tie() {
    let mut table = table();
    table.run("expose Pat grave rot", "d20=10,14 d2=2");
    assert_eq!((table.stage(), table.pat().harm.total(Hurt::Drain(Con))), (Some(1), 2));
    assert!(table.is(SHAKEN));
}

#[test]
fn a_case_thrown_off_with_no_onset_effect_is_never_seen() {
    let mut table = table();
    table.run("expose Pat grave rot", "d20=10,15");
    assert_eq!(table.stage(), None);
    assert!(table.campaign.log().iter().all(|(_, entry)| entry.visibility != Visibility::Public));
}

#[test]
fn the_carrier_sets_an_opposed_bonus_and_the_gm_can_change_it() {
    let mut table = table();
    table.run("add Brute level=9 con=16 npc=yes", "");
    table.run("expose Pat grave rot from=Brute", "d20=10,2");
    table.run("overrule Pat dc=11", "").run("save Pat", "d20=5,2");
    let dcs: Vec<_> = table.checks().iter().map(|check| check.dc).collect();
    assert_eq!(dcs, [10 + 4 + 3 + 1, 5 + 1 + 1]);
}

#[test]
fn the_terms_of_the_exposure_wait_for_the_onset_save() {
    for (params, dice, stage) in
        [("bonus=2", "d20=9", None), ("total=11", "d20=2", None), ("dc=13", "d20=12", Some(1))]
    {
        let mut table = table();
        table.run(&format!("expose Pat cold {params}"), "d2=1").run("advance 1d", dice);
        assert_eq!(table.stage(), stage, "{params}");
    }
}

#[test]
fn infecting_keeps_the_wait_but_rolls_no_save() {
    let mut table = table();
    table.run("infect Pat cold", "d2=2");
    assert!(table.refused("save Pat").contains("no save"));
    table.run("advance 2d", "");
    assert_eq!((table.stage(), table.checks().len()), (Some(1), 0));
}

#[test]
fn the_gm_can_bring_the_onset_forward() {
    let mut table = table();
    table.run("expose Pat cold", "").run("overrule Pat stage=1", "");
    assert_eq!((table.stage(), table.checks().len()), (Some(1), 0));
}

#[test]
fn held_breath_keeps_it_out_on_fifty_or_less() {
    let mut table = table();
    table.run("expose Pat influenza how=held-breath", "d100=50");
    assert_eq!(table.stage(), None);
    table.run("advance 1r", "").run("expose Pat influenza how=held-breath", "d100=51");
    assert_eq!(table.stage(), Some(0));
}

#[test]
fn a_second_exposure_changes_nothing_and_a_cure_gives_no_immunity() {
    let mut table = ill("cholera");
    let before = table.case().clone();
    table.run("expose Pat cholera dc=30", "");
    assert_eq!(*table.case(), before);
    table.run("cast Pat remove disease", "");
    assert_eq!(table.stage(), None);
    assert_eq!(table.run("expose Pat cholera", "").stage(), Some(0));
}

#[test]
fn contact_and_airborne_diseases_reach_the_household_from_onset() {
    for (disease, spreads) in [("cold", true), ("influenza", true), ("cholera", false)] {
        let mut table = table();
        table.run("add Sam", "").run(&format!("infect Pat {disease}"), "").run("advance 1h", "");
        assert!(table.patient("Sam").cases().is_empty());
        table.run("overrule Pat stage=1", "").run("advance 1h", "");
        assert_eq!(table.patient("Sam").cases().len(), usize::from(spreads), "{disease}");
    }
}
