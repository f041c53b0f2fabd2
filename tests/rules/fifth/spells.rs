//! Contagion and harm.

use plaguebook::games::fifth::condition::{POISONED, STUNNED};
use plaguebook::rules::Ending;

use super::{SHEET, hp, stricken};
use crate::support::Table;

#[test]
fn contagion_is_a_race_to_three() {
    let mut table = Table::with("5e", SHEET);
    table.run("add Hag spell-dc=14", "").run("cast Pat contagion disease=seizure by=Hag", "");
    assert!(table.checks().is_empty() && table.effects().contains("disadvantage on Dex saves"));
    table.run("advance 4r", "d20=12,11,12,11");
    assert_eq!(table.clone().run("advance 1r", "d20=12").ending(), Some(Ending::Recovered));
    assert_eq!(table.run("advance 6d", "d20=11").stage(), Some(2));
    assert_eq!((table.run("advance 1d", "").stage(), table.checks().len()), (None, 5));
    table.refused("cast Pat contagion disease=harm");
}

#[test]
fn slimy_doom_hampers_its_own_saves_and_flesh_rot_doubles_damage() {
    let mut table = stricken("5e", "slimy doom");
    assert!(table.run("damage Pat 1", "").is(STUNNED));
    assert!(!table.run("advance 1r", "d20=20,3").is(STUNNED));
    assert!(!table.checks()[0].passed());
    assert_eq!(hp(stricken("5e", "flesh rot").run("damage Pat 6", "")).0, 26);
}

#[test]
fn harm_spares_the_last_hit_point_and_lowers_the_maximum_for_an_hour() {
    let dice = |face: &str| format!("d6={}", [face; 14].join(","));
    let table = Table::with("5e", SHEET);
    let cast = |rolls: String| table.clone().run("cast Pat harm dc=15", &rolls).clone();
    let passed = cast(format!("d20=13 {}", dice("2")));
    assert_eq!((hp(&passed), passed.stage()), ((24, 38), None));
    assert_eq!(hp(&cast(format!("d20=12 {}", dice("6")))), (1, 1));
    let mut failed = cast(format!("d20=12 {}", dice("2")));
    assert_eq!(hp(&failed), (10, 10));
    assert_eq!(hp(failed.run("advance 1h", "")), (10, 38));
}

#[test]
fn the_contagion_of_2024_clings_against_a_cure() {
    let mut table = Table::with("5e-2024", SHEET);
    table.run("cast Pat contagion dc=15 ability=con", "d20=12 d8=1,1,1,1,1,1,1,1,1,1,1");
    assert_eq!((hp(&table).0, table.is(POISONED)), (27, true));
    assert_eq!(table.run("cast Pat lesser restoration", "d20=20,12").stage(), Some(1));
    assert_eq!(table.run("treat Pat lay on hands", "d20=13,13").ending(), Some(Ending::Cured));
}
