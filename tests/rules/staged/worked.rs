//! Whole courses, worked out by hand with the dice given.

use plaguebook::creature::Ability::{Con, Dex, Str, Wis};
use plaguebook::creature::{Body, Condition, Hurt, Save};
use plaguebook::games::d35::condition;
use plaguebook::rules::Ending;
use plaguebook::time::Duration;

use super::{commoner_at, successes};
use crate::support::{COMMONER, FIGHTER, Table};

#[test]
fn a_pass_holds_the_gate_and_the_next_failure_opens_it() {
    let mut table = Table::with("staged", COMMONER);
    table.run("expose Pat blinding sickness", "d20=15 d3=2").run("advance 47h", "");
    assert_eq!((table.stage(), table.checks().len()), (Some(0), 1));
    table.run("advance 25h", "d4=2 d20=3");
    assert_eq!(table.stage(), Some(1));
    table.run("advance 24h", "d20=16");
    assert_eq!((table.stage(), successes(&table)), (Some(1), 1));
    table.run("advance 24h", "d20=9 d6=3,4");
    assert_eq!((table.stage(), table.effects()), (Some(2), "-4 Search and Spot".into()));
    table.run("advance 167h", "d20=2,2,2,2,2,2");
    assert_eq!(table.stage(), Some(2));
    table.run("advance 1h", "d20=2,10");
    assert_eq!((table.elapsed(), table.stage()), (Duration::HOUR * 288, None));
    assert_eq!(table.effects(), "blind in one eye");
}

#[test]
fn the_last_save_comes_before_the_roll_for_the_eyes() {
    let mut table = commoner_at(1, "blinding sickness", "d4=4");
    table.run("advance 3d", "d20=16,16,16").run("overrule Pat stage=2", "d6=1,1");
    table.run("advance 24h", "d20=5");
    assert_eq!(table.effects(), "-8 Search and Spot");

    let mut spared = table.clone();
    spared.run("advance 24h", "d20=16");
    assert_eq!((spared.ending(), spared.effects()), (Some(Ending::Recovered), String::new()));

    table.run("advance 24h", "d20=15,11");
    assert_eq!((table.ending(), table.effects()), (Some(Ending::Spent), "blinded".into()));
    table.run("cast Pat remove blindness", "");
    assert!(!table.is(condition::BLINDED));
}

/// A commoner with one success and Con 9, a day before the gate of filth fever's second stage.
fn filthy() -> Table {
    let mut table = Table::with("staged", COMMONER);
    table.run("expose Pat filth fever", "d20=11 d3=1").run("advance 48h", "d20=12");
    assert_eq!((table.stage(), successes(&table)), (Some(1), 1));
    table.run("advance 24h", "d20=4 d4=1");
    assert_eq!((table.stage(), table.score(Con)), (Some(2), 10));
    table.run("advance 24h", "d20=3 d3=1");
    assert_eq!(table.score(Con), 9);
    table
}

#[test]
fn successes_add_up_across_stages_and_a_new_stage_deals_no_damage_on_entry() {
    let mut table = filthy();
    table.run("advance 24h", "d20=13");
    assert_eq!((table.ending(), table.score(Con)), (Some(Ending::Recovered), 9));
}

#[test]
fn lost_con_fails_a_save_and_gangrene_outgrows_the_lesser_cures() {
    let mut table = filthy();
    table.run("advance 24h", "d20=12 d3=2,1");
    assert_eq!((table.stage(), table.score(Con)), (Some(3), 7));
    assert_eq!(table.next(), ("dies", Duration::HOUR * 144));

    table.run("cast Pat remove disease", "");
    assert!(table.refused("treat Pat poultice heal=20").contains("no use after stage 2"));
    assert_eq!(table.stage(), Some(3));
    table.run("treat Pat amputate", "");
    assert_eq!((table.ending(), table.effects()), (Some(Ending::Cured), "a lost limb".into()));
}

#[test]
fn cackle_fever_ends_in_a_coma_at_wis_0() {
    let mut table = commoner_at(2, "cackle fever", "");
    table.run("harm Pat wis 7", "").run("advance 12h", "d20=6 d4=4 d6=2,3,4");
    assert_eq!((table.stage(), table.score(Wis)), (Some(3), 0));
    assert!(table.is(Condition::COMATOSE));
    table.run("advance 2d", "");
    assert_eq!((table.died_after(), table.checks().len()), (Some(Duration::HOUR * 21), 1));
}

#[test]
fn frog_tea_is_one_save_and_a_second_dose_kills() {
    let mut table = commoner_at(1, "cackle fever", "d3=3");
    table.run("save Pat", "d20=16").run("overrule Pat stage=2", "");
    table.run("treat Pat frog-tea", "d20=12");
    assert_eq!(successes(&table), 2);
    table.run("advance 11h", "").run("treat Pat frog-tea", "d4=3");
    assert_eq!(successes(&table), 2);
    table.run("advance 1h", "d20=16");
    assert_eq!(successes(&table), 3);

    let mut saved = table.clone();
    saved.run("cast Pat neutralize poison", "").run("advance 3h", "");
    assert_eq!(saved.died_after(), None);
    assert_eq!(table.run("advance 3h", "").died_after(), Some(Duration::HOUR * 14));
}

