//! Asking the table for a die. The command is run again with each answer, so until the last
//! one nothing has changed.

use super::Layer;
use super::prompt::Prompt;
use crate::campaign::Command;
use crate::limits;
use crate::rules::{Answer, Question};
use crate::tui::table::Table;
use crate::view::{Ink, Phrase, clock};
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
    table: &Table,
    command: Command,
    so_far: Vec<Answer>,
    question: &Question,
) -> Box<dyn Layer> {
    let Question { at, roller, trial, why, bonus, dc } = question.clone();
    let when = Phrase::plain(clock::stamp(&table.state().settings, at));
    let title = Phrase::new(Ink::Strong, format_args!("{roller} rolls {trial} {bonus:+}"));
    let submit = move |table: &mut Table, typed: &str| match read(typed) {
        Ok(answer) => table.run_with(command.clone(), [&so_far[..], &[answer]].concat()),
        Err(why) => table.refuse(why),
    };
    let preview = move |_: &Table, typed: &str| {
        let total = match read(typed) {
            Ok(Answer::Face(face)) => format!("{face}{bonus:+} = {} ", i32::from(face) + bonus),
            Ok(Answer::Total(total)) => format!("{total} "),
            _ => String::new(),
        };
        let advice = "Type the d20, or = and the total. Enter alone rolls it for them.";
        let stakes =
            Phrase::new(Ink::Strong, total).and(Ink::Plain, format_args!("vs DC {dc} {why}"));
        vec![stakes, Phrase::new(Ink::Faint, advice)]
    };
    Prompt::new(Phrase::dotted([title, when]), "d20", submit).previewed(preview)
}
