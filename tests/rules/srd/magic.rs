//! The core spells and conditions, against the figures of the SRD.

use plaguebook::creature::Ability::{Con, Int};
use plaguebook::creature::Condition;
use plaguebook::games::d35::condition::{DISABLED, EXHAUSTED, FATIGUED, SHAKEN};
use plaguebook::rules::Ending;
use plaguebook::rulesets::RulesetId;
use plaguebook::store::format::{decode, encode};

use crate::support::{FIGHTER, Table};

fn after(lines: &[&str]) -> Table {
    let mut table = Table::with("srd", FIGHTER);
    lines.iter().for_each(|line| _ = table.run(line, ""));
    table
}

#[test]
fn contagion_strikes_at_once_at_the_spells_dc_and_then_uses_the_diseases() {
    for (class, dc) in [("cleric", 10 + 3 + 3), ("wizard", 10 + 4 + 1)] {
        let mut table = after(&["add Vex wis=16 int=12"]);
        table.run(
            &format!("cast Pat contagion disease=mindfire by=Vex class={class}"),
            "d20=2 d4=3",
        );
        assert_eq!((table.case().disease.rules.ruleset(), table.score(Int)), (RulesetId::Srd, 7));
        table.run("advance 1d", "d20=6");
        assert!(table.checks().iter().map(|check| check.dc).eq([dc, 12]));
    }
    assert!(after(&[]).refused("cast Pat contagion disease=mummy-rot").contains("list"));
    assert!(after(&[]).refused("cast Pat contagion disease=shakes slot=2").contains("slot"));
}

#[test]
fn the_log_says_when_contagion_follows_another_ruleset() {
    let mut table = Table::with("staged", FIGHTER);
    assert!(table.run("cast Pat contagion disease=mindfire", "").remarked("Tracks rules"));
}

#[test]
fn resurrection_gives_full_hit_points_and_health() {
    for spell in ["resurrection", "true resurrection"] {
        let mut table =
            after(&["infect Pat demon fever", "harm Pat con-drain 2", "harm Pat con 12"]);
        table.run(&format!("cast Pat {spell}"), "");
        assert_eq!((table.score(Con), table.pat().hp(), table.stage()), (14, 42, None));
    }
}

#[test]
fn raise_dead_reaches_back_a_day_a_caster_level() {
    let mut table = after(&["harm Pat con 14", "advance 9d"]);
    assert_eq!(table.clone().run("cast Pat raise dead", "").score(Con), 1);
    assert!(table.run("advance 1r", "").refused("cast Pat raise dead").contains("9 days"));
    assert_eq!(table.run("cast Pat raise dead cl=10", "").pat().hp(), 5);
}

#[test]
fn raise_dead_leaves_a_magical_disease_where_it_stood_and_cures_a_mundane_one() {
    let mut table = after(&["infect Pat filth fever"]);
    table.run("infect Pat mummy rot from=mummy stage=1", "d6=1,1").run("advance 1h", "");
    table.run("damage Pat 99", "").run("advance 3d", "");
    table.campaign = decode(encode(table.campaign.snapshot()).unwrap().as_bytes()).unwrap().into();
    table.run("cast Pat raise dead", "").run("advance 22h", "");
    assert_eq!((table.patient("Pat").cases().len(), table.checks().len()), (1, 0));
    assert_eq!(table.run("advance 1h", "d20=20").checks()[0].dc, 16);
    assert_eq!(table.run("cast Pat remove disease", "d20=20").stage(), Some(1));
}

#[test]
fn raise_dead_leaves_the_magical_disease_that_killed() {
    let mut table = after(&["harm Pat con 13"]);
    table.run("infect Pat mummy rot stage=1", "d6=1").run("cast Pat raise dead", "");
    assert_eq!((table.stage(), table.score(Con)), (Some(1), 1));
    assert_eq!(table.run("cast Pat remove disease", "").ending(), Some(Ending::Cured));
}

#[test]
fn a_curse_that_raise_dead_leaves_keeps_its_effects() {
    let mut table = after(&["infect Pat tracks/mummy-rot", "kill Pat"]);
    assert!(!table.is(FATIGUED));
    assert!(table.run("cast Pat raise dead", "").is(FATIGUED));
}

#[test]
fn nothing_revives_a_body_that_still_walks() {
    let mut table = after(&["harm Pat con 13"]);
    table.run("infect Pat ghoul fever stage=1", "d3=1").run("advance 1d", "");
    for spell in ["raise dead", "resurrection", "true resurrection"] {
        assert!(table.refused(&format!("cast Pat {spell}")).contains("destroyed first"));
    }
    assert!(table.run("scene Pat destroyed", "").refused("cast Pat raise dead").contains("weak"));
    assert_eq!(table.run("cast Pat resurrection", "").pat().hp(), 42);
}

