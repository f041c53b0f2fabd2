//! Harm, healing and spells, where no ruleset has a say.

use plaguebook::creature::Ability::{Con, Dex, Int, Str};
use plaguebook::creature::{ActiveEffect, Effect, Field, Hurt, Save, Until};
use plaguebook::games::d35::condition;
use plaguebook::rules::Event;
use plaguebook::store::format::{decode, encode};

use crate::support::{FIGHTER, Table, fields};

fn fighter() -> Table {
    Table::with("staged", FIGHTER)
}

fn vitals(table: &Table) -> (i32, i32, i32) {
    (table.pat().save(Save::Fort), table.pat().hp(), table.pat().max_hp())
}

#[test]
fn con_damage_lowers_fort_and_hit_points_until_it_heals() {
    let mut table = fighter();
    assert_eq!(vitals(table.run("damage Pat 10", "").run("harm Pat con 3", "")), (4, 22, 32));
    assert_eq!(vitals(table.run("cast Pat restoration", "")), (6, 32, 42));
}

#[test]
fn lost_con_leaves_a_hit_point_a_level_and_kills_only_at_0() {
    let mut table = Table::with("srd", "level=5 hp=12");
    table.run("damage Pat 21", "").run("harm Pat con 9", "");
    assert_eq!((table.pat().max_hp(), table.died_after()), (5, None));
    assert!(table.run("harm Pat con 1", "").died_after().is_some());
    assert!(Table::with("srd", "hp=12").run("damage Pat 22", "").died_after().is_some());
}

#[test]
fn the_con_that_fever_takes_never_costs_the_last_hit_point() {
    let mut creature = fighter().pat().clone();
    creature.active_effects.push(ActiveEffect::new(
        Effect::Lowers(Con, 4, "fever".into()),
        Until::Removed,
        &None,
    ));
    for (wounds, hp) in [(30, 2), (5, 1), (6, 1), (3, -2)] {
        creature.harm.add(Hurt::Hp, wounds, &None);
        assert_eq!(creature.hp(), hp);
    }
}

#[test]
fn a_night_heals_damage_but_not_drain_and_care_multiplies_it() {
    let night = |orders: &[&str], dice| {
        let mut table = fighter();
        table.run("harm Pat str 6", "").run("harm Pat str-drain 1", "").run("damage Pat 30", "");
        orders.iter().for_each(|order| _ = table.run(order, ""));
        (table.run("advance 1d", dice).lost(Str), table.pat().hp())
    };
    assert_eq!(night(&[], ""), ((5, 1), 17));
    assert_eq!(night(&["rest Pat"], ""), ((4, 1), 22));
    assert_eq!(night(&["rest Pat", "care Pat heal=5"], "d20=9"), ((4, 1), 22));
    assert_eq!(night(&["rest Pat", "care Pat heal=5"], "d20=10"), ((2, 1), 32));
}

#[test]
fn with_several_cases_only_the_oldest_heals_and_any_can_block_it() {
    let mut table = Table::with("srd", "fort=50");
    table
        .run("infect Pat mummy rot stage=1", "d6=1")
        .run("infect Pat devil chills stage=1", "d4=4");
    assert_eq!(table.run("advance 1d", "d20=9,9").score(Str), 7);
    table.run("infect Pat staged/mummy-rot stage=2", "");
    assert_eq!(table.run("advance 1d", "d20=9,9 d6=1,1").score(Str), 6);
}

#[test]
fn a_penalty_reaches_the_next_save_and_a_condition_counts_once() {
    let mut table = fighter();
    table.run("infect Pat red ache stage=2", "").run("condition Pat sickened", "");
    table.run("condition Pat sickened for=1w", "").run("condition Pat shaken", "");
    assert_eq!(table.run("advance 1d", "").checks()[0].bonus, 2);
}

#[test]
fn a_score_lowered_by_a_condition_crosses_no_threshold() {
    let mut table = fighter();
    table.run("infect Pat shakes stage=1", "d2=1").run("condition Pat exhausted", "");
    assert_eq!((table.score(Dex), table.stage()), (5, Some(1)));
}

