//! Care, cures, corpses and homebrew, beyond what the worked cases reach.

use plaguebook::creature::Ability::{Con, Dex, Str};
use plaguebook::creature::{Body, Save};
use plaguebook::games::d35::condition;
use plaguebook::rules::Ending;
use plaguebook::rulesets::RulesetId;
use plaguebook::time::Duration;

use super::{commoner_at, successes};
use crate::support::{COMMONER, FIGHTER, Table, homebrew_faults, manual_example};

#[test]
fn a_stage_with_no_length_ends_at_its_first_failure() {
    let mut table = commoner_at(1, "red ache", "");
    assert_eq!(table.run("advance 1d", "d20=15").stage(), Some(1));
    table.run("advance 1d", "d20=14");
    assert_eq!((table.stage(), table.score(Str)), (Some(2), 10));
    assert_eq!(table.run("advance 1d", "d20=14 d4=3").score(Str), 7);
}

#[test]
fn only_an_unbroken_day_of_rest_heals_the_ill() {
    let mut table = commoner_at(2, "red ache", "");
    table.run("harm Pat str 5", "").run("advance 1d", "d20=15");
    assert_eq!(table.score(Str), 5);
    table.run("rest Pat", "").run("advance 23h", "").run("rest Pat off", "").run("rest Pat", "");
    assert_eq!(table.run("advance 23h", "d20=15").score(Str), 5);
    assert_eq!(table.run("advance 1h", "").score(Str), 6);
}

#[test]
fn a_carers_heal_check_saves_a_failed_save() {
    let mut table = commoner_at(2, "red ache", "");
    table.run("care Pat heal=5", "").run("advance 1d", "d20=1,10");
    assert_eq!((successes(&table), table.score(Str)), (1, 10));
    table.run("advance 1d", "d20=15,15");
    assert_eq!(successes(&table), 2);
}

#[test]
fn a_poultice_is_tried_once_a_day_even_in_incubation() {
    let mut table = Table::with("staged", COMMONER);
    table.run("infect Pat filth fever", "d3=3").run("treat Pat poultice heal=4", "d20=7");
    assert!(table.refused("treat Pat poultice heal=4").contains("once a day"));
    table.run("advance 1d", "").run("treat Pat poultice heal=4", "d20=8");
    assert_eq!(table.ending(), Some(Ending::Cured));
}

#[test]
fn a_standing_poultice_comes_at_once_and_then_daily() {
    let mut table = commoner_at(1, "filth fever", "");
    assert!(table.run("order Pat poultice", "").remarked("without a carer"));
    table.run("care Pat heal=0", "d20=11");
    table.run("advance 1d", "d20=12");
    assert_eq!((table.ending(), table.checks().len()), (Some(Ending::Cured), 2));
}

#[test]
fn a_later_penalty_replaces_an_earlier_one_and_then_stays() {
    let mut table = commoner_at(1, "devil chills", "d2=1,1");
    assert_eq!(table.run("overrule Pat stage=2", "").pat().save(Save::Ref), -3);
    assert_eq!(table.run("overrule Pat stage=3", "").pat().save(Save::Ref), -3);
}

#[test]
fn nightmares_cost_concentration_from_the_second_night_pass_or_fail() {
    let mut table = commoner_at(2, "demon fever", "");
    assert_eq!(table.run("advance 1d", "d20=20").effects(), "");
    assert_eq!(table.run("advance 1d", "d20=20").effects(), "-2 Concentration");
    assert_eq!(table.run("advance 1d", "d20=20").effects(), "-3 Concentration");
    assert_eq!(table.run("scene Pat carrier-slain", "").ending(), Some(Ending::Cured));
}

#[test]
fn mummy_rot_slows_healing_and_lifting_the_curse_mends_only_magic() {
    let mut table = Table::with("staged", "level=20 hp=200 con=30");
    table.run("infect Pat mummy rot stage=2", "").run("damage Pat 100", "");
    assert_eq!(table.run("heal Pat 30", "").pat().hp(), 103);
    table.run("cast Pat remove curse cl=19", "d20=1");
    assert_eq!(table.run("heal Pat 30", "").pat().hp(), 133);
    // Two by natural healing, less one a level for the Con.
    assert_eq!(table.run("advance 1d", "d6=1,1").pat().hp(), 133 + 2 - 20);
    assert_eq!(table.run("cast Pat restoration", "").score(Con), 29);
    table.run("scene Pat rot-legs", "");
    assert_eq!(table.pat().save(Save::Ref), -2);
    table.run("cast Pat heal", "");
    assert_eq!((table.score(Con), table.effects()), (30, String::new()));
}

#[test]
fn the_drain_of_the_shakes_waits_for_a_heal_spell() {
    let mut table = commoner_at(3, "shakes", "");
    table.run("harm Pat dex 10", "").run("cast Pat remove disease", "d4=3");
    table.run("scene Pat paralysis", "");
    assert_eq!(table.run("cast Pat restoration", "").lost(Dex), (0, 3));
    table.run("cast Pat heal", "");
    assert_eq!(table.run("cast Pat restoration", "").lost(Dex), (0, 0));
    assert!(table.is(condition::PARALYZED) && table.effects().contains("crippled"));
    assert!(!table.run("cast Pat regenerate", "").is(condition::PARALYZED));
}

