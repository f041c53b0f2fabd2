//! What the log and the menus tell the GM.

use plaguebook::creature::Effect;
use plaguebook::rules::{Event, Gauge, Tone, Visibility};

use super::{COMMON, FIGHTER, Onset, sapping, well};
use crate::support::Table;
use crate::tone;

/// Whether a line that shows without being opened matches.
fn shows(table: &Table, matches: impl Fn(&Event) -> bool) -> bool {
    let mut entries = table.campaign.log().iter();
    entries.any(|(_, entry)| entry.visibility != Visibility::Folded && matches(&entry.event))
}

#[test]
fn the_bar_on_healing_comes_and_goes_without_a_line() {
    let mut table = Onset::of(7, 20).strikes(FIGHTER, COMMON);
    table.day("d20=1 d2=1").day("d20=20 d2=1 d6=1");
    let is_bar =
        |event| matches!(event, &Event::Gained(Effect::Bars(_), _) | &Event::Lost(Effect::Bars(_)));
    assert!(!table.events().into_iter().any(is_bar));
    assert!(table.remarked("can heal 10: level 5, doubled by rest"));
}

#[test]
fn the_days_last_line_counts_the_con_that_fever_takes() {
    // 12 quarters over the threshold: 10 Int, then 2 Con, and so 1 hit point.
    let table = Onset::hot(17).strikes("hp=4", COMMON);
    assert!(table.remarked("102.85°F (threshold 99.75°F), 3 sickbed hp"));
    assert!(Onset::of(7, 20).strikes(FIGHTER, COMMON).remarked("has no fever, 42 sickbed hp"));
}

#[test]
fn a_strain_is_news_only_when_it_was_rolled() {
    for (line, dice, shown) in
        [("infect Pat grippe", "d10=4", true), ("infect Pat grippe strain=4", "", false)]
    {
        let mut table = well(FIGHTER, COMMON);
        let names =
            |event: &Event| matches!(event, Event::Remark(said) if said.contains("strain 4"));
        assert_eq!(shows(table.run(line, dice), names), shown, "{line}");
    }
}

#[test]
fn a_cure_on_a_bad_day_warns_before_and_explains_after() {
    let mut table = Onset::of(7, 20).strikes(FIGHTER, COMMON);
    let cure = "cure light wounds";
    assert_eq!(tone(table.day("d20=1 d2=2"), cure), Some(Tone::Harms));
    assert_eq!(table.run("cast Pat cure light wounds amount=9", "").sickness(), 9);
    assert!(table.remarked("can heal no disease damage"));
}

#[test]
fn recovery_shows_its_sums_and_tucks_the_spells_of_rest_away() {
    let mut table = Onset::of(7, 20).strikes(FIGHTER, COMMON);
    table.days(2, "d20=1 d2=2").run("cast Pat remove disease", "");
    table.run("treat Pat recovery care heal=9", "d20=10");
    assert!(table.remarked("+0 for ability damage, +3 for disease damage per level, +1 for weak"));
    assert_eq!(table.latest_check().dc, 14);
    let is_rest = |event: &Event| matches!(event, Event::Timed(..));
    assert!(table.events().into_iter().any(is_rest) && !shows(&table, is_rest));
}

#[test]
fn the_last_save_names_its_ability() {
    let mut table = Onset::of(3, 12).strikes(FIGHTER, &sapping(r#"(Dex, "1")"#));
    table.days(2, "d20=1").run("cast Pat remove disease", "");
    assert_eq!(table.latest_check().why, "against a lasting loss of Dex");
}

#[test]
fn weakness_that_outlives_the_case_is_announced() {
    let mut table = Onset::of(3, 15).strikes(FIGHTER, COMMON);
    table.days(4, "d20=1").run("cast Pat remove disease", "").day("");
    assert!(table.remarked("is left with -1 against infection"));
}

#[test]
fn a_cloth_under_orders_is_not_offered_again_and_lapses_in_a_coma() {
    let mut table = Onset::hot(8).strikes(FIGHTER, COMMON);
    assert!(table.run("order Pat cloth", "").refused("treat Pat cloth").contains("already"));
    let mut table = Onset::hot(17).strikes("hp=4", COMMON);
    let warns = |table: &Table| table.detail().reminders.iter().any(|note| note.contains("cloths"));
    assert!(warns(table.run("order Pat cloth", "")));
    assert!(!warns(table.run("care Pat heal=5", "")));
}

#[test]
fn the_cold_says_when_the_fever_halves_it() {
    for (quarters, label) in [(16, "the cold, to be halved"), (8, "the cold")] {
        let mut table = Onset::hot(quarters).strikes(FIGHTER, COMMON);
        table.run("treat Pat ice bath", "").run("advance 1h", "d20=1 d6=5");
        let is_cold = |event: &Event| matches!(event, Event::Rolled(what, ..) if what == label);
        assert!(table.events().into_iter().any(is_cold), "{label}");
    }
}

#[test]
fn magical_feeding_helps_only_the_comatose() {
    let feeding = "magical-feeding";
    assert_eq!(tone(&Onset::hot(8).strikes(FIGHTER, COMMON), feeding), Some(Tone::Neutral));
    assert_eq!(tone(&Onset::hot(17).strikes("hp=4", COMMON), feeding), Some(Tone::Helps));
}

#[test]
fn the_pane_gives_the_stakes_in_points_and_both_kinds_once_they_differ() {
    let mut table = Onset::of(7, 20).strikes(FIGHTER, COMMON);
    assert!(format!("{:?}", table.detail().next).contains("loses 6 to 9 hp"));
    let hp = |table: &Table| {
        table.detail().gauges.into_iter().find_map(|gauge| match gauge {
            Gauge::Figure("hp", text) => Some(text),
            _ => None,
        })
    };
    assert_eq!(hp(&table), None);
    assert_eq!(hp(table.day("d20=1 d2=2")).as_deref(), Some("33 sickbed, 37 combat"));
}
