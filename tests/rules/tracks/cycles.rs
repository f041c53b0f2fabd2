//! The cycle save, the penalties that feed back into it, and contagion.

use plaguebook::creature::{Roll, Save};
use plaguebook::games::d35::condition;
use plaguebook::rules::{CheckKind, Phase};

use super::ill;
use crate::support::{COMMONER, FIGHTER, Table};

#[test]
fn a_failed_exposure_is_stage_1_at_once_and_the_first_cycle_is_a_whole_one_later() {
    let mut table = Table::with("tracks", FIGHTER);
    assert_eq!(table.stage_after("expose Pat blinding-sickness", "d20=7"), None);
    assert_eq!(table.stage_after("expose Pat blinding-sickness", "d20=6"), Some(1));
    assert!(table.is(condition::DAZZLED));
    assert_eq!(table.run("advance 7h59m", "").checks().len(), 2);
    assert_eq!(table.stage_after("advance 1m", "d20=12"), None);
    assert!(!table.is(condition::DAZZLED));
}

#[test]
fn a_monster_sets_the_dc_unless_one_is_typed() {
    let cases = [
        ("filth-fever", 9),
        ("filth-fever from=otyugh", 10),
        ("filth-fever cr=7 mod=3", 13),
        ("filth-fever cr=1", 7),
        ("filth-fever cr=7 mod=3 dc=20", 20),
        ("mummy-rot from=mummy cr=9", 13),
    ];
    for (case, dc) in cases {
        assert_eq!(ill(FIGHTER, case).case().info.params.dc, dc, "{case}");
    }
    let mut table = Table::with("tracks", FIGHTER);
    table.run("add Husk level=8 con=- cha=16", "").run("infect Pat mummy-rot from=Husk", "");
    assert_eq!((table.case().info.params.dc, table.case().info.params.cr), (14, Some(8)));
}

#[test]
fn under_the_dc_worsens_and_five_over_improves() {
    for (face, stage) in [(6, 3), (7, 2), (11, 2), (12, 1)] {
        let mut table = ill(FIGHTER, "blinding-sickness stage=2");
        assert_eq!(table.stage_after("advance 8h", &format!("d20={face}")), Some(stage));
    }
}

#[test]
fn the_last_stage_holds_on_a_failure_and_a_natural_20_improves() {
    let mut table = ill(COMMONER, "blinding-sickness stage=4 dc=16");
    assert_eq!(table.stage_after("advance 8h", "d20=2"), Some(4));
    assert_eq!(table.stage_after("advance 8h", "d20=20"), Some(3));
}

#[test]
fn a_second_exposure_does_nothing_and_a_natural_1_worsens() {
    let mut table = ill("fort=20", "blinding-sickness dc=16");
    assert_eq!(table.stage_after("infect Pat blinding-sickness dc=30", ""), Some(1));
    assert_eq!(table.case().info.params.dc, 16);
    assert_eq!(table.stage_after("advance 8h", "d20=1"), Some(2));
}

#[test]
fn bed_rest_lowers_both_targets_and_the_better_of_save_and_heal_counts() {
    let tries = [(false, "11", 2), (false, "16", 1), (true, "1,11", 1), (true, "16,2", 1)];
    for (tended, faces, stage) in tries {
        let mut table = ill(COMMONER, "cackle-fever stage=2");
        table.run("rest Pat", "");
        if tended {
            table.run("care Pat heal=5", "");
        }
        assert_eq!(table.stage_after("advance 4h", &format!("d20={faces}")), Some(stage));
    }
}

#[test]
fn a_carer_has_no_natural_20_and_none_of_the_patients_penalties() {
    let mut table = ill(COMMONER, "filth-fever stage=4 dc=20");
    table.run("care Pat heal=0", "");
    assert_eq!(table.stage_after("advance 1d", "d20=2,20"), Some(4));
}

#[test]
fn filth_fever_saps_its_own_save_and_gives_back_only_the_maximum() {
    let mut table = ill(FIGHTER, "filth-fever stage=3 dc=10");
    assert_eq!((table.pat().hp(), table.pat().max_hp()), (36, 36));
    for (face, total, stage, max) in [(4, 9, 4, 34), (10, 14, 4, 34), (11, 15, 3, 36)] {
        assert_eq!(table.stage_after("advance 1d", &format!("d20={face}")), Some(stage));
        assert_eq!(table.checks().last().map(|check| check.die + check.bonus), Some(total));
        assert_eq!((table.pat().hp(), table.pat().max_hp()), (34, max));
    }
}

