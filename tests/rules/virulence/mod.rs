//! The Virulence rules.

mod active;
mod diseases;
mod fever;
mod healer;
mod infection;
mod log;
mod magic;
mod odds;
mod recovery;

use itertools::Itertools;
use plaguebook::creature::{Hurt, Immunity};
use plaguebook::rules::{CheckRecord, Event, Gauge};

use crate::support::Table;

const FIGHTER: &str = "level=5 hp=42 con=14 fort=6 will=1";
const COMMONER: &str = "level=1 hp=4 fort=0 will=0";

/// The rules of a disease that damages no ability and leaves no scars.
const COMMON: &str = "scar_modifier: -50";

/// Ability damage, written as a file has it, in a disease that leaves no scars.
fn sapping(damage: &str) -> String {
    format!("{COMMON}, damage: [{damage}]")
}

/// The file of a disease called Grippe, with these rules besides.
fn grippe(rules: &str) -> String {
    format!(
        r#"(name: "Grippe", rules: Virulence(dc: Fixed(15), incubation: "1 day",
            say: "You ache.", mending: "You mend.", {rules}))"#
    )
}

/// Pat, in good health and on bed rest, at a table that knows of Grippe.
fn well(sheet: &str, rules: &str) -> Table {
    let mut table = Table::with("virulence", sheet);
    table.library.add_disease(&grippe(rules), None).unwrap();
    table.run("rest Pat", "");
    table
}

/// Faces of `count` dice that add up to `total`.
fn throw(count: i32, sides: i32, total: i32) -> String {
    format!("d{sides}={}", (0..count).map(|die| (total + die) / count).join(","))
}

/// How a case of Grippe turns active.
#[derive(Clone, Copy)]
struct Onset {
    strain: i32,
    dc: i32,
    /// The total of the countdown's d6s.
    countdown: i32,
    /// The total of the fever's 2d8.
    fever: i32,
}

impl Onset {
    /// The least fever, and up to strain 8 a countdown of 10 for the fighter.
    fn of(strain: i32, dc: i32) -> Self {
        Self { strain, dc, countdown: 12, fever: 2 }
    }

    /// Strain 1, with a fever of so many quarter-degrees.
    fn hot(quarters: i32) -> Self {
        Self { countdown: 33, fever: quarters - 2, ..Self::of(1, 15) }
    }

    fn strikes(self, sheet: &str, rules: &str) -> Table {
        let Self { strain, dc, countdown, fever } = self;
        let dice = format!("{} {}", throw(12 - strain, 6, countdown), throw(2, 8, fever));
        let mut table = well(sheet, rules);
        table.run(&format!("infect Pat grippe strain={strain} dc={dc} stage=1"), &dice);
        table
    }
}

/// Pat's oldest case, read off the detail pane as a GM would.
impl Table {
    #[track_caller]
    fn day(&mut self, dice: &str) -> &mut Self {
        self.run("advance 1d", dice)
    }

    #[track_caller]
    fn days(&mut self, count: usize, dice: &str) -> &mut Self {
        (0..count).fold(self, |table, _| table.day(dice))
    }

    #[track_caller]
    fn step(&self) -> String {
        let pane = self.detail();
        pane.track[pane.at].to_string()
    }

    #[track_caller]
    fn gauge<T>(&self, read: impl Fn(Gauge) -> Option<T>) -> T {
        self.detail().gauges.into_iter().find_map(read).expect("no such gauge")
    }

    /// The number that a figure starts with.
    #[track_caller]
    fn figure(&self, wanted: &str) -> i32 {
        self.gauge(|gauge| match gauge {
            Gauge::Figure(label, text) if label == wanted => text.split(',').next()?.parse().ok(),
            _ => None,
        })
    }

    /// In quarter-degrees.
    #[track_caller]
    fn fever(&self) -> i32 {
        self.gauge(|gauge| match gauge {
            Gauge::Chart { readings, .. } => readings.last().copied(),
            _ => None,
        })
    }

    /// Relief, and its target.
    #[track_caller]
    fn relief(&self) -> (i32, i32) {
        self.gauge(|gauge| match gauge {
            Gauge::Bar("relief", relief, target) => Some((relief, target)),
            _ => None,
        })
    }

    #[track_caller]
    fn next_save_bonus(&self) -> i32 {
        self.detail().next.unwrap().check.unwrap().bonus
    }

    fn sickness(&self) -> i32 {
        self.pat().harm.total(Hurt::Sickness)
    }

    fn contagious(&self) -> bool {
        self.case().spread(self.pat()).is_some()
    }

    fn immunities(&self) -> Vec<Immunity> {
        self.pat().immunities.iter().map(|(_, immunity)| *immunity).collect()
    }

    #[track_caller]
    fn latest_check(&self) -> &CheckRecord {
        self.checks().last().unwrap()
    }

    /// Whether a line of prose in the log holds these words.
    fn has_line(&self, words: &str) -> bool {
        self.events().into_iter().any(|event| {
            matches!(event, Event::Say(line) | Event::Tell(line) | Event::Remark(line) if line.contains(words))
        })
    }
}
