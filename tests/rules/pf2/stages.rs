//! Degrees of success, and how they move a case.

use plaguebook::creature::{Roll, Save};
use plaguebook::dice::Degree::{CriticalFailure, CriticalSuccess, Failure, Success};
use plaguebook::games::GameId;
use plaguebook::rules::{Ending, Knowledge};
use plaguebook::rulesets::catalog;
use plaguebook::time::Duration;

use super::{at_noon, bonus, conditions, hp, stricken};

#[test]
fn a_natural_1_or_20_moves_the_degree_by_one() {
    for (dc, face, degree) in [
        (23, 3, CriticalFailure),
        (23, 4, Failure),
        (23, 13, Success),
        (23, 20, CriticalSuccess),
        (40, 20, Failure),
        (14, 1, CriticalFailure),
    ] {
        let mut table = at_noon("");
        table.run(&format!("expose Pat bubonic plague dc={dc}"), &format!("d20={face}"));
        assert_eq!(table.checks()[0].degree, degree, "{face} against DC {dc}");
    }
}

#[test]
fn con_is_a_score_or_a_modifier() {
    let sheet = |con: &str| at_noon(&format!("con={con}")).pat().sheet.clone();
    assert!(["14", "15", "2"].iter().all(|con| sheet(con) == sheet("+2")));
    assert_eq!(sheet("8"), sheet("-1"));
    let con = catalog(GameId::Pf2).field("con").unwrap();
    for (typed, written) in [("14", "2"), ("-5", "-5"), ("26", "+8"), ("-", "-")] {
        assert_eq!(sheet(typed).read(con).unwrap(), written);
        assert_eq!(sheet(written), sheet(typed));
    }
    assert!(at_noon("").refused("set Pat con=stout").contains("a modifier such as +2"));
    assert!(at_noon("").refused("set Pat feats=toughness").contains("fast-recovery"));
}

#[test]
fn a_case_goes_up_and_down() {
    let mut table = at_noon("");
    table.run("expose Pat bubonic plague", "d20=6").run("advance 1d", "");
    assert_eq!((table.stage(), table.pat().save(Save::Fort)), (Some(1), 9));
    table.run("advance 1d", "d20=7");
    assert_eq!((table.stage(), bonus(&table)), (Some(2), 9));
    assert_eq!(conditions(&table), "enfeebled 2, fatigued");
    table.run("advance 1d", "d20=8");
    assert_eq!((table.stage(), conditions(&table)), (Some(1), "fatigued".into()));
    table.run("advance 1d", "d20=8").run("advance 19h", "");
    assert_eq!((table.ending(), conditions(&table)), (Some(Ending::Recovered), "fatigued".into()));
    assert_eq!(conditions(table.run("advance 1h", "")), "");
}

#[test]
fn only_the_worst_status_penalty_counts() {
    let mut table = at_noon("");
    table
        .run("infect Pat choking death stage=3", "")
        .run("treat Pat antiplague grade=moderate", "");
    table.run("infect Pat carrion fever stage=1", "");
    assert_eq!(conditions(&table), "drained 2, fatigued, sickened 1");
    let pat = table.pat();
    assert_eq!((pat.save(Save::Fort), pat.adjustment(Roll::Ac, &None)), (8, -1));
    table.run("treat Pat treat-disease heal=12 against=choking-death", "d20=10");
    assert_eq!(table.detail().next.unwrap().check.unwrap().bonus, 13);
    table.run("infect Pat bonechill stage=3", "");
    let pat = table.pat();
    assert_eq!((pat.adjustment(Roll::Ac, &None), pat.save(Save::Ref)), (-3, 8 - 3));
    assert_eq!(table.detail().next.unwrap().check.unwrap().bonus, 13);
}

#[test]
fn a_virulent_disease_takes_two_successes_in_a_row() {
    let mut table = stricken("scarlet leprosy", 2, "d6=1,1");
    assert_eq!(table.run("advance 1d", "d20=9 d6=1,2").stage(), Some(2));
    assert_eq!(hp(&table), (55, 60));
    assert_eq!(table.run("advance 1d", "d20=8 d6=1,1,1,1").stage(), Some(3));
    assert_eq!(table.run("advance 1d", "d20=9 d6=1,1,1,1").stage(), Some(3));
    assert_eq!(table.run("advance 1d", "d20=9 d6=1,1").stage(), Some(2));
    assert_eq!(table.run("advance 1d", "d20=19 d6=1,1").stage(), Some(1));
}

