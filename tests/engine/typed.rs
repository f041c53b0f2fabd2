//! Lines as people type them: each is read as it was meant, or refused.

use itertools::Itertools;
use plaguebook::campaign::parse::lookalike;
use plaguebook::creature::{Ability, Save};
use plaguebook::time::{Duration, Span};

use crate::support::Table;

const TIDE: &str = r#"(name: "Tide", week: 8,
    months: [(name: "Salt", days: 80), (name: "Highwater", days: 1, festival: true)])"#;

fn today(table: &Table) -> String {
    let state = table.campaign.state();
    state.settings.almanac.as_ref().unwrap().date(state.now())
}

fn names(table: &Table) -> String {
    table.campaign.state().creatures().map(|creature| creature.name()).join(", ")
}

#[test]
fn a_date_without_a_year_is_in_the_present_one() {
    let mut table = Table::new(1);
    assert!(table.refused("calendar gregorian date=\"16 March\"").contains("year"));
    table.run("calendar gregorian date=\"2 January 1492\"", "");
    for (typed, date) in [
        ("16 March", "16 March 1492"),
        ("March 17", "17 March 1492"),
        ("29 February", "29 February 1492"),
        ("April 1493", "1 April 1493"),
        ("15-March-44", "15 March 44"),
    ] {
        assert_eq!(today(table.run(&format!("date {typed}"), "")), date);
    }
    assert_eq!(table.refused("date March 32"), "March has 31 days in 44");
    for typed in ["15 March -44", "15 March −44", "-1492-03-15", "March 15,-44"] {
        assert!(table.refused(&format!("date {typed}")).contains("year 1"), "{typed}");
    }
}

#[test]
fn a_figure_after_a_festival_is_its_year() {
    let mut table = Table::new(1);
    table.library.add_calendar(TIDE).unwrap();
    assert_eq!(today(table.run("calendar tide date=\"Highwater 1\"", "")), "Highwater 1");
    assert_eq!(today(table.run("date Highwater 7", "").run("date Salt 3", "")), "3 Salt 7");
}

#[test]
fn a_typed_week_is_the_calendars() {
    let mut table = Table::new(1);
    table.library.add_calendar(TIDE).unwrap();
    assert_eq!(table.run("advance 1w", "").elapsed(), Duration::days(7));
    table.run("calendar tide", "").run("advance 2w1d", "");
    assert_eq!(table.elapsed(), Duration::days(7 + 17));
    assert_eq!("1 week".parse(), Ok(Duration::days(7)));
}

#[test]
fn a_field_after_a_name_is_a_field() {
    for fields in
        ["con 14 fort +3", "con:14 fort: 3", "Con 14, Fortitude 3", "con = 14 fort=3 group Inn"]
    {
        let table = Table::with("srd", fields);
        assert_eq!((table.score(Ability::Con), table.pat().sheet.save(Save::Fort)), (14, 3));
    }
    let mut table = Table::new(1);
    assert!(table.refused("add Tom con 1400").starts_with("con: "));
    assert!(table.refused("add Tom con 14 con=12").contains("twice"));
    assert!(table.refused("add Tom con 14 sturdy").contains("“sturdy” is one word too many"));
    assert!(table.refused("add the kind stranger").contains("kind="));
}

#[test]
fn a_count_beside_a_name_is_a_count() {
    for line in ["add 2 Rat", "add 2x Rat", "add Rat x2", "add Rat × 2", "add Rat count 2 hp 3"] {
        assert_eq!(names(Table::new(1).run(line, "")), "Rat 1, Rat 2", "{line}");
    }
}

#[test]
fn quotes_and_plain_names_stay_names() {
    for name in ["\"Tom con 14\"", "\"5 goblins\"", "Goblin 2", "Old Will Kind Heart", "Dex", "47"]
    {
        assert_eq!(names(Table::new(1).run(&format!("add {name}"), "")), name.replace('"', ""));
    }
}

#[test]
fn a_plus_is_not_taken_for_a_total() {
    let mut table = Table::with("srd", "hp=20");
    assert!(table.refused("hp Pat +5").contains("heal WHO 5"));
    assert!(table.refused("set Pat hp=+5").contains("no sign"));
    assert!(table.refused("set Pat level=+1").contains("no sign"));
}

#[test]
fn dice_are_never_taken_for_days() {
    let mut table = Table::with("srd", "");
    let why = table.refused("condition Pat sickened for=2d6r");
    assert!(why.contains("“2d6 rounds” or “2 days 6 rounds”"), "{why}");
    assert!(table.refused("advance 1d4m").contains("“1d4 minutes”"));
    table.run("advance 1d12h", "").run("advance 1d30m", "").run("advance 1d 4m", "");
    assert_eq!(table.elapsed(), Duration::HOUR * 84 + Duration::minutes(34));
    assert_eq!(
        lookalike("advance 1d12h").unwrap().to_string(),
        "“1d12h” is read as 1 day 12 hours; dice are written “1d12 hours”"
    );
    assert_eq!(lookalike("note 1d12h"), None);
    assert_eq!("2d6r".parse::<Span>(), "2d6 rounds".parse());
    assert_eq!("1d12h".parse(), Ok(Span::exact(Duration::HOUR * 36)));
}

#[test]
fn the_name_of_someone_removed_is_no_prefix() {
    let mut table = Table::new(1);
    table.run("add Ann", "").run("add Anna", "").run("remove Ann", "");
    assert_eq!(table.refused("kill ann"), "Ann is no longer on the roster");
    table.run("add Ann", "").run("kill Ann", "");
    assert!(table.patient("Anna").creature.is_alive());
}
