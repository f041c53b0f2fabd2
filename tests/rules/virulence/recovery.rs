//! Recovery: weakness, lasting losses, scars, and the end of a case.

use plaguebook::creature::Ability::{Cha, Dex};
use plaguebook::creature::{Effect, Hurt, Immunity, Roll};

use super::{COMMON, COMMONER, FIGHTER, Onset, sapping};
use crate::support::Table;

/// The fighter after nine active days, the last of which leaves `dex` damage.
fn sapped(dex: i32) -> Table {
    let damage = format!(r#"(Dex, "{}")"#, dex + 1);
    let mut table = Onset::of(3, 12).strikes(FIGHTER, &sapping(&damage));
    table.days(8, "d20=20 d6=1").day("d20=1");
    table
}

#[test]
fn recovery_begins_with_weakness_immunity_and_a_last_save() {
    let mut table = sapped(2);
    table.run("cast Pat remove disease", "d8=4 d12=3 d20=2");
    assert_eq!((table.figure("weakness"), table.immunities()), (4, vec![Immunity::Variety(3)]));
    let harm = &table.pat().harm;
    assert_eq!((harm.total(Hurt::Drain(Dex)), harm.total(Hurt::Damage(Dex))), (1, 1));
    assert_eq!(table.run("advance 30d", "").score(Dex), 9);
    assert_eq!(table.run("cast Pat restoration", "").score(Dex), 10);
}

#[test]
fn there_is_no_last_save_unless_weakness_exceeds_the_damage() {
    let mut table = sapped(4);
    let saves = table.checks().len();
    assert_eq!(table.run("cast Pat remove disease", "").checks().len(), saves);
}

#[test]
fn a_case_lasts_until_its_ability_damage_is_gone() {
    let mut table = sapped(4);
    table.run("cast Pat remove disease", "");
    assert_eq!(table.days(3, "").stage(), Some(1));
    assert_eq!((table.day("").stage(), table.score(Dex)), (None, 10));
}

#[test]
fn weakness_hinders_saves_against_other_diseases_and_outlives_the_case() {
    let mut table = Onset::of(3, 15).strikes(FIGHTER, COMMON);
    table.days(6, "d20=20 d6=1").run("cast Pat remove disease", "");
    let mut today = || {
        let bonus = table.run("expose Pat staged/filth-fever", "d20=20").latest_check().bonus;
        let stage = table.stage();
        table.day("");
        (bonus, stage)
    };
    assert_eq!([(); 4].map(|()| today()), [(3, Some(1)), (4, Some(1)), (5, None), (6, None)]);
    assert_eq!(table.pat().adjustment(Roll::Exposure, &None), 0);
}

#[test]
fn a_commoner_is_well_once_the_weakness_is_gone_and_fever_halves_meanwhile() {
    let mut table = Onset::of(3, 15).strikes(COMMONER, COMMON);
    table.days(6, "d20=1").run("cast Pat remove disease", "");
    assert_eq!([(); 2].map(|()| table.day("").fever()), [3, 1]);
    assert_eq!(table.day("").stage(), None);
}

#[test]
fn unbroken_rest_heals_the_con_bonus_until_half_the_damage_is_gone() {
    let mut table = Onset::of(7, 20).strikes(FIGHTER, COMMON);
    table.day("d20=1 d2=1").run("cast Pat remove disease", "d6=1");
    assert_eq!(table.clone().run("rest Pat off", "").run("advance 20h", "").sickness(), 6);
    table.run("advance 6h", "").run("damage Pat 1", "d6=2");
    assert_eq!(table.run("advance 7h", "").sickness(), 6);
    assert_eq!((table.run("advance 1h", "d6=1").sickness(), table.stage()), (4, Some(1)));
    assert_eq!((table.run("advance 7h", "").sickness(), table.stage()), (2, None));
}

fn scarred(rules: &str, dice: &str) -> Table {
    let mut table = Onset::of(3, 15).strikes(FIGHTER, rules);
    table.run("cast Pat remove disease", dice);
    table
}

#[test]
fn scars_trade_cha_for_intimidate_until_a_restoration_which_leaves_the_marks() {
    assert_eq!(scarred("scar_modifier: 10", "d100=61").pat().active_effects, []);
    let mut table = scarred("scar_modifier: 10", "d100=60 d4=3");
    assert_eq!(table.score(Cha), 7);
    assert_eq!(table.pat().totals(), [Effect::Skill("Intimidate".into(), 6)]);
    table.run("cast Pat restoration", "");
    assert_eq!((table.score(Cha), table.pat().totals()), (10, vec![]));
    assert!(table.pat().has(&Effect::Note("scarred by illness".into())));
}

#[test]
fn a_wound_disease_scars_only_the_wound() {
    let table = scarred("local_scar: true", "d100=50");
    assert_eq!((table.score(Cha), table.pat().active_effects.len()), (10, 1));
}
