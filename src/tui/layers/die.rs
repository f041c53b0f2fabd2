//! Asking the table for a die. The command is run again with each answer, so until the last
//! one nothing has changed.

use super::Layer;
use super::prompt::Prompt;
use crate::campaign::Command;
use crate::dice::RollMode;
use crate::limits;
use crate::rules::{Answer, CheckSpec, Question};
use crate::tui::main_screen::MainScreen;
use crate::view::{Ink, Phrase, clock, players};
use crate::words::{Malformed, number};

fn read(typed: &str) -> Result<Answer, Malformed> {
    let answer = match typed.strip_prefix('=') {
        _ if typed.is_empty() => Ok(Answer::Roll),
        Some(total) => number(total.trim(), -limits::NUMBER..=limits::NUMBER).map(Answer::Total),
        None => number(typed, 1..=20).map(|face| Answer::Face(face as u8)),
    };
    answer.map_err(|_| Malformed::new(typed, "a face from 1 to 20, or a total such as =23"))
}

pub fn ask(
    screen: &MainScreen,
    command: Command,
    so_far: Vec<Answer>,
    question: &Question,
) -> Box<dyn Layer> {
    let question = question.clone();
    let CheckSpec { kind, why, bonus, dc, .. } = (*question.check).clone();
    let when = Phrase::plain(clock::stamp(&screen.state().settings, question.at));
    // The roller may well be looking on, so the disease is named only if they know it.
    let patient = screen.state().patient(question.patient);
    let known =
        patient.and_then(|it| players::name_of(&question.disease, it, screen.state().now()));
    let disease = known.map(Phrase::plain);
    let whom = match screen.state().name_of(question.patient) {
        own if own == question.roller => String::new(),
        patient => format!(" for {patient}"),
    };
    let mode = question.check.mode();
    let with = question.check.two_dice().map(|mode| format!(" with {mode}")).unwrap_or_default();
    let title = Phrase::new(
        Ink::Strong,
        format_args!("{} rolls {kind} {bonus:+}{with}{whom}", question.roller),
    );
    let submit = move |screen: &mut MainScreen, typed: &str| match read(typed) {
        Ok(answer) => screen.run_with(command.clone(), [&so_far[..], &[answer]].concat()),
        Err(why) => screen.refuse(why),
    };
    let preview = move |_: &MainScreen, typed: &str| {
        let against = Phrase::plain(format_args!("vs DC {dc} {why}"));
        let stakes =
            match read(typed).ok().and_then(|answer| Some((answer, question.result(answer)?))) {
                Some((answer, (total, passes))) => {
                    let sum = match answer {
                        Answer::Face(face) => format!("{face}{bonus:+} = {total} "),
                        _ => format!("{total} "),
                    };
                    let (ink, result) =
                        if passes { (Ink::Good, ": passes") } else { (Ink::Bad, ": fails") };
                    Phrase::new(Ink::Strong, sum).then(against).and(ink, result)
                }
                None => against,
            };
        let face = match mode {
            RollMode::BETTER_OF_TWO => "the higher of two d20s",
            RollMode::WORSE_OF_TWO => "the lower of two d20s",
            _ => "the d20",
        };
        let advice = format!("Type {face}, or = and the total. Enter alone rolls it for them.");
        vec![stakes, Phrase::new(Ink::Faint, advice)]
    };
    Prompt::new(Phrase::dotted([title].into_iter().chain(disease).chain([when])), "d20", submit)
        .previewed(preview)
}
