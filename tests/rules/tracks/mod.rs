//! The Tracks rules.

mod chains;
mod cycles;
mod fights;
mod homebrew;
mod mummy;
mod odds;
mod shipped;
mod spells;

use plaguebook::creature::Roll;
use plaguebook::rules::Event;

use crate::support::Table;

/// Pat, newly infected with `case`, such as `filth-fever stage=3 dc=10`.
#[track_caller]
fn ill(sheet: &str, case: &str) -> Table {
    let mut table = Table::with("tracks", sheet);
    table.run(&format!("infect Pat {case}"), "");
    table
}

impl Table {
    /// Pat's stage after a line.
    #[track_caller]
    fn stage_after(&mut self, line: &str, dice: &str) -> Option<u8> {
        self.run(line, dice).stage()
    }

    fn modifier_to(&self, roll: Roll) -> i32 {
        self.pat().adjustment(roll, &None)
    }

    fn bears(&self, words: &str) -> bool {
        self.pat().effects().any(|effect| effect.to_string().contains(words))
    }

    /// How many lines to the table or to the GM hold these words.
    fn mentions(&self, words: &str) -> usize {
        let says = |event: &&Event| matches!(event, Event::Tell(text) | Event::Remark(text) if text.contains(words));
        self.events().into_iter().filter(says).count()
    }
}
