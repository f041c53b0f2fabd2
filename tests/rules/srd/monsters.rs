//! The diseases as monsters give them.

use plaguebook::creature::Ability::{Cha, Con, Dex};
use plaguebook::creature::Body;
use plaguebook::rules::Ending;
use plaguebook::rulesets::Rules;
use plaguebook::store::format::{decode, encode};

use crate::support::{FIGHTER, Table, homebrew_faults};

/// A fighter one minute after a mummy's blow, down 2 Con and 3 Cha.
fn rotting() -> Table {
    let mut table = Table::with("srd", FIGHTER);
    table.run("infect Pat mummy rot from=mummy", "").run("advance 9r", "");
    assert_eq!(table.stage(), Some(0));
    table.run("advance 1r", "d6=2,3");
    table
}

#[test]
fn each_monster_has_its_own_dc() {
    for (disease, carrier, dc) in [
        ("filth fever", "dire rat", 11),
        ("filth fever", "otyugh", 14),
        ("devil chills", "barbazu", 16),
        ("devil chills", "bearded devil", 16),
        ("devil chills", "pit fiend", 27),
        ("demon fever", "night hag", 18),
        ("ghoul fever", "ghoul", 12),
        ("ghoul fever", "ghast", 15),
        ("mummy rot", "mummy", 16),
        ("mummy rot", "mummy lord", 17),
    ] {
        let mut table = Table::with("srd", FIGHTER);
        table.run(&format!("expose Pat {disease} from=\"{carrier}\""), "d20=1");
        assert_eq!((table.checks()[0].dc, table.case().info.params.dc), (dc, dc), "{carrier}");
    }
}

#[test]
fn a_barbazu_is_a_bearded_devil_under_every_ruleset_that_lists_it() {
    for ruleset in ["srd", "staged", "virulence"] {
        let mut table = Table::with(ruleset, FIGHTER);
        table.run("infect Pat devil chills from=\"Bearded Devil\"", "");
        assert_eq!(table.case().info.source.as_deref(), Some("barbazu"));
    }
}

#[test]
fn a_monster_on_the_roster_gives_what_its_kind_does() {
    let mut table = Table::with("srd", FIGHTER);
    table.run("add Ghast count=2", "").run("infect Pat ghoul fever from=\"Ghast 2\"", "");
    assert_eq!(table.case().info.params.dc, 15);
}

#[test]
fn a_humanoid_that_ghoul_fever_kills_rises_at_midnight() {
    let risen = |form: &str| Body::Risen(form.into());
    for (sheet, body) in [
        ("level=3", risen("a ghoul")),
        ("level=4", risen("a ghast")),
        ("level=4 kind=animal", Body::Intact),
    ] {
        let mut table = Table::with("srd", &format!("con=3 {sheet}"));
        table.run("infect Pat ghoul fever", "").run("advance 1d", "d3=3").run("advance 15h", "");
        assert_eq!(table.corpse().body, Body::Intact);
        assert_eq!(table.run("advance 1h", "").corpse().body, body);
    }
}

#[test]
fn one_who_dies_of_wounds_with_ghoul_fever_stays_down() {
    let mut table = Table::with("srd", FIGHTER);
    table.run("infect Pat ghoul fever stage=1", "d3=1,2");
    assert_eq!((table.score(Con), table.score(Dex)), (13, 10));
    assert_eq!(table.run("damage Pat 99", "").run("advance 2d", "").corpse().body, Body::Intact);
}

#[test]
fn no_save_ends_a_mummys_rot_and_its_dead_are_dust() {
    let mut table = rotting();
    assert_eq!((table.score(Con), table.score(Cha)), (12, 7));
    assert_eq!(table.clone().run("advance 4d", "d20=20,20,20,20").stage(), Some(1));
    table.run("harm Pat con 8", "").run("advance 1d", "d20=1 d6=6");
    assert_eq!(table.corpse().body, Body::Dust);
    assert!(table.refused("cast Pat resurrection").contains("dust"));
    assert_eq!(table.run("cast Pat true resurrection", "").stage(), None);
}

#[test]
fn the_curse_must_be_broken_before_the_cure() {
    let mut table = rotting();
    assert_eq!(table.run("cast Pat remove disease cl=5", "d20=20").stage(), Some(1));
    table.run("cast Pat remove curse cl=5", "d20=14");
    assert_eq!(table.run("cast Pat heal cl=11", "d20=20").stage(), Some(1));
    table.run("cast Pat break enchantment cl=9", "d20=11");
    assert_eq!(table.run("cast Pat remove disease", "").ending(), Some(Ending::Cured));
}

#[test]
fn healing_needs_a_caster_level_check_while_the_curse_holds() {
    let mut table = rotting();
    table.run("hp Pat 10", "");
    let cure = "cast Pat cure light wounds cl=5 amount=6";
    assert_eq!(table.run(cure, "d20=14").pat().hp(), 10);
    assert_eq!(table.run(cure, "d20=15").pat().hp(), 16);
    assert_eq!(table.run("cast Pat restoration cl=7", "d20=12").score(Con), 12);
    table.run("cast Pat remove curse cl=5", "d20=15");
    let rolled = table.checks().len();
    assert_eq!((table.run(cure, "").pat().hp(), table.checks().len()), (22, rolled));
}

#[test]
fn a_mummys_rot_survives_a_save_and_a_reload() {
    let table = rotting();
    let saved = table.campaign.snapshot();
    assert!(decode(encode(saved).unwrap().as_bytes()).unwrap() == *saved);
}

#[test]
fn homebrew_keeps_an_id_that_a_later_release_ships() {
    let mut table = Table::with("srd", FIGHTER);
    let file = r#"(name: "Ghoul fever", rules: Srd(dc: 19, damage: [], say: "Brr."))"#;
    table.library.add_disease(file, None).unwrap();
    assert_eq!(table.run("infect Pat ghoul fever", "").case().info.params.dc, 19);
    let twins = table.library.diseases().filter(|disease| disease.id().0 == "srd/ghoul-fever");
    assert!(twins.map(|it| matches!(&it.rules, Rules::Srd(rules) if rules.dc == 19)).eq([true]));
}

#[test]
fn faults_in_a_curse_a_fate_or_a_carriers_rules_are_named() {
    let faults = homebrew_faults(
        r#"Srd(dc: 9, damage: [], say: "a", curse: 0, fate: Rises(forms: []),
            from_carriers: (dc: 0, damage: [], say: "a"))"#,
    );
    for field in ["rules.curse", "rules.fate.forms", "rules.from_carriers.dc"] {
        assert!(faults.contains(field), "{faults}");
    }
}
