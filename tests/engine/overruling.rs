//! The GM's word over the dice.

use plaguebook::creature::Ability::{Con, Str};
use plaguebook::creature::Save;
use plaguebook::games::d35::condition;
use plaguebook::rules::{Ending, Event, Source};
use plaguebook::time::Duration;

use crate::support::{FIGHTER, Table, assert_same};

fn aching() -> Table {
    let mut table = Table::with("staged", FIGHTER);
    table.run("infect Pat red ache stage=2", "");
    table
}

#[test]
fn every_overrule_is_logged_as_the_gms_and_can_be_undone() {
    for line in [
        "overrule Pat stage=1",
        "overrule Pat dc=30",
        "overrule Pat severity=mild",
        "end Pat",
        "hold Pat",
        "harm Pat con-drain 2",
        "condition Pat shaken",
        "immunity Pat shakes",
        "kill Pat",
        "flip",
        "reroll",
    ] {
        let mut table = aching();
        let before = table.run("save Pat", "").campaign.snapshot().clone();
        let events = table.run(line, "").events();
        assert!(events.iter().any(|event| matches!(event, Event::Overruled(_))), "{line}");
        assert_same(table.run("undo", "").campaign.snapshot(), &before);
    }
}

#[test]
fn one_case_can_have_its_own_dc_and_severity() {
    let mut table = aching();
    table.run("add Kim", "").run("infect Kim red ache stage=2", "");
    table.run("overrule Pat dc=8 severity=mild", "").run("advance 2d", "d20=2,2,2,2");
    assert_eq!(table.ending(), Some(Ending::Recovered));
    assert_eq!(table.patient("Kim").cases()[0].info.params.dc, 15);
}

#[test]
fn a_held_case_loses_no_time_and_rolls_nothing() {
    let mut table = aching();
    table.run("advance 10h", "").run("hold Pat", "").run("advance 1w", "");
    assert!(table.checks().is_empty());
    assert_eq!(table.run("hold Pat off", "").next(), ("saves", Duration::days(8)));
}

#[test]
fn ending_a_case_leaves_no_aftermath() {
    let mut table = Table::with("staged", FIGHTER);
    table.run("infect Pat devil chills stage=3", "").run("harm Pat str 16", "").run("end Pat", "");
    assert_eq!((table.effects(), table.lost(Str)), (String::new(), (16, 0)));
}

#[test]
fn a_flipped_save_undoes_what_it_led_to_and_flips_back() {
    let mut table = aching();
    assert_eq!(table.run("save Pat", "d20=2 d4=3").score(Str), 13);
    table.attempt("flip", Default::default()).unwrap();
    assert_eq!((table.score(Str), table.checks()[0].source), (16, Source::Overruled));
    assert_eq!((table.run("flip", "").score(Str), table.checks().len()), (13, 1));
    assert!(table.refused("flip 2").contains("reroll it instead"));
    assert!(table.refused("flip 3").contains("2 rolls"));
}

#[test]
fn a_reroll_changes_that_roll_alone_and_comes_out_anew_each_time() {
    let mut table = aching();
    table.run("overrule Pat dc=99", "").run("advance 2d", "d20=2,3 d4=1,1");
    let mut losses = std::collections::BTreeSet::new();
    for _ in 0..30 {
        losses.insert(table.run("reroll 2", "").lost(Str).0);
        assert_eq!(table.checks().iter().map(|check| check.die).collect::<Vec<_>>(), [2, 3]);
    }
    assert!(losses.into_iter().eq(2..=5));
}

#[test]
fn conditions_and_harm_come_and_go() {
    let mut table = Table::with("srd", FIGHTER);
    assert_eq!(table.run("condition Pat shaken for=1h", "").pat().save(Save::Will), -1);
    assert!(!table.run("advance 1h", "").is(condition::SHAKEN));
    assert_eq!(
        table.run("harm Pat con-drain 3", "").run("harm Pat con-drain -1", "").score(Con),
        12
    );
    assert!(table.refused("harm Pat str -1").contains("has no Str damage"));
}

#[test]
fn a_lifted_stage_penalty_stays_off_while_the_stage_lasts() {
    let mut table = Table::with("staged", FIGHTER);
    table.run("infect Pat devil chills stage=1", "").run("lift Pat reflex", "");
    assert_eq!(table.run("advance 1h", "").effects(), "-1 Dex skills");
    assert_eq!(table.run("overrule Pat stage=2", "").pat().save(Save::Ref), -3);
}

#[test]
fn an_overrule_that_does_not_fit_says_why() {
    let mut table = aching();
    assert_eq!(table.refused("overrule Pat stage=3"), "Red ache has stages 1 to 2");
    assert_eq!(table.refused("revive Pat"), "Pat is not dead");
    assert!(table.refused("end Pat shakes").contains("no running case of “shakes”"));
    table.run("add Kim", "").run("infect Kim srd/mummy-rot", "");
    assert!(table.refused("overrule Kim severity=mild").contains("no count of saves"));
    table.run("infect Pat shakes", "");
    assert!(table.refused("overrule Pat dc=3").contains("name the disease"));
}
