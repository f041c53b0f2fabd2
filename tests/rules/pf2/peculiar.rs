//! The rules that only a few diseases have.

use plaguebook::rules::{Ending, Knowledge, Phase};
use plaguebook::time::Duration;

use super::{at_noon, bonus, conditions, hp, stricken};

#[test]
fn being_hurt_sets_some_stages_off() {
    let mut table = stricken("brain worms", 3, "");
    assert_eq!(conditions(table.run("damage Pat 1", "d20=10")), "confused, stupefied 3");
    assert_eq!(bonus(&table), 7 - 3);
    assert_eq!(conditions(table.run("advance 1m", "")), "stupefied 3");

    let mut table = stricken("nightmare fever", 3, "d6=1,1,1,1");
    table.run("damage Pat 1", "");
    assert_eq!(conditions(table.run("scene Pat slashed", "d20=10")), "fatigued, frightened 2");
    assert_eq!(conditions(table.run("advance 1r", "")), "fatigued, frightened 1");
    assert_eq!(conditions(table.run("advance 1r", "")), "fatigued");
}

#[test]
fn cold_helps_against_yeast_and_never_worsens_it() {
    let mut table = stricken("monstrous yeast", 2, "");
    assert_eq!(table.run("damage Pat 1 cold", "d20=3").stage(), Some(2));
    assert_eq!(table.run("damage Pat 1 cold", "d20=4").stage(), Some(1));
}

#[test]
fn bonechill_locks_cold_damage_from_stage_2_until_the_cure() {
    let mut table = stricken("bonechill", 1, "");
    assert_eq!(hp(table.run("damage Pat 9 cold", "").run("heal Pat 2", "")).0, 53);
    table.run("overrule Pat stage=2", "").run("overrule Pat stage=1", "").run("damage Pat 5", "");
    assert_eq!(hp(table.run("heal Pat 20", "")).0, 53);
    assert_eq!(hp(table.run("save Pat", "d20=10").run("heal Pat 20", "")).0, 60);
}

#[test]
fn a_bite_passes_on_brain_worms() {
    let mut table = stricken("brain worms", 4, "");
    table.run("add Ann fort=10", "").run("add Bob", "").run("scene Pat bit near=Ann", "d20=10");
    assert_eq!((table.patient("Ann").cases().len(), table.patient("Bob").cases().len()), (1, 0));
}

#[test]
fn daylight_stops_the_clock() {
    let mut table = stricken("vargouille's kiss", 2, "");
    table.run("advance 1h", "").run("order Pat daylight", "").run("advance 5h", "");
    table.run("order Pat daylight off", "");
    assert_eq!((table.checks().len(), table.next().1), (0, Duration::HOUR * (4 + 2 + 5)));
}

#[test]
fn a_stage_can_end_the_case_or_start_it_again() {
    let table = stricken("wasp larva", 3, "d6=1,1,1,1,1");
    assert_eq!((table.ending(), hp(&table).0), (Some(Ending::Spent), 55));
    let table = stricken("sportlebore infestation", 4, "d6=1,1,1,1");
    assert_eq!((table.stage(), hp(&table).0), (Some(1), 56));
    let mut table = stricken("mana fever", 4, "");
    assert_eq!(
        (table.effects(), table.run("infect Pat mana fever", "").stage()),
        ("is a mutant".into(), None)
    );
}

#[test]
fn blindness_outlasts_the_cure() {
    let mut table = stricken("blinding sickness", 4, "");
    table.run("save Pat", "d20=20").run("save Pat", "d20=20").run("advance 1w", "");
    assert_eq!((table.stage(), conditions(&table)), (None, "blinded".into()));
}

#[test]
fn senses_go_at_random_and_come_back_in_turn() {
    let mut table = stricken("sensory fever", 2, "d4=4 d3=1");
    assert_eq!(table.effects(), "blinded, cannot taste");
    assert_eq!(table.run("overrule Pat stage=1", "").effects(), "blinded");
}

#[test]
fn malaria_comes_back_once_it_has_reached_stage_3() {
    assert_eq!(stricken("malaria", 2, "").run("save Pat", "d20=20").stage(), None);
    let mut table = stricken("malaria", 3, "");
    table.run("save Pat", "d20=20").run("save Pat", "d20=20 d4=2");
    let case = table.case();
    assert_eq!((case.status().phase, case.info.knowledge), (Phase::Dormant, Knowledge::Hidden));
    assert_eq!(table.run("advance 60d", "d20=5").stage(), Some(1));
}

#[test]
fn a_passed_save_against_rust_creep_protects_for_a_day() {
    let mut table = at_noon("");
    table.run("expose Pat rust creep", "d20=5").run("expose Pat rust creep", "");
    assert_eq!(table.checks().len(), 1);
    assert_eq!(table.run("advance 1d", "").run("expose Pat rust creep", "d20=4").stage(), Some(1));
}

#[test]
fn a_plant_saves_worse_against_tangle_spores() {
    assert_eq!(bonus(at_noon("kind=plant").run("expose Pat tangle spores", "d20=20")), 8);
}

#[test]
fn a_rotter_host_rises_whatever_kills_it_at_stage_3() {
    let rises = |stage| {
        let mut table = stricken("rotter infestation", stage, "");
        table.run("damage Pat 200", "").run("advance 1r", "").corpse().body.to_string()
    };
    assert_eq!([rises(1), rises(3)], ["intact", "risen as a root rotter"]);
}
