//! The mechanics that only some diseases have.

use plaguebook::creature::Ability::{Cha, Con, Dex, Str, Wis};
use plaguebook::creature::Body;
use plaguebook::games::d35::condition::{
    BLINDED, CONFUSED, DEAFENED, FATIGUED, NAUSEATED, PARALYZED,
};
use plaguebook::rules::{Ending, Phase};
use plaguebook::time::Duration;

use super::{last_check, struck_by, table};
use crate::support::Table;

fn pat_with(fields: &str) -> Table {
    let mut table = table();
    table.run(&format!("set Pat {fields}"), "");
    table
}

#[test]
fn carriers_set_the_dc_and_some_the_onset() {
    let dc = |line: &str| table().run(line, "").case().info.params.dc;
    assert_eq!(dc("infect Pat filth-fever from=otyugh"), 14);
    assert_eq!(dc("infect Pat zombie-rot hd=7 mod=2"), 15);
    assert_eq!(dc("infect Pat leprosy from=boilborn"), 12);
    assert_eq!(table().run("infect Pat demon-fever from=\"night hag\"", "").stage(), Some(1));
    let mut table = table();
    table.run("add Otyugh count=2", "").run("infect Pat filth-fever from=\"Otyugh 2\"", "");
    assert_eq!(table.case().info.params.dc, 14);
}

#[test]
fn a_leper_passes_it_on_at_the_dc_to_catch_it() {
    let mut table = table();
    table.run("add Leper npc=yes", "").run("infect Leper leprosy", "");
    assert_eq!(last_check(table.run("expose Pat leprosy from=Leper", "d20=7")), (12, 12));
}

#[test]
fn blinding_sickness_tests_sight_on_three_points() {
    assert!(struck_by("blinding-sickness", "d4=2").checks().is_empty());
    assert!(struck_by("blinding-sickness", "d4=3 d20=10").is(BLINDED));
    assert!(!struck_by("blinding-sickness", "d4=3 d20=11").is(BLINDED));
}

#[test]
fn one_side_save_covers_both_abilities_and_breaks_no_run() {
    let table = struck_by("waste-trembles", "d3=2,3 d20=2");
    assert_eq!((table.lost(Str), table.lost(Dex), table.checks().len()), ((1, 1), (2, 1), 1));
    assert_eq!(struck_by("scarlet-leprosy", "d6=3,3").lost(Con), (2, 1));
}

#[test]
fn heartrot_has_two_effects_and_two_frequencies() {
    let mut table = struck_by("heartrot", "d2=2");
    assert_eq!((table.lost(Wis), table.conditions()), ((2, 0), vec![NAUSEATED]));
    table.run("advance 5r", "d20=2,2,2,20,20 d3=1,1,1");
    assert_eq!((table.lost(Con), table.lost(Wis)), ((0, 3), (2, 0)));
    assert_eq!(table.next().1, Duration::ROUND * 5 + Duration::DAY);
    assert_eq!(table.run("advance 1d", "d20=20").ending(), Some(Ending::Recovered));
}

#[test]
fn a_floor_leaves_a_point_and_a_stack_has_a_limit() {
    let mut table = pat_with("wis=3");
    assert_eq!(table.run("infect Pat rabies stage=1", "d3=3").lost(Wis), (2, 0));
    let mut table = struck_by("anxiety-spores", "");
    table.run("advance 7m", "d20=2,2,2,2,2,2,20");
    assert!(table.effects().contains("-5 saves against emotion"));
}

#[test]
fn a_penalty_against_disease_reaches_every_diseases_saves() {
    let mut table = struck_by("eidite-sickness", "d3=1");
    assert_eq!(last_check(table.run("expose Pat srd/shakes", "d20=12")), (13, 13));
    assert_eq!(last_check(table.run("advance 1d", "d20=19")), (20, 20));
}

#[test]
fn boot_soup_paralyzes_when_no_speed_is_left() {
    let mut table = pat_with("speed=15");
    table.run("infect Pat boot-soup stage=1", "d3=1").run("advance 1d", "d20=2 d3=1");
    assert!(!table.is(PARALYZED));
    table.run("advance 1d", "d20=2 d3=1").run("treat Pat flame", "d8=3");
    assert_eq!((table.stage(), table.pat().hp(), table.is(PARALYZED)), (None, 37, true));
}