#[test]
fn the_players_are_told_when_a_suppressed_condition_returns() {
    let mut table = Table::with("onset", FIGHTER);
    table.run("infect Pat dysentery stage=1", "").run("cast Pat lesser restoration", "");
    assert!(!table.run("advance 9r", "").is(condition::FATIGUED));
    let back = Event::Gained(Effect::Condition(condition::FATIGUED), None);
    assert_eq!(table.run("advance 1r", "").events().last(), Some(&&back));
}

#[test]
fn a_carer_tends_six_and_the_log_says_once_when_they_cannot() {
    let mut table = fighter();
    table.run("add Kin count=6 group=Kin", "").run("add Osric", "").run("care @Kin by=Osric", "");
    assert!(table.refused("care Pat by=Osric").contains("at most 6"));
    table.run("care @Kin off", "").run("care Pat by=Osric", "");
    table.run("condition Osric paralyzed", "");
    table.run("harm Pat str 5", "").run("advance 3d", "");
    let said =
        table.events().into_iter().filter(|event| format!("{event:?}").contains("gets no care"));
    assert_eq!((said.count(), table.checks().len()), (1, 0));
}

#[test]
fn each_restoration_reaches_further() {
    let after = |spell: &str, dice| {
        let mut table = fighter();
        for harm in ["str 5", "int 2", "str-drain 1", "int-drain 2"] {
            table.run(&format!("harm Pat {harm}"), "");
        }
        (table.run(&format!("cast Pat {spell}"), dice).lost(Str), table.lost(Int))
    };
    assert_eq!(after("remove disease", ""), ((5, 1), (2, 2)));
    assert_eq!(after("lesser restoration", "d4=3"), ((2, 1), (2, 2)));
    assert_eq!(after("heal", ""), ((0, 1), (0, 2)));
    assert_eq!(after("restoration", ""), ((0, 1), (0, 0)));
    assert_eq!(after("greater restoration", ""), ((0, 0), (0, 0)));
}

#[test]
fn healing_spells_cap_their_caster_level() {
    let healed = |spell: &str, dice| {
        let mut table = Table::with("srd", "hp=500");
        table.run("damage Pat 500", "").run(&format!("cast Pat {spell}"), dice).pat().hp()
    };
    assert_eq!(healed("cure light wounds cl=20", "d8=3"), 8);
    assert_eq!(healed("cure serious wounds cl=7", "d8=1,2,3"), 13);
    assert_eq!(healed("cure critical wounds amount=17", ""), 17);
    assert_eq!((healed("heal cl=12", ""), healed("heal cl=20", "")), (120, 150));
}

#[test]
fn burning_a_mummys_dust_does_not_spare_the_true_resurrection() {
    let mut table = fighter();
    table.run("infect Pat mummy rot stage=3", "").run("advance 3d", "");
    table.run("scene Pat burned", "").run("cast Pat remove curse cl=19", "");
    assert!(table.refused("cast Pat resurrection").contains("needs true resurrection"));
}

#[test]
fn a_new_name_needs_no_quotes() {
    assert_eq!(
        fighter().run("add Sister Maren level=4", "").patient("Sister Maren").creature.max_hp(),
        16
    );
}

#[test]
fn a_level_up_keeps_harm_and_cases() {
    let mut table = fighter();
    table.run("infect Pat red ache", "").run("harm Pat con 2", "").run("damage Pat 4", "");
    assert_eq!(vitals(table.run("set Pat level=6 hp=50 fort=7", "")), (6, 40, 44));
    assert_eq!(table.stage(), Some(0));
}

#[test]
fn every_field_survives_a_save_and_a_reload() {
    let value = |field| match field {
        Field::NAME | Field::KIND | Field::GROUP => "Éowyn".into(),
        Field::NPC | Field::WATCH | Field::KNOWN | Field::ROLLS => "yes".into(),
        Field::IMMUNE => "mundane".into(),
        number => (fields().iter().position(|it| *it == number).unwrap() + 1).to_string(),
    };
    let mut table = Table::with("srd", "");
    for &field in fields() {
        table.run(&format!("set all {field}={}", value(field)), "");
    }
    let loaded = decode(encode(table.campaign.snapshot()).unwrap().as_bytes()).unwrap();
    for &field in fields() {
        assert_eq!(loaded.state.roster[0].creature.sheet.read(field), Some(value(field).into()));
    }
}
