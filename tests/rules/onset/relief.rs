//! Magic against a disease's conditions.

use plaguebook::creature::{Condition, Effect};
use plaguebook::games::d35::condition::{EXHAUSTED, FATIGUED};
use plaguebook::rules::Event;

use super::ill;
use crate::support::Table;

#[test]
fn a_removed_condition_is_back_in_a_minute() {
    for line in ["scene Pat relieved condition=fatigued", "cast Pat lesser restoration"] {
        let mut table = ill("influenza");
        table.run(line, "").run("advance 9r", "");
        assert!(!table.is(FATIGUED) && table.is(Condition::new("disoriented")), "{line}");
        assert!(table.run("advance 1r", "").is(FATIGUED), "{line}");
    }
}

#[test]
fn a_timed_condition_runs_down_while_it_is_held_off() {
    let mut table = ill("influenza");
    table.run("scene Pat relieved", "");
    assert!(table.conditions().is_empty());
    assert!(table.run("advance 9m", "").is(Condition::new("disoriented")));
    assert!(!table.run("advance 1m", "").is(Condition::new("disoriented")));
}

#[test]
fn exhaustion_is_eased_or_held_off_for_only_a_minute() {
    let mut table = ill("plague");
    assert!(table.run("cast Pat lesser restoration", "").is(FATIGUED));
    assert!(table.run("advance 1m", "").is(EXHAUSTED));
    assert!(!table.run("cast Pat restoration", "").is(EXHAUSTED) && !table.is(FATIGUED));
    assert!(table.run("advance 1m", "").is(EXHAUSTED));
}

#[test]
fn only_the_diseases_own_conditions_are_held_off() {
    let mut table = ill("influenza");
    table.run("condition Pat shaken", "");
    assert!(table.refused("scene Pat relieved condition=shaken").contains("no such condition"));
}

#[test]
fn relief_is_announced_only_when_the_condition_really_goes() {
    let announced = |table: &Table| {
        let gone = Event::Lost(Effect::Condition(FATIGUED));
        table.events().into_iter().filter(|event| **event == gone).count()
    };
    let mut table = ill("influenza");
    table.run("infect Pat cholera stage=1", "");
    assert_eq!(announced(table.run("scene Pat relieved", "").run("scene Pat relieved", "")), 1);

    let mut table = ill("influenza");
    table.run("condition Pat fatigued", "").run("cast Pat lesser restoration", "");
    assert_eq!((announced(&table), table.is(FATIGUED)), (0, true));
}
