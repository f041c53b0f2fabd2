//! Dice thrown at the table.

use plaguebook::campaign::parse::{Scope, parse};
use plaguebook::campaign::{Refusal, RunOptions};
use plaguebook::creature::Ability::Str;
use plaguebook::rules::{Answer, CheckKind, CheckRecord, DiceOverrides, Question, Source};
use plaguebook::time::{Duration, Instant};

use crate::story::stories;
use crate::support::{Table, assert_same};

/// Runs a line with these answers, and returns what the table is still asked.
fn ask(table: &mut Table, line: &str, answers: &[Answer]) -> Option<Question> {
    let scope = Scope { state: table.campaign.state(), library: &table.library, selected: &[] };
    let command = parse(line, scope).unwrap();
    let overrides =
        DiceOverrides { answers: answers.into(), asks: true, ..DiceOverrides::default() };
    match table.campaign.execute(&command, &table.library, RunOptions { overrides, pauses: false })
    {
        Ok(_) => None,
        Err(Refusal::NeedsDie(question)) => Some(question),
        Err(refusal) => panic!("`{line}` was refused: {refusal}"),
    }
}

/// A player with red ache, at DC 15, who rolls their own saves.
fn player(fort: i32) -> Table {
    let mut table = Table::with("staged", &format!("fort={fort} rolls=yes"));
    table.run("infect Pat red ache stage=2", "");
    table
}

#[test]
fn an_advance_stops_at_each_save_and_cancelling_changes_nothing() {
    let mut table = player(3);
    let before = table.campaign.snapshot().clone();
    let Question { at, check: test, .. } = ask(&mut table, "advance 2d", &[]).unwrap();
    assert_eq!(
        (at - Instant::START, test.kind, test.bonus, test.dc),
        (Duration::DAY, CheckKind::Fort, 3, 15)
    );
    let second = ask(&mut table, "advance 2d", &[Answer::Face(12)]).unwrap();
    assert_eq!(second.at - at, Duration::DAY);
    assert_same(table.campaign.snapshot(), &before);

    assert_eq!(ask(&mut table, "advance 2d", &[Answer::Face(12), Answer::Total(15)]), None);
    assert_eq!((table.score(Str), table.checks()[1].source), (10, Source::Called));
}

#[test]
fn a_typed_die_has_the_same_modifiers_and_naturals_as_a_rolled_one() {
    for (fort, face, passes) in [(3, 11, false), (3, 12, true), (30, 1, false), (-30, 20, true)] {
        let (mut typed, mut rolled) = (player(fort), player(fort));
        let foretold = ask(&mut typed, "advance 1d", &[]).unwrap().result(Answer::Face(face));
        assert_eq!(foretold, Some((i32::from(face) + fort, passes)));
        assert_eq!(ask(&mut typed, "advance 1d", &[Answer::Face(face)]), None);
        rolled.run("advance 1d", &format!("d20={face}"));
        assert_eq!(typed.checks()[0].passed(), passes);
        assert_same(typed.campaign.snapshot(), rolled.campaign.snapshot());
    }
}

#[test]
fn a_hidden_case_never_asks_and_a_carer_is_asked_for_their_own_check() {
    let mut table = Table::with("staged", "rolls=yes");
    assert_eq!(ask(&mut table, "expose Pat red ache", &[]), None);
    assert_eq!(ask(&mut table, "save Pat will dc=10", &[]), None);
    assert_eq!(ask(player(3).run("hide Pat", ""), "advance 2d", &[]), None);

    let mut table = player(3);
    table
        .run("set Pat rolls=no", "")
        .run("add Osric heal=7 rolls=yes", "")
        .run("care Pat by=Osric", "");
    let Question { roller, check: test, .. } = ask(&mut table, "advance 1d", &[]).unwrap();
    assert_eq!((&*roller, test.kind, test.bonus), ("Osric", CheckKind::Heal, 7));
}

#[test]
fn typing_in_the_faces_that_would_have_been_rolled_gives_the_same_campaign() {
    let mut asked = 0;
    'stories: for mut story in stories(40) {
        story.enter("set all rolls=yes").unwrap();
        let (start, mut rolled) = (story.table.clone(), story.table.clone());
        rolled.run("advance 1d", "");
        let mut answers = Vec::new();
        while ask(&mut story.table, "advance 1d", &answers).is_some() && answers.len() < 12 {
            // The one check that another face would change is the one being asked for.
            let mut probe = start.clone();
            let mut wrong = answers.clone();
            wrong.push(Answer::Total(-999));
            let overrides = DiceOverrides { answers: wrong, ..DiceOverrides::default() };
            probe.attempt("advance 1d", RunOptions { overrides, pauses: false }).unwrap();
            let is_probed = |check: &&CheckRecord| check.die + check.bonus == -999;
            let Some(place) = probe.checks().iter().position(is_probed) else {
                // The players are asked for the rolls of the campaign as they believe it to be.
                assert!(start.campaign.state().roster.iter().any(|patient| patient.deceives()));
                continue 'stories;
            };
            answers.push(Answer::Face(rolled.checks()[place].die as u8));
        }
        asked += answers.len();
        if answers.len() < 12 {
            assert_same(story.table.campaign.snapshot(), rolled.campaign.snapshot());
        }
    }
    assert!(asked > 40, "{asked}");
}