#[test]
fn demon_fevers_second_save_converts_a_point_and_never_counts() {
    for (second, damage, drain) in [(13, 2, 1), (14, 3, 0)] {
        let mut table = Table::with("staged", FIGHTER);
        table.run("infect Pat demon fever stage=2", "");
        table.run("advance 24h", &format!("d20=11,{second} d6=3"));
        assert_eq!((table.score(Con), table.pat().save(Save::Fort)), (11, 4));
        assert_eq!((table.lost(Con), successes(&table)), ((damage, drain), 0));
    }
}

#[test]
fn demon_fevers_last_stage_allows_no_save_and_no_rest() {
    let mut table = commoner_at(3, "demon fever", "");
    table.run("harm Pat con 7", "").run("rest Pat", "").run("advance 24h", "d6=2");
    assert_eq!(table.score(Con), 1);
    table.run("advance 24h", "d6=1");
    assert_eq!((table.died_after(), table.checks().len()), (Some(Duration::days(2)), 0));

    assert!(table.refused("cast Pat true resurrection").contains("soul"));
    table.run("scene Pat soul-freed", "").run("cast Pat raise dead", "d20=20");
    assert_eq!((table.died_after(), table.stage(), table.score(Con)), (None, None, 1));
}

#[test]
fn a_cure_cast_before_the_curse_is_lifted_is_not_remembered() {
    let mut table = commoner_at(2, "demon fever", "");
    table.run("cast Pat remove disease", "").run("cast Pat remove curse", "");
    assert_eq!(table.stage(), Some(2));
    assert_eq!(table.run("cast Pat remove disease", "").ending(), Some(Ending::Cured));
}

#[test]
fn mummy_rots_curse_takes_a_check_and_bars_even_heal() {
    let mut table = Table::with("staged", FIGHTER);
    table.run("infect Pat mummy rot stage=2", "").run("harm Pat con 4", "");
    table.run("cast Pat heal", "").run("cast Pat remove curse cl=7", "d20=12");
    table.run("cast Pat remove disease", "").run("cast Pat remove curse cl=7", "d20=13");
    assert_eq!((table.stage(), table.score(Con)), (Some(2), 10));
    table.run("cast Pat remove disease", "");
    assert_eq!((table.ending(), table.score(Con)), (Some(Ending::Cured), 10));
}

#[test]
fn devil_chills_strikes_at_onset_and_rest_heals_before_the_save() {
    let mut table = Table::with("staged", FIGHTER);
    table.run("expose Pat devil chills", "d20=7 d4=1").run("advance 24h", "d2=2,2");
    assert_eq!((table.score(Str), table.pat().save(Save::Ref)), (14, -1));
    table.run("rest Pat", "").run("advance 24h", "d20=3 d2=1");
    assert_eq!((table.stage(), table.score(Str)), (Some(1), 14));

    table.run("cast Pat remove disease", "").run("cast Pat bless", "");
    assert_eq!(table.stage(), Some(1));
    table.run("cast Pat remove disease", "");
    assert_eq!((table.ending(), table.effects()), (Some(Ending::Cured), String::new()));
    assert_eq!(table.lost(Str), (2, 0));
}

#[test]
fn devil_chills_at_str_0_leaves_drain_and_months_of_weakness() {
    let mut table = commoner_at(2, "devil chills", "");
    table.run("harm Pat str 6", "").run("advance 2d", "d20=14,14").run("advance 24h", "d20=5 d4=4");
    assert_eq!((table.stage(), table.score(Str), table.died_after()), (Some(3), 0, None));
    table.run("advance 24h", "d20=14 d4=2,3");
    assert_eq!((table.ending(), table.lost(Str)), (Some(Ending::Recovered), (7, 3)));
    assert_eq!(table.run("advance 59d23h", "").effects(), "-4 feats of endurance");
    assert_eq!((table.run("advance 1h", "").effects(), table.score(Str)), (String::new(), 7));
}

#[test]
fn ghoul_fever_kills_a_fighter_who_rises_as_a_ghast() {
    let mut table = Table::with("staged", FIGHTER);
    let midnight = table.run("advance midnight", "").elapsed();
    table.run("expose Pat ghoul fever", "d20=8 d8=4,4,4").run("advance 59h", "d3=3 d20=2");
    assert_eq!(table.stage(), Some(1));
    assert_eq!(table.run("advance 1h", "d20=5").stage(), Some(2));
    table.run("advance 48h", "d6=6,5");
    assert_eq!((table.stage(), table.score(Con), table.checks().len()), (Some(3), 3, 3));
    assert_eq!(table.run("advance 1h", "d20=15").score(Con), 3);
    table.run("advance 10h", "d20=14,9,3");
    assert_eq!(table.died_after(), Some(midnight + Duration::HOUR * 112));
    assert_eq!(table.corpse().body, Body::Intact);
    assert_eq!(table.run("advance 1h", "").corpse().body, Body::Risen("a ghast".into()));
}