#[test]
fn the_aboleths_touch_clears_damage_but_not_drain() {
    let mut table = Table::with("staged", FIGHTER);
    table.run("infect Pat slimy doom stage=2", "").run("advance 12h", "d20=2 d6=5");
    assert_eq!(table.run("cast Pat remove disease", "").lost(Con), (4, 1));
    table.run("scene Pat carrier-touch", "");
    assert_eq!((table.ending(), table.lost(Con)), (Some(Ending::Cured), (0, 1)));
}

#[test]
fn the_raised_save_against_relapse_unless_the_body_was_burned() {
    let mut table = commoner_at(3, "filth fever dc=14", "d3=1");
    table.run("advance 1d", "");
    assert_eq!(table.clone().run("cast Pat raise dead", "d20=14").stage(), None);
    assert_eq!(table.clone().run("cast Pat raise dead", "d20=13").stage(), Some(0));
    table.run("scene Pat burned", "").run("cast Pat resurrection", "");
    assert_eq!((table.died_after(), table.checks().len()), (None, 0));
}

#[test]
fn only_a_humanoid_whom_ghoul_fever_killed_and_nobody_burned_rises() {
    let body = |sheet: &str, death: &str, after: &str| {
        let mut table = Table::with("staged", sheet);
        table.run("infect Pat ghoul fever stage=3", "").run("harm Pat con 9", "");
        table.run(death, if death == "kill Pat" { "" } else { "d20=1" });
        table.run(after, "").run("advance 1d", "").corpse().body.clone()
    };
    assert_eq!(body("level=3", "save Pat", "note wait"), Body::Risen("a ghoul".into()));
    assert_eq!(body("level=4", "save Pat", "note wait"), Body::Risen("a ghast".into()));
    assert_eq!(body("kind=animal", "save Pat", "note wait"), Body::Intact);
    assert_eq!(body("level=3", "kill Pat", "note wait"), Body::Intact);
    assert_eq!(body("level=3", "save Pat", "scene Pat burned"), Body::Burned);
}

#[test]
fn the_pane_says_when_a_failure_would_worsen_the_stage() {
    let stakes = |table: &mut Table| table.detail().next.unwrap().stakes.unwrap();
    assert_eq!(stakes(&mut commoner_at(1, "filth fever", "")), "stage 2 on a failure");
    let mut table = commoner_at(2, "filth fever", "d4=1");
    assert_eq!(stakes(&mut table), "1d3 Con on a failure");
    assert_eq!(stakes(table.run("advance 1d", "d20=12")), "1d3 Con and stage 3 on a failure");
}

#[test]
fn the_track_ends_in_death_for_every_disease_that_kills() {
    let ends = |disease| commoner_at(1, disease, "").detail().track.pop().unwrap();
    assert_eq!(
        ["ghoul fever", "demon fever", "filth fever", "shakes"].map(ends),
        ["death", "death", "death", "stage 3"]
    );
}

#[test]
fn frog_tea_still_counts_in_the_coma() {
    let mut table = commoner_at(3, "cackle fever", "");
    assert_eq!(successes(table.run("treat Pat frog-tea", "d20=12")), 1);
}

#[test]
fn a_save_on_demand_restarts_the_interval() {
    let mut table = commoner_at(2, "red ache", "");
    table.run("advance 10h", "").run("save Pat", "d20=15");
    assert_eq!(table.next(), ("saves", Duration::HOUR * 34));
}

#[test]
fn a_new_disease_takes_its_dc_and_count_from_its_severity() {
    for (severity, dc, count) in
        [("Mild", 10, 2), ("Moderate", 14, 3), ("Severe", 18, 4), ("Fatal", 22, 4)]
    {
        let mut table = Table::with("staged", "fort=30");
        let file = format!(
            r#"(name: "Ague", rules: Staged(severity: {severity}, stages: [(say: "Brr.")]))"#
        );
        table.library.add_disease(&file, None).unwrap();
        table
            .run("infect Pat ague", "")
            .run("advance 9d", &format!("d20={}", vec!["2"; count].join(",")));
        assert!(table.checks().iter().all(|check| check.dc == dc));
        assert_eq!((table.checks().len(), table.ending()), (count, Some(Ending::Recovered)));
    }
}

#[test]
fn homebrew_that_could_not_run_is_refused_by_field() {
    for (stages, fault) in [
        ("", "rules.stages: needs 1 to 12"),
        (r#"(say: "a", every: "0")"#, "rules.stages[0].every: an interval"),
        (r#"(say: "a", damage: [(Con, "1d")])"#, "not a dice expression"),
        (r#"(say: "a", until: Death("1 day")), (say: "b")"#, "rules.stages[1]: cannot be reached"),
        (r#"(say: "a", saves: None), (say: "b")"#, "allows no saves"),
        (r#"(say: "a", until: Half(Str)), (say: "b")"#, "does not damage"),
    ] {
        let faults = homebrew_faults(&format!("Staged(severity: Mild, stages: [{stages}])"));
        assert!(faults.contains(fault), "{faults}");
    }
}

#[test]
fn the_template_and_the_manuals_example_run() {
    let manual = manual_example(include_str!("../../../docs/rules/staged.md"));
    for file in [plaguebook::library::template(RulesetId::Staged), manual] {
        let mut table = Table::with("staged", COMMONER);
        let id = table.library.add_disease(file, None).unwrap().disease.id().clone();
        table.run(&format!("infect Pat {id}"), "").run("advance 1y", "");
        assert!(table.ending().is_some());
    }
}
