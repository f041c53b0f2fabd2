//! The five spells.

use plaguebook::rules::Event;

use super::ill;
use crate::support::{COMMONER, FIGHTER, Table};

fn stages(table: &Table) -> Vec<u8> {
    table.patient("Pat").cases().iter().map(|case| case.status().stage).collect()
}

#[test]
fn slow_disease_guards_one_save_and_does_not_stack() {
    let mut table = ill(FIGHTER, "blinding-sickness stage=2");
    table.run("cast Pat slow-disease", "").run("cast Pat slow-disease", "");
    assert_eq!(table.stage_after("advance 8h", "d20=1"), Some(2));
    assert_eq!(table.stage_after("advance 8h", "d20=2"), Some(3));
}

#[test]
fn slow_disease_is_spent_by_a_save_that_improves() {
    let mut table = ill(FIGHTER, "blinding-sickness stage=2");
    table.run("cast Pat slow-disease", "");
    assert_eq!(table.stage_after("advance 8h", "d20=12"), Some(1));
    assert_eq!(table.stage_after("advance 8h", "d20=2"), Some(2));
}

#[test]
fn a_symptoms_save_neither_spends_slow_disease_nor_moves_the_track() {
    let mut table = ill(FIGHTER, "slimy-doom stage=2");
    table.run("cast Pat slow-disease", "");
    assert_eq!(table.stage_after("scene Pat impact", "d20=1"), Some(2));
    assert_eq!(table.stage_after("scene Pat impact", "d20=20"), Some(2));
    assert_eq!(table.stage_after("advance 1h", "d20=1"), Some(2));
}

#[test]
fn accelerate_disease_sets_off_only_the_new_stage_and_leaves_slow_disease() {
    let mut table = ill(FIGHTER, "mummy-rot stage=2");
    table.run("cast Pat slow-disease", "");
    assert_eq!(table.stage_after("cast Pat accelerate-disease dc=15", "d20=8"), Some(3));
    assert!(table.bears("cures heal 1/2"));
    assert_eq!(table.pat().hp(), 42);
    assert_eq!(table.stage_after("advance 1d", "d20=1 d6=6"), Some(3));
    assert_eq!(table.pat().hp(), 39);
}

#[test]
fn one_save_against_accelerate_disease_covers_every_case() {
    let mut table = ill(FIGHTER, "slimy-doom stage=3");
    table.run("infect Pat demon-fever stage=2", "").run("infect Pat shakes", "");
    assert_eq!(stages(table.run("cast Pat accelerate-disease dc=15", "d20=9")), [3, 2, 1]);
    assert_eq!(stages(table.run("cast Pat accelerate-disease dc=15", "d20=8")), [4, 2, 2]);
}

#[test]
fn accelerate_disease_takes_its_dc_from_the_casters_class() {
    for (caster, dc) in
        [("", 12), ("class=sorcerer", 13), ("by=Vex", 11), ("by=Vex class=wizard", 18)]
    {
        let mut table = ill(FIGHTER, "shakes");
        table.run("add Vex int=20 wis=8", "");
        table.run(&format!("cast Pat accelerate-disease {caster}"), "");
        assert_eq!(table.checks()[0].dc, dc, "{caster}");
    }
}

#[test]
fn improve_disease_recovery_moves_every_tracks_case_and_no_other() {
    let mut table = ill(FIGHTER, "mindfire stage=3");
    table.run("infect Pat shakes", "").run("infect Pat staged/red-ache stage=2", "");
    assert_eq!(stages(table.run("cast Pat improve-disease-recovery", "")), [2, 2]);
}

#[test]
fn remove_disease_cures_all_with_no_roll_and_restores_no_hit_points() {
    let mut table = ill(FIGHTER, "filth-fever stage=5");
    table.run("infect Pat slimy-doom stage=4", "");
    assert_eq!(table.stage_after("cast Pat remove-disease", ""), None);
    assert_eq!((table.pat().hp(), table.pat().max_hp(), table.checks().len()), (34, 42, 0));
    assert_eq!(table.pat().effects().count(), 0);
}

#[test]
fn contagion_starts_a_stage_later_for_each_slot_above_the_class_level() {
    for (class, stage) in [("wizard", 3), ("cleric", 4)] {
        let mut table = Table::with("tracks", FIGHTER);
        table.run("add Foe int=16 wis=16", "");
        let cast = format!("cast Pat contagion disease=filth-fever by=Foe slot=4 class={class}");
        assert_eq!(table.stage_after(&cast, "d20=11"), None);
        assert_eq!(table.stage_after(&cast, "d20=10"), Some(stage));
        assert_eq!(table.case().info.params.dc, 17);
    }
}

#[test]
fn contagion_on_a_running_case_takes_the_higher_stage_and_keeps_the_dc() {
    let mut table = ill(COMMONER, "cackle-fever stage=2");
    assert_eq!(table.stage_after("cast Pat contagion disease=cackle-fever", "d20=2"), Some(2));
    let cast = "cast Pat contagion disease=cackle-fever slot=9";
    assert_eq!(table.stage_after(cast, "d20=2"), Some(4));
    assert_eq!(table.case().info.params.dc, 13);
}

#[test]
fn contagion_warns_of_a_one_way_stage_and_keeps_to_its_list() {
    let mut table = Table::with("tracks", COMMONER);
    assert!(table.refused("cast Pat contagion disease=mummy-rot").contains("list"));
    table.run("cast Pat contagion disease=slimy-doom slot=4", "d20=2");
    let warns =
        |event: &Event| matches!(event, Event::Stage(4, name) if name.contains("only a spell"));
    assert!(table.events().into_iter().any(warns));
}