#[test]
fn some_harm_is_proof_against_magic_until_the_cure() {
    let mut table = struck_by("zombie-rot", "d2=2");
    assert_eq!(table.run("cast Pat restoration", "").lost(Con), (2, 0));
    assert_eq!(table.run("cast Pat heal", "").lost(Con), (0, 0));
    assert_eq!(struck_by("bluespit", "d6=4").run("heal Pat 9", "").pat().nonlethal(), 4);
}

#[test]
fn an_effect_that_waits_on_damage_outlasts_the_cure() {
    let mut table = struck_by("pf1/cholera", "d2=2");
    table.run("advance 2d", "d20=20,20");
    assert_eq!((table.stage(), table.conditions()), (None, vec![FATIGUED]));
    assert_eq!(table.run("advance 1d", "").conditions(), [FATIGUED]);
    assert_eq!(table.run("advance 1d", "").conditions(), []);
}

#[test]
fn an_ability_at_zero_may_transform_burst_or_feign_death() {
    let mut table = pat_with("cha=6");
    table.run("infect Pat tursas stage=1", "d3=1 d6=6").run("cast Pat heal", "");
    assert_eq!(table.case().status().phase, Phase::Transformed);
    assert_eq!(table.run("cast Pat miracle", "").stage(), None);

    let mut table = pat_with("int=4");
    assert_eq!(
        table.run("infect Pat vitrify stage=1", "d4=4").case().status().phase,
        Phase::Active
    );
    assert_eq!(table.run("advance 1d", "d20=2 d4=1").case().status().phase, Phase::Transformed);

    let mut table = pat_with("str=4");
    table.run("infect Pat wolf-in-sheeps-clothing-egg stage=1", "d4=4 d6=1,2,3");
    assert_eq!((table.ending(), table.pat().hp()), (Some(Ending::Spent), 34));

    let mut table = pat_with("cha=4");
    table.run("infect Pat false-death stage=1", "d4=4");
    assert_eq!(table.next(), ("wakes", Duration::WEEK));
    assert_eq!((table.run("advance 1w", "").stage(), table.lost(Cha)), (None, (0, 0)));
}

#[test]
fn failures_bring_steps_of_worsening() {
    let mut table = struck_by("green-haze", "");
    assert!(!table.run("advance 2d", "d20=20,2").is(BLINDED));
    assert!(table.run("advance 1d", "d20=2").is(BLINDED));

    let mut table = struck_by("cowards-mark", "");
    assert!(!table.run("advance 2d", "d20=20,2").effects().contains("shaken"));
    assert!(table.run("advance 1d", "d20=2").effects().contains("shaken"));
}

#[test]
fn a_table_moves_up_past_what_has_been_had() {
    let mut table = struck_by("forsaken-agony", "d6=1,4");
    assert_eq!(table.run("advance 1d", "d20=2 d6=1,4").conditions(), [BLINDED, DEAFENED]);
    assert_eq!(table.run("advance 1d", "d20=2 d6=1,5").pat().shift(Dex), -1);
    assert_eq!(table.run("advance 1d", "d20=2 d6=1 d4=3").lost(Con), (0, 3));
}

#[test]
fn chance_a_natural_one_and_a_wound_each_bring_their_effect() {
    assert!(struck_by("pf1/tetanus", "d4=1 d100=50").effects().contains("cannot speak"));
    assert!(!struck_by("pf1/tetanus", "d4=1 d100=51").effects().contains("cannot speak"));

    let mut table = struck_by("fungal-flu", "d4=1");
    assert!(table.run("advance 2d", "d20=1,20 d4=1").is(BLINDED));
    assert!(!table.run("advance 1d", "d20=20").is(BLINDED));

    let mut table = struck_by("brainworms", "d3=1,1");
    assert!(table.run("damage Pat 1", "d20=8").is(CONFUSED));
    assert!(!table.run("advance 10m", "").is(CONFUSED));
}

#[test]
fn a_kind_may_save_worse_need_more_or_be_spared() {
    let mut table = pat_with("kind=humanoid,reptile");
    assert_eq!(last_check(table.run("expose Pat the-scales", "d20=12 d4=1")), (15, 16));
    assert_eq!(table.run("advance 3d", "d20=20,20").stage(), Some(1));
    assert_eq!(table.run("advance 2d", "d20=20").stage(), None);
    assert_eq!(pat_with("kind=troll").run("infect Pat bloodfire-fever", "").stage(), None);
}

