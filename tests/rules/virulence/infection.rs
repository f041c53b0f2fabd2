//! Strains, exposure, carriers and contagion.

use plaguebook::creature::Immunity;

use super::{COMMON, COMMONER, FIGHTER, Onset, sapping, well};
use crate::support::Table;

#[test]
fn a_disease_that_saps_abilities_rolls_its_strain_on_a_d12() {
    for (face, strain) in [(2, 2), (3, 1), (12, 10)] {
        let mut table = Table::with("virulence", FIGHTER);
        table.run("infect Pat filth fever", &format!("d12={face}"));
        assert_eq!(table.case().info.params.variety, Some(strain));
        assert_eq!(table.case().info.params.dc, 12);
    }
}

#[test]
fn one_command_rolls_one_strain_and_the_dc_follows_it() {
    let mut table = Table::with("virulence", FIGHTER);
    let file = r#"(name: "Rheum", rules: Virulence(dc: Rolled(d12: 7, modifier: -2), say: "Oh."))"#;
    table.library.add_disease(file, None).unwrap();
    table.run("add Sam", "").run("infect Pat,Sam rheum", "d10=4");
    for name in ["Pat", "Sam"] {
        let params = table.patient(name).cases()[0].info.params;
        assert_eq!((params.variety, params.dc), (Some(4), 15));
    }
}

#[test]
fn the_relief_target_depends_on_whether_abilities_are_sapped() {
    assert_eq!(Onset::of(4, 15).strikes(FIGHTER, COMMON).relief(), (0, 38));
    assert_eq!(Onset::of(4, 15).strikes(FIGHTER, &sapping(r#"(Dex, "1")"#)).relief(), (0, 31));
}

#[test]
fn incubation_is_silent_and_turns_contagious_halfway() {
    let mut table = well(FIGHTER, COMMON);
    table.run("expose Pat grippe strain=3", "d20=9");
    assert_eq!(table.stage(), None);
    table.run("expose Pat grippe strain=3", "d20=8").run("advance 719m", "");
    assert!(!table.contagious());
    assert!(table.run("advance 1m", "").contagious());
    assert!(!table.has_line("You ache."));
    table.run("advance 12h", "");
    assert!(table.step() == "active" && table.contagious() && table.has_line("You ache."));
    table.days(4, "d20=20 d6=1").run("cast Pat remove disease", "");
    assert!(table.step() == "recovery" && !table.contagious());
}

#[test]
fn half_of_the_active_stage_is_half_of_the_first_countdown() {
    let mut table = Onset::of(3, 15).strikes(FIGHTER, "contagious: (active: Half)");
    assert!(table.days(4, "d20=20 d6=1").contagious());
    assert!(!table.day("d20=20 d6=1").contagious());
}

#[test]
fn a_corpse_is_contagious_only_if_the_disease_says_so() {
    for corpse in [true, false] {
        let rules = format!("contagious: (corpse: {corpse})");
        let mut table = Onset::of(8, 15).strikes(COMMONER, &rules);
        table.day("d20=1 d3=3");
        assert_eq!(table.pat().corpse.as_ref().unwrap().contagious, corpse);
    }
}

#[test]
fn contagion_passes_on_the_strain_and_dc() {
    let mut table = Onset::of(7, 19).strikes(FIGHTER, COMMON);
    table.run("add Sam", "").run("advance 1h", "d20=1");
    assert_eq!(table.patient("Sam").cases()[0].info.params, table.case().info.params);
}

#[test]
fn two_hundreds_make_a_carrier_whom_only_heal_or_wish_clears() {
    let mut table = well(FIGHTER, COMMON);
    assert_eq!(table.clone().run("infect Pat grippe", "d100=100,99").step(), "incubating");
    table.run("infect Pat grippe", "d100=100,100").run("advance 400d", "");
    assert!(table.stage() == Some(0) && table.contagious() && !table.has_line("You ache."));
    assert!(table.refused("treat Pat incubation care heal=20").contains("carrier"));
    assert!(table.refused("save Pat").contains("carries"));
    for (spell, stage) in
        [("remove disease", Some(0)), ("limited wish", Some(0)), ("heal", None), ("wish", None)]
    {
        assert_eq!(table.clone().run(&format!("cast Pat {spell}"), "").stage(), stage, "{spell}");
    }
}

/// The fighter after a short bout of strain 5 at DC 12, with these dice for immunity.
fn survivor(dice: &str) -> Table {
    let mut table = Onset::of(5, 12).strikes(FIGHTER, COMMON);
    table.run("cast Pat remove disease", dice);
    assert_eq!(table.stage(), None);
    table
}

#[test]
fn complete_immunity_blocks_every_strain_unless_a_spell_inflicts_it() {
    let mut table = survivor("d8=4 d12=4");
    assert_eq!(table.immunities(), [Immunity::Complete]);
    assert_eq!(table.run("infect Pat grippe strain=9", "").stage(), None);
    assert_eq!(table.run("infect Pat grippe strain=9 how=spell", "").stage(), Some(0));
}

#[test]
fn strain_immunity_blocks_that_strain_alone() {
    let mut table = survivor("d8=4 d12=3");
    assert_eq!(table.run("infect Pat grippe strain=5", "").stage(), None);
    assert_eq!(table.run("infect Pat grippe strain=6", "").stage(), Some(0));
}

#[test]
fn resistance_adds_two_to_every_save_against_its_strain() {
    let mut table = survivor("d8=3 d12=4");
    assert_eq!(table.run("expose Pat grippe strain=6", "d20=20").latest_check().bonus, 6);
    assert_eq!(table.run("expose Pat grippe strain=5", "d20=1").latest_check().bonus, 8);
    assert_eq!(table.day("").next_save_bonus(), 10);
    assert_eq!(survivor("d8=3 d12=3").immunities(), []);
}

#[test]
fn protection_from_disease_adds_what_the_gm_enters() {
    let mut table = well(FIGHTER, COMMON);
    table.run("cast Pat protection from disease amount=4", "").run("expose Pat grippe", "d20=5");
    assert_eq!((table.latest_check().bonus, table.stage()), (10, None));
}
