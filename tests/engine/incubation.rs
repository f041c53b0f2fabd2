//! `incubation=`, at an exposure and as the GM's word later.

use plaguebook::library::Library;
use plaguebook::rules::Event;
use plaguebook::time::{Duration, Instant};

use crate::support::{FIGHTER, Table};

/// Whether Pat's case incubates a minute from now, and then whether it still does a minute later.
fn either_side(table: &mut Table, after: &str) -> [bool; 2] {
    [after, "1m"].map(|wait| {
        let cases = table.run(&format!("advance {wait}"), "").patient("Pat").cases();
        cases.first().is_some_and(|case| case.is_incubating())
    })
}

#[test]
fn every_disease_that_incubates_takes_the_gms_figure() {
    let mut tried = 0;
    for disease in Library::builtin().diseases() {
        let (id, ruleset) = (disease.id(), disease.rules.ruleset());
        let mut table = Table::with(ruleset.info().word, "level=5 hp=42 con=14");
        table.run("rest Pat", "");
        let mut given = table.clone();
        let Some(case) = table.run(&format!("infect Pat {id}"), "").patient("Pat").cases().first()
        else {
            continue;
        };
        // Those that strike at once or never are not for this test.
        let falls_ill = |table: &Table| either_side(&mut table.clone(), "60d") == [false; 2];
        if !case.is_incubating() || !falls_ill(&table) {
            continue;
        }
        tried += 1;
        given.run(&format!("infect Pat {id} incubation=50h"), "");
        assert!(
            !given
                .events()
                .iter()
                .any(|it| matches!(it, Event::Timed(what, ..) if what == "incubation")),
            "{id}"
        );
        let mut sooner = given.clone();
        assert_eq!(either_side(&mut given, "49h59m"), [true, false], "{id} at exposure");
        table.run("overrule Pat incubation=80h", "");
        assert_eq!(either_side(&mut table, "79h59m"), [true, false], "{id}, later");
        sooner.run("advance 1h", "").run("overrule Pat incubation=3h", "");
        assert_eq!(either_side(&mut sooner, "1h59m"), [true, false], "{id}, sooner");
    }
    assert!(tried >= 35, "only {tried} diseases were tried");
}

#[test]
fn an_incubation_that_has_already_passed_ends_now() {
    let mut table = Table::with("srd", FIGHTER);
    table.run("infect Pat red-ache", "d3=3").run("advance 2d", "");
    table.run("overrule Pat incubation=1d", "d6=2");
    assert_eq!((table.stage(), table.next().1), (Some(1), Duration::days(3)));
    assert!(table.refused("overrule Pat incubation=1d").contains("not incubating"));
}

#[test]
fn it_is_refused_where_there_is_none() {
    let mut table = Table::with("tracks", FIGHTER);
    assert!(table.refused("expose Pat shakes incubation=1d total=99").contains("no incubation"));
    assert!(table.refused("infect Pat srd/shakes stage=1 incubation=1d").contains("stage="));
}

#[test]
fn virulence_stays_contagious_for_the_last_half_of_it() {
    let mut table = Table::with("virulence", FIGHTER);
    table.run("infect Pat head-cold", "").run("overrule Pat incubation=10d", "");
    let lines = table.run("advance 6d", "").campaign.log().iter().map(|(_, entry)| entry);
    let turned = lines.filter(|it| it.event == Event::Remark("is contagious".into()));
    assert_eq!(Vec::from_iter(turned.map(|it| it.at - Instant::START)), [Duration::days(5)]);
}