#[test]
fn an_infestation_gets_past_immunity_and_only_magic_or_the_knife_ends_it() {
    let mut table = pat_with("immune=all");
    assert_eq!(table.run("infect Pat shakes", "").stage(), None);
    table.run("infect Pat botfly-larvae", "").run("advance 3d", "d20=20,20,20");
    assert_eq!(table.clone().run("cast Pat remove-disease", "").stage(), None);
    table.run("treat Pat extraction heal=4", "d20=10 d8=2");
    assert_eq!((table.stage(), table.pat().hp()), (Some(1), 38));
    table.run("treat Pat extraction heal=4", "d20=11 d8=3");
    assert_eq!((table.stage(), table.pat().hp()), (None, 35));
}

#[test]
fn each_grub_feeds_and_is_cut_out_by_itself() {
    let mut table = struck_by("rot-grubs", "d6=2 d2=2");
    assert_eq!(table.lost(Con), (4, 0));
    assert_eq!(table.clone().run("treat Pat flame", "d6=1").stage(), None);
    assert!(table.run("advance 2r", "d20=20,20").refused("treat Pat flame").contains("too late"));
    table.run("treat Pat extraction heal=10", "d20=10 d6=1,2").run("advance 1r", "d20=2 d2=1");
    assert_eq!(table.lost(Con), (5, 0));
    table.run("scene Pat infested", "d6=3").run("advance 1r", "d20=2 d2=1");
    assert_eq!(table.lost(Con), (9, 0));
}

#[test]
fn eggs_allow_no_save_and_kill_on_their_day() {
    let mut table = table();
    table.run("expose Pat ground-wasp-eggs", "d6=2");
    assert_eq!((table.conditions(), table.checks().len()), (vec![PARALYZED], 0));
    assert_eq!(table.clone().run("cast Pat remove-paralysis", "").conditions(), []);
    assert_eq!(table.run("advance 3d", "").died_after(), Some(Duration::days(2)));
}

#[test]
fn doses_of_arsenic_add_up() {
    let mut table = struck_by("sleeping-sickness", "d4=1");
    assert_eq!(table.run("treat Pat arsenic", "d100=31").stage(), Some(1));
    assert_eq!(table.run("treat Pat arsenic", "d100=60").stage(), None);
}

#[test]
fn doses_raise_an_addictions_dc_and_clean_days_lower_it() {
    let dc = |table: &Table| table.case().info.params.dc;
    let mut table = table();
    table.run("infect Pat moderate-addiction dc=14", "").run("advance 1d", "d20=20");
    assert_eq!((table.pat().shift(Str), table.pat().max_hp()), (-1, 35));
    table.run("scene Pat dose 30", "").run("harm Pat wis 1", "");
    assert_eq!((dc(&table), table.pat().shift(Str)), (14, 0));
    table.run("scene Pat dose 30", "").run("scene Pat dose 30", "").run("advance 30m", "");
    assert_eq!((dc(&table), table.pat().shift(Str)), (18, -1));
    assert_eq!(last_check(table.run("advance 1d", "d20=20")).1, 16);
    assert_eq!(last_check(table.run("advance 1d", "d20=20")).1, 14);
    assert_eq!(dc(table.run("scene Pat dose", "")), 18);
    assert_eq!(table.run("advance 2d", "d20=20,20").stage(), Some(1));
    assert_eq!(last_check(table.run("advance 1d", "d20=20")).1, 14);
    assert_eq!((table.stage(), table.pat().hp()), (None, 40));
}

#[test]
fn victims_rise_by_their_kind_and_size() {
    for (fields, form) in [("", "a ghast"), ("kind=animal", "a plague zombie")] {
        let mut table = pat_with(&format!("con=4 {fields}"));
        table.run("infect Pat pallid-gift", "d6=4,1,1").run("advance 2h", "");
        assert_eq!(table.corpse().body, Body::Risen(form.into()));
    }
}

#[test]
fn only_some_diseases_spread_and_a_corpse_may_take_days_to() {
    let spreads = |disease| struck_by(disease, "").case().status().spread.is_some();
    assert!(spreads("anthrakitis") && !spreads("filth-fever") && !spreads("forsaken-agony"));

    let rules =
        r#"Pf1(dc: 10, effect: [Damage(Con, "20")], spreads: (corpse: "2 days"), say: "Oh.")"#;
    let mut table = super::homebrew::facing(rules);
    table.run("infect Pat ague", "");
    assert!(!table.run("advance 47h", "").corpse().contagious);
    assert!(table.run("advance 1h", "").corpse().contagious);
}