#[test]
fn withering_takes_at_least_1_a_stage_spares_the_last_point_and_follows_a_level_up() {
    assert_eq!(ill(COMMONER, "filth-fever").pat().max_hp(), 2);
    assert_eq!(ill(COMMONER, "filth-fever stage=4").pat().max_hp(), 1);
    let mut table = ill(FIGHTER, "filth-fever stage=5");
    assert_eq!(table.pat().max_hp(), 34);
    assert_eq!(table.run("set Pat level=6 hp=50", "").pat().max_hp(), 38);
}

#[test]
fn penalties_add_up_across_diseases() {
    let mut table = ill(FIGHTER, "mindfire stage=3");
    table.run("infect Pat devil-chills stage=2", "");
    assert_eq!((table.pat().save(Save::Fort), table.modifier_to(Roll::Attack)), (2, -2));
    assert_eq!(table.stage_after("save Pat mindfire", "d20=6"), Some(4));
}

#[test]
fn a_save_out_of_turn_restarts_the_cycle_but_a_change_of_stage_does_not() {
    let mut table = ill(FIGHTER, "blinding-sickness");
    table.run("advance 6h", "").run("save Pat", "d20=7").run("advance 6h", "");
    assert_eq!(table.run("overrule Pat stage=3", "").checks().len(), 1);
    assert_eq!(table.stage_after("advance 2h", "d20=12"), Some(2));
}

#[test]
fn red_ache_runs_to_30_and_its_fire_resistance_with_it() {
    let mut table = ill(COMMONER, "red-ache stage=29");
    assert_eq!(table.stage_after("advance 2d", "d20=2,2"), Some(30));
    assert_eq!(table.modifier_to(Roll::FireResistance), 30);
    assert!(table.refused("overrule Pat stage=31").contains("30"));
}

#[test]
fn slimy_doom_stops_cycling_at_stage_4_until_a_spell_brings_it_back() {
    let mut table = ill(COMMONER, "slimy-doom stage=3");
    assert_eq!(table.stage_after("advance 150m", "d20=10"), Some(4));
    assert_eq!((table.checks().len(), table.case().status().phase), (1, Phase::Transformed));
    assert!(table.refused("save Pat").contains("no save"));
    assert_eq!(table.stage_after("cast Pat improve-disease-recovery", ""), Some(3));
    assert_eq!(table.run("advance 59m", "").checks().len(), 1);
    assert_eq!(table.stage_after("advance 1m", "d20=16"), Some(2));
}

#[test]
fn only_a_death_at_stage_4_makes_a_green_slime() {
    for (stage, body) in [(3, "intact"), (4, "risen as a green slime")] {
        let mut table = ill(COMMONER, &format!("slimy-doom stage={stage}"));
        table.run("damage Pat 20", "");
        assert_eq!(table.pat().corpse.as_ref().unwrap().body.to_string(), body);
    }
}

#[test]
fn a_housemate_catches_stage_1_at_the_carriers_dc() {
    let mut table = ill(FIGHTER, "cackle-fever stage=3 dc=18");
    table.run("add Bo", "").run("advance 10m", "d20=17");
    let case = &table.patient("Bo").cases()[0];
    assert_eq!((case.status().stage, case.info.params.dc), (1, 18));
}

#[test]
fn passing_against_filth_fever_gives_1d4_hours_of_peace() {
    let mut table = ill(FIGHTER, "filth-fever stage=3");
    table.run("add Bo", "").run("advance 10m", "d20=15 d4=3").run("advance 179m", "");
    assert_eq!(table.checks().len(), 1);
    table.run("advance 1m", "d20=2");
    assert_eq!(table.checks().last().map(|check| &check.kind), Some(&CheckKind::Fort));
    assert_eq!(table.patient("Bo").cases().len(), 1);
}

#[test]
fn the_report_gives_the_odds_of_each_move() {
    let stakes = |table: &Table| {
        let (state, pat) = (table.campaign.state(), table.pat());
        table.case().report(pat, &state.staff(pat), state.now()).next.unwrap().stakes.unwrap()
    };
    let mut table = ill(FIGHTER, "blinding-sickness stage=2");
    assert_eq!(stakes(&table), "better 45%, worse 30%");
    // Heal +2 improves on 16-20 and fails on 1-10.
    assert_eq!(stakes(table.run("care Pat heal=2", "")), "better 59%, worse 15%");
    assert_eq!(stakes(table.run("cast Pat slow-disease", "")), "better 59%");
    assert_eq!(stakes(&ill(FIGHTER, "mummy-rot")), "worse 20%");
}

#[test]
fn a_monk_catches_only_the_supernatural() {
    for disease in ["demon-fever", "devil-chills", "mummy-rot"] {
        assert_eq!(ill("immune=mundane", disease).stage(), Some(1), "{disease}");
    }
    assert_eq!(ill("immune=mundane", "filth-fever").stage(), None);
}
