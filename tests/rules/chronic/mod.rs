//! The Chronic rules.

mod early;
mod homebrew;
mod log;
mod odds;
mod outbreak;
mod shipped;
mod status;
mod treatment;

use plaguebook::rules::{Gauge, Report};

use crate::support::Table;

fn table() -> Table {
    Table::with("chronic", "hp=40 end=12 sp=30 essence=100")
}

/// Pat on day 1 of the early illness.
fn coughing() -> Table {
    let mut table = table();
    table.run("infect Pat tuberculosis", "d20=1,1").run("advance 22d", "");
    table
}

/// Pat newly at a stage, with every die of wasting a 1.
fn at_stage(stage: usize) -> Table {
    let dice = faces(4, 1, [0, 1, 2, 3, 5, 7, 10][stage]);
    let mut table = table();
    table.run(&format!("infect Pat tuberculosis stage={stage}"), &dice);
    table
}

/// So many dice of one face.
fn faces(sides: u8, face: u8, count: usize) -> String {
    match count {
        0 => String::new(),
        _ => format!("d{sides}={}", itertools::join(vec![face; count], ",")),
    }
}

fn report(table: &Table) -> Report {
    let state = table.campaign.state();
    table.case().report(table.pat(), &state.staff(table.pat()), state.now())
}

/// The step of the track that the case is at.
fn step(table: &Table) -> String {
    let report = report(table);
    report.track[report.at].to_string()
}

fn figure(table: &Table, label: &str) -> Option<String> {
    report(table).gauges.into_iter().find_map(|gauge| match gauge {
        Gauge::Figure(name, text) if name == label => Some(text.to_string()),
        Gauge::Bar(name, value, of) | Gauge::Pips(name, value, of) if name == label => {
            Some(format!("{value}/{of}"))
        }
        _ => None,
    })
}

#[track_caller]
fn assert_figure(table: &Table, label: &str, expected: &str) {
    assert_eq!(figure(table, label).as_deref(), Some(expected), "{label}");
}

/// Maximum hit points, spell points and Essence.
fn maxima(table: &Table) -> (i32, i32, i32) {
    let pat = table.pat();
    let pool = |name| pat.pools().find(|(_, of, _)| *of == name).unwrap().2;
    (pat.max_hp(), pool("SP"), pool("Essence"))
}
