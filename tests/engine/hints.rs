//! Usage and completion, while a line is being typed.

use itertools::Itertools;
use plaguebook::campaign::parse::{Hint, Scope, parse, verbs};
use plaguebook::rules::{ActionKind, Exposure};
use strum::VariantArray;

use crate::support::Table;

fn scope(table: &Table) -> Scope<'_> {
    Scope { state: table.campaign.state(), library: &table.library, selected: &[] }
}

fn hint(table: &Table, line: &str) -> Hint {
    Hint::of(line, scope(table)).unwrap()
}

fn words(table: &Table, line: &str) -> String {
    hint(table, line).completions.iter().map(|it| &it.word).join(" ")
}

fn completed(table: &Table, line: &str) -> String {
    hint(table, line).completions[0].line.clone()
}

#[test]
fn an_action_or_a_disease_brings_its_own_parameters() {
    let mut table = Table::with("srd", "");
    for (line, usage) in [
        ("cast Pat ", "cast WHO SPELL [by=NAME] [cl=N] [free] …"),
        ("cast Pat chill metal", "cast WHO chill-metal [by=NAME] [cl=N] amount=N [free]"),
        ("scene Pat moved 3", "scene WHO moved N [last=N]"),
        ("immunity Pat virulence/shakes ", "immunity WHO virulence/shakes [strain=N] [on|off]"),
        ("save Pat reflex ", "save WHO SAVE dc=N [bonus=N]"),
    ] {
        assert_eq!(hint(&table, line).usage, usage);
    }
    assert_eq!(words(&table, "cast Pat chill-metal cl=3 "), "free amount= by=");
    let common = Exposure::common(true).map(|param| format!("{}=", param.word)).join(" ");
    assert_eq!(words(&table, "infect Pat srd/shakes "), common);
    assert_eq!(words(&table, "infect Pat virulence/shakes "), common + " strain= how=");
    assert_eq!(words(&table, "expose Pat virulence/shakes how="), "ordinary spell tending");
    assert!(table.refused("cast Pat chill-metal").ends_with("[cl=N] amount=N [free]"));
}

#[test]
fn a_completion_takes_the_place_of_what_was_begun() {
    let mut table = Table::with("srd", "");
    table.run("add \"Old Éowyn\"", "");
    for (begun, whole) in [
        ("rest éo", "rest \"Old Éowyn\" "),
        ("rest @p", "rest @Party "),
        ("cast Pat  remove dis", "cast Pat  remove-disease "),
        ("cast Pat cure light ", "cast Pat cure-light-wounds "),
        ("expose Pat filth", "expose Pat srd/filth-fever "),
        ("expose Pat filth fever from=dire", "expose Pat filth fever from=\"dire rat\" "),
        ("care Pat By=o", "care Pat by=\"Old Éowyn\" "),
        ("condition Pat sick", "condition Pat sickened "),
        ("set Pat fo", "set Pat fort="),
    ] {
        assert_eq!(completed(&table, begun), whole);
    }
}

#[test]
fn a_ruleset_is_offered_once_it_is_in_play() {
    let mut table = Table::with("srd", "");
    let has_course = |table: &Table| {
        verbs(&table.campaign.state().settings.offered()).any(|verb| verb.name() == "course")
    };
    assert!(!has_course(&table));
    assert_eq!((words(&table, "set Pat alch"), words(&table, "order Pat mas")), Default::default());
    table.run("prefer chronic", "");
    assert!(has_course(&table));
    assert_eq!(words(&table, "set Pat alch"), "alchemy=");
    assert_eq!(words(&table, "order Pat mas"), "masks");
    assert_eq!(words(&table, "course Pat drug="), "herbs antibiotics penicillin");
}

#[test]
fn every_action_is_read_by_the_word_that_completion_gives() {
    let table = Table::with("srd", "");
    for &kind in ActionKind::VARIANTS {
        for spec in scope(&table).catalog().actions(kind) {
            let line = format!("{} Pat {} ", kind.verb(), spec.id.word());
            let usage = hint(&table, &line).usage;
            assert!(spec.all_params().all(|param| usage.contains(&param.to_string())), "{usage}");
            let fault = parse(&line, scope(&table)).err().map(|why| why.to_string());
            assert!(fault.is_none_or(|why| why.ends_with(&usage)), "{line}");
        }
    }
}

#[test]
fn a_plain_save_is_one_that_the_game_keeps() {
    assert_eq!(words(&Table::with("srd", ""), "save Pat "), "fort ref will");
    let mut table = Table::with("5e", "");
    assert_eq!(words(&table, "save Pat "), "con");
    assert_eq!(words(&table, "save Pat con "), "dc= bonus=");
    table.run("save Pat con dc=10", "d20=5").refused("save Pat will dc=10");
}