#[test]
fn holy_water_gets_one_roll_and_late_ghoul_fever_takes_heal() {
    let mut table = Table::with("staged", FIGHTER);
    table.run("infect Pat ghoul fever stage=1", "d3=1");
    assert_eq!(table.clone().run("treat Pat holy-water", "d100=50").ending(), Some(Ending::Cured));
    table.run("treat Pat holy-water", "d100=51");
    assert!(table.refused("treat Pat holy-water").contains("no second roll"));
    table.run("advance 24h", "d20=8").run("cast Pat remove disease", "");
    assert_eq!(table.stage(), Some(2));
    assert_eq!(table.run("cast Pat heal", "").ending(), Some(Ending::Cured));
}

#[test]
fn mummy_rot_allows_no_save_and_no_healing_and_leaves_dust() {
    let mut table = Table::with("staged", COMMONER);
    let figures = |table: &mut Table| (table.stage(), table.score(Str), table.score(Con));
    table.run("rest Pat", "").run("expose Pat mummy rot", "d20=10");
    assert_eq!(figures(table.run("advance 1m", "d3=1")), (Some(1), 9, 9));
    assert_eq!(figures(table.run("advance 1d", "")), (Some(2), 8, 8));
    assert_eq!(figures(table.run("advance 1d", "d6=2,3 d3=2")), (Some(3), 6, 5));
    assert_eq!(figures(table.run("advance 1w", "")), (None, 6, 5));
    assert_eq!(table.died_after(), Some(Duration::days(4) + Duration::MINUTE));
    assert_eq!((table.checks().len(), &table.corpse().body), (1, &Body::Dust));

    assert!(table.refused("cast Pat true resurrection").contains("remove curse"));
    table.run("cast Pat break enchantment cl=9", "d20=11");
    assert!(table.refused("cast Pat resurrection").contains("too weak"));
    table.run("cast Pat true resurrection", "");
    assert_eq!((table.died_after(), table.stage(), table.checks().len()), (None, None, 2));
}

#[test]
fn half_of_an_odd_score_rounds_down() {
    let mut table = Table::with("staged", "fort=6 dex=13");
    table.run("infect Pat shakes stage=1", "d2=2").run("harm Pat dex 3", "");
    table.run("advance 24h", "d20=2 d2=1");
    assert_eq!((table.stage(), table.score(Dex)), (Some(1), 7));
    table.run("advance 24h", "d20=2 d2=1");
    assert_eq!((table.stage(), table.score(Dex)), (Some(2), 6));
}

#[test]
fn a_fit_of_the_shakes_is_worse_the_more_its_save_misses_by() {
    const FIT: &str = "-4 Dex checks and skills, -4 Reflex";
    let fit = |save: u8| {
        let mut table = commoner_at(2, "shakes", "");
        table.run("scene Pat episode", &format!("d4=1,2 d20={save}"));
        assert_eq!(successes(&table), 0);
        table
    };
    let mut mild = fit(10);
    assert!(mild.remarked("in the fit for 5 minutes"));
    assert_eq!(mild.run("scene Pat rested 9", "").effects(), FIT);
    assert_eq!(mild.run("scene Pat rested 10", "").effects(), "");

    let long = fit(5);
    assert!(long.remarked("in the fit for 10 minutes"));
    assert_eq!(long.effects(), format!("{FIT}, exhausted, -4 on all rolls"));
    let sapped = |ability| long.pat().natural(ability) != long.pat().score(ability);
    assert!(!sapped(plaguebook::creature::Ability::Str) && !sapped(Dex));

    let mut seizure = fit(4);
    assert!(seizure.is(condition::PRONE));
    assert_eq!(seizure.run("advance 5m", "").effects(), format!("{FIT}, -10 on all rolls"));
    // The daily save stands for the whole day, so the fit leaves it alone.
    assert_eq!(successes(seizure.run("save Pat", "d20=13")), 1);
}

#[test]
fn a_natural_1_infects_anyone_and_slimy_dooms_drain_is_part_of_the_roll() {
    let mut table = Table::with("staged", "fort=20 con=14");
    table.run("expose Pat slimy doom", "d20=1 d4=2").run("advance 2h", "d3=2 d2=2");
    assert_eq!((table.score(Con), table.lost(Con)), (12, (1, 1)));
}

#[test]
fn slimy_doom_ends_in_a_coma_and_then_a_puddle() {
    let mut table = commoner_at(3, "slimy doom", "");
    table.run("harm Pat con 8", "").run("advance 1h", "d20=20");
    assert_eq!((successes(&table), table.checks()[0].bonus), (1, -4));
    assert!(!table.is(Condition::COMATOSE));
    table.run("advance 1h", "d20=19");
    assert!(table.score(Con) == 1 && table.is(Condition::COMATOSE));
    table.run("advance 1h", "d20=19");
    assert_eq!(table.died_after(), Some(Duration::HOUR * 3));
    assert_eq!(table.corpse().body, Body::Slime);
    assert!(table.refused("cast Pat true resurrection").contains("by any means"));
    assert_eq!(table.pat().harm.total(Hurt::Drain(Con)), 1);
}