#[test]
fn the_last_stage_repeats_and_a_new_exposure_does_nothing() {
    let mut table = stricken("bog rot", 3, "");
    assert_eq!(table.run("advance 1d", "d20=2").stage(), Some(3));
    assert_eq!(table.run("expose Pat bog rot", "").checks().len(), 1);
    assert_eq!(table.effects(), "clumsy 2, -10 feet of Speed");
    assert_eq!(table.run("advance 1d", "d20=13").effects(), "clumsy 1");
}

#[test]
fn a_maximum_duration_ends_the_case_before_the_last_save() {
    let mut table = at_noon("");
    table.run("infect Pat tangle spores", "").run("advance 5r", "d20=2,2,2,2,2");
    assert_eq!(table.stage(), Some(3));
    table.run("advance 1r", "");
    assert_eq!((table.stage(), table.checks().len()), (None, 5));
}

#[test]
fn the_pane_says_where_each_degree_leads() {
    let leads = |disease, stage| stricken(disease, stage, "").detail().next.unwrap().leads.unwrap();
    assert_eq!(leads("choking death", 2), ["dead", "stage 3", "stage 1", "cured"]);
    assert_eq!(leads("sewer haze", 2), ["stage 3", "stage 3", "stays", "stage 1"]);
}

#[test]
fn a_stage_with_no_symptoms_is_hidden_once_the_drain_has_gone() {
    let mut table = stricken("choking death", 1, "");
    assert_eq!(table.case().info.knowledge, Knowledge::Hidden);
    table.run("advance 1d", "d20=11").run("save Pat", "d20=13");
    assert_eq!((table.stage(), table.case().info.knowledge), (Some(1), Knowledge::Showing));
    assert_eq!(table.run("advance 20h", "").case().info.knowledge, Knowledge::Hidden);
}

#[test]
fn the_gm_can_move_hold_and_hurry_a_case() {
    let mut table = at_noon("");
    table.run("infect Pat tetanus", "");
    assert!(table.refused("save Pat").contains("incubating"));
    assert_eq!(conditions(table.run("overrule Pat stage=2", "")), "clumsy 2");
    table.run("hold Pat", "").run("advance 3d", "").run("hold Pat off", "");
    assert_eq!(table.next(), ("saves", Duration::HOUR * 4 + Duration::DAY * 4));
    assert_eq!(table.run("save Pat", "d20=4").stage(), Some(1));
    assert!(!table.run("overrule Pat stage=4", "").pat().is_alive());
}

#[test]
fn feats_change_the_degree_or_what_it_is_worth() {
    // Tetanus is DC 14 and sewer haze, which is virulent, DC 23 at drained 3.
    for (feat, disease, face, stage) in [
        ("fast-recovery", "tetanus", 4, Some(1)),
        ("fast-recovery", "tetanus", 14, None),
        ("fast-recovery", "sewer haze", 16, Some(2)),
        ("fast-recovery", "sewer haze", 20, Some(1)),
        ("juggernaut", "tetanus", 4, Some(1)),
        ("divine-health", "tetanus", 2, Some(1)),
        ("divine-aura", "tetanus", 3, Some(2)),
    ] {
        let mut table = at_noon(&format!("feats={feat}"));
        table.run(&format!("infect Pat {disease} stage=3"), "");
        assert_eq!(table.run("save Pat", &format!("d20={face}")).stage(), stage, "{feat} {face}");
    }
    let mut table = at_noon("feats=greater-juggernaut");
    table.run("infect Pat zombie rot", "").run("save Pat", "d20=1 d6=5");
    assert_eq!((table.stage(), hp(&table).0), (Some(2), 58));
}

#[test]
fn incapacitation_favours_a_higher_level() {
    let stage = |level| at_noon(level).run("expose Pat isqulugia", "d20=19").stage();
    assert_eq!((stage("level=11"), stage("level=12")), (Some(1), None));
}

#[test]
fn a_carrier_sets_the_dc_the_level_and_the_onset() {
    let mut table = at_noon("");
    table.run(r#"infect Pat tetanus from="rust scarab""#, "");
    let params = table.case().info.params;
    assert_eq!((params.dc, params.cr), (19, Some(5)));
    assert_eq!(table.next().1, Duration::HOUR * 4 + Duration::WEEK);
}