#[test]
fn heal_ends_its_list_of_conditions_and_no_other() {
    let mut table = after(&["condition Pat shaken", "condition Pat blinded for=1h"]);
    for name in "confused dazed dazzled deafened exhausted nauseated sickened stunned".split(' ') {
        table.run(&format!("condition Pat {name}"), "");
    }
    assert_eq!(table.run("cast Pat heal", "").conditions(), [SHAKEN]);
}

#[test]
fn mass_heal_and_regenerate_have_their_own_caps() {
    let healed = |spell: &str, dice| {
        let mut table = Table::with("srd", "hp=500");
        table.run("damage Pat 500", "").run(&format!("cast Pat {spell}"), dice).pat().hp()
    };
    assert_eq!((healed("mass heal cl=20", ""), healed("mass heal cl=30", "")), (200, 250));
    assert_eq!(healed("regenerate cl=15", "d8=1,2,3,4"), 25);
    assert_eq!(healed("regenerate cl=40", "d8=1,2,3,4"), 45);
}

#[test]
fn restorations_end_fatigue_and_ease_or_end_exhaustion() {
    let left = |condition: &str, spell: &str| {
        after(&[&format!("condition Pat {condition}"), &format!("cast Pat {spell}")]).conditions()
    };
    assert_eq!(left("fatigued", "lesser restoration"), []);
    assert_eq!(left("exhausted", "lesser restoration"), [FATIGUED]);
    assert_eq!(left("exhausted for=1d", "lesser restoration"), [FATIGUED]);
    for spell in ["restoration", "greater restoration", "regenerate"] {
        assert_eq!(left("exhausted", spell), []);
    }
}

#[test]
fn rest_ends_fatigue_unless_a_disease_holds_it() {
    let mut table = after(&["condition Pat exhausted", "rest Pat", "advance 1h"]);
    assert_eq!(table.conditions(), [FATIGUED]);
    assert!(table.run("advance 7h", "").is(FATIGUED));
    assert_eq!(table.run("advance 1h", "").conditions(), []);
    assert_eq!(after(&["condition Pat fatigued", "advance 1d"]).conditions(), []);
    assert_eq!(after(&["condition Pat exhausted", "lift Pat exhausted"]).conditions(), []);
    let held = ["infect Pat tracks/mummy-rot", "rest Pat", "advance 9h", "cast Pat restoration"];
    assert!(after(&held).is(FATIGUED));
}

#[test]
fn a_second_fatigue_from_another_source_exhausts() {
    let (march, flu) = ("condition Pat fatigued", "infect Pat onset/influenza stage=1");
    for lines in [[march, flu], [flu, march], [flu, "infect Pat tracks/mummy-rot"]] {
        assert!(after(&lines).is(EXHAUSTED), "{lines:?}");
    }
    assert_eq!(after(&[march, march]).conditions(), [FATIGUED]);
}

#[test]
fn con_loss_leaves_a_hit_point_a_hit_die_or_what_there_was() {
    for (wounds, left) in [(10, 17), (30, 5), (38, 4), (45, -3)] {
        let mut table = after(&[&format!("damage Pat {wounds}"), "harm Pat con 6"]);
        assert_eq!(table.pat().hp(), left);
        assert_eq!(table.run("damage Pat 2", "").pat().hp(), left - 2);
        assert_eq!(table.run("cast Pat restoration", "").pat().hp(), 42 - wounds - 2);
    }
    assert_eq!(after(&["harm Pat con 6", "damage Pat 30"]).pat().hp(), -3);
    let healed =
        after(&["damage Pat 38", "harm Pat con 6", "cast Pat cure light wounds amount=99"]);
    assert_eq!((healed.pat().hp(), healed.pat().max_hp()), (27, 27));
}

#[test]
fn nobody_gives_long_term_care_to_themselves() {
    let table = after(&["set Pat heal=20", "damage Pat 30", "care Pat by=Pat", "advance 1d"]);
    assert_eq!((table.pat().hp(), table.checks().len()), (12 + 5, 0));
}

#[test]
fn an_empty_mind_is_unconscious_and_no_hit_points_are_disabling() {
    for ability in ["int", "wis", "cha"] {
        assert!(after(&[&format!("harm Pat {ability} 10")]).is(Condition::UNCONSCIOUS));
    }
    assert!(!after(&["harm Pat str 16"]).is(Condition::UNCONSCIOUS));
    assert_eq!(after(&["damage Pat 42"]).conditions(), [DISABLED]);
    assert_eq!(after(&["damage Pat 43"]).conditions(), [Condition::UNCONSCIOUS]);
}

#[test]
fn a_standing_order_is_logged_as_a_sentence() {
    let log =
        format!("{:?}", after(&["isolate Pat", "isolate Pat off", "order Pat cloth"]).events());
    for news in ["is put in isolation", "comes out of isolation", "is to have a damp cloth"] {
        assert!(log.contains(news), "{log}");
    }
}
