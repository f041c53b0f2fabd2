//! Medicine and elixirs.

use plaguebook::forecast::upcoming;
use plaguebook::rules::Ending;

use super::{at_noon, bonus, conditions, stricken};

#[test]
fn treat_disease_bears_on_the_next_save_alone() {
    // Bog rot is DC 13.
    for (face, worth) in [(18, 4), (8, 2), (7, 0), (1, -2)] {
        let mut table = stricken("bog rot", 3, "");
        table.run("treat Pat treat-disease heal=5", &format!("d20={face}"));
        assert!(table.refused("treat Pat treat-disease heal=5").contains("since the last save"));
        assert_eq!(bonus(table.run("advance 1d", "d20=2")), 10 + worth);
        assert_eq!(bonus(table.run("advance 1d", "d20=2")), 10);
    }
}

#[test]
fn a_carer_treats_before_each_save_that_leaves_the_time() {
    let mut table = stricken("xill eggs", 2, "");
    table.run("add Doc heal=11 toolkit=1", "").run("care Pat by=Doc", "");
    table.run("advance 8h", "d20=12,10");
    assert_eq!((table.checks()[0].bonus, bonus(&table), table.stage()), (12, 10 - 1 + 2, Some(3)));
    assert!(table.refused("treat Pat treat-disease").contains("8 hours"));
    assert_eq!(bonus(table.run("advance 4h", "d20=16")), 10 - 2);
}

#[test]
fn the_pane_does_not_guess_at_the_carers_roll() {
    let mut table = stricken("bog rot", 2, "");
    table.run("care Pat heal=30", "");
    let next = table.detail().next.unwrap();
    let next = upcoming(table.campaign.state(), table.patient("Pat"), table.case(), &next);
    assert_eq!((next.check.unwrap().bonus, next.before_care), (10, true));
}

#[test]
fn only_a_ward_medic_tends_more_than_one() {
    let mut table = at_noon("");
    table.run("add Doc", "").run("add Ann", "").run("add Bob", "");
    assert!(table.refused("care Pat,Ann by=Doc").contains("at most 1 patient"));
    table.run("set Doc feats=ward-medic", "").run("care Pat,Ann by=Doc", "");
    assert!(table.refused("care Bob by=Doc").contains("at most 2 patients"));
}

#[test]
fn robust_recovery_and_inoculation_follow_a_treatment() {
    let mut table = stricken("choking death", 2, "");
    table.run("add Doc heal=12 feats=robust-recovery,inoculation", "").run("care Pat by=Doc", "");
    table.run("advance 1d", "d20=10,8");
    assert_eq!((bonus(&table), table.ending()), (14, Some(Ending::Recovered)));
    assert_eq!(bonus(table.run("expose Pat tetanus", "d20=20")), 10);
    assert_eq!(bonus(table.run("expose Pat choking death", "d20=20")), 12);
    assert_eq!(bonus(table.run("advance 1w", "").run("expose Pat choking death", "d20=20")), 10);
}

#[test]
fn a_legendary_medic_has_one_try_a_day() {
    let mut table = stricken("tuberculosis", 2, "");
    table.run("add Doc heal=5", "");
    let treat = "treat Pat legendary-medic by=Doc";
    assert!(table.refused(treat).contains("feats"));
    table.run("set Doc feats=legendary-medic", "").run(treat, "d20=9");
    assert!(table.refused(treat).contains("once a day"));
    assert_eq!(table.run("advance 1d", "").run(treat, "d20=10").ending(), Some(Ending::Cured));
}

#[test]
fn antiplague_lasts_a_day_and_cannot_be_drunk_while_sickened() {
    let mut table = at_noon("");
    table.run("treat Pat antiplague", "").run("infect Pat dysentery stage=1", "");
    assert!(table.refused("treat Pat antiplague grade=major").contains("sickened"));
    assert_eq!(bonus(table.run("advance 1d", "d20=5")), 10 - 1 + 2);
    assert_eq!(bonus(table.run("advance 1d", "d20=5")), 10 - 1);
}

#[test]
fn a_daily_dose_stops_when_the_patient_is_sickened() {
    let mut table = at_noon("");
    table.run("order Pat antiplague grade=greater", "");
    assert_eq!(bonus(table.run("expose Pat dysentery", "d20=4")), 14);
    assert_eq!(bonus(table.run("advance 1d", "").run("save Pat", "d20=4")), 13);
    assert_eq!(bonus(table.run("advance 1d", "d20=4")), 9);
}

#[test]
fn item_bonuses_do_not_add_up_or_reach_will() {
    let mut table = at_noon("");
    table.run("treat Pat antiplague", "").run("treat Pat elixir-of-life grade=major", "");
    assert_eq!(bonus(table.run("expose Pat tetanus", "d20=20")), 13);
    assert_eq!(bonus(table.run("advance 10m", "").run("expose Pat tetanus", "d20=20")), 12);
    assert_eq!(bonus(table.run("expose Pat nightmare fever", "d20=20")), 7);
}

#[test]
fn major_antiplague_cures_up_to_level_14() {
    let dose = "treat Pat antiplague grade=major";
    assert_eq!(stricken("tetanus", 3, "").run(dose, "d20=2").ending(), Some(Ending::Cured));
    let mut table = stricken("crimson ooze", 1, "");
    assert!(table.run(dose, "").checks().is_empty());
    assert_eq!(bonus(table.run("save Pat", "d20=15")), 14);
}

#[test]
fn retching_eases_sickness_as_far_as_a_lock_allows() {
    let mut table = stricken("rabies", 2, "");
    assert_eq!(conditions(table.run("scene Pat retched", "d20=8")), "sickened 1");
    assert_eq!(conditions(table.run("scene Pat retched", "d20=7")), "");
    assert_eq!(conditions(table.run("advance 1d", "d20=6")), "sickened 1");
    assert_eq!(
        conditions(stricken("goblin pox", 3, "").run("scene Pat retched", "d20=20")),
        "sickened 1"
    );
    assert!(stricken("scarlet fever", 1, "").refused("scene Pat retched").contains("forbids"));
}

#[test]
fn the_knife_cures_a_few() {
    let mut table = stricken("crimson ooze", 3, "");
    assert_eq!(table.run("treat Pat amputation", "").effects(), "has lost a limb");
    assert!(stricken("crimson ooze", 4, "").refused("treat Pat amputation").contains("too late"));
    let mut table = stricken("xill eggs", 1, "");
    table.run("treat Pat surgery heal=10", "d20=16 d6=1,2,3,4");
    assert_eq!((table.ending(), table.pat().hp()), (Some(Ending::Cured), 50));
}
