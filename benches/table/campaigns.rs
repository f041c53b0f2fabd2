//! Campaigns of a given size, grown by playing the real rules.

use plaguebook::campaign::{RunOptions, Snapshot};
use plaguebook::dice::Stream;
use plaguebook::store::Home;
use tempfile::TempDir;

use crate::support::{FIGHTER, Table};

pub const TITLES: [&str; 3] = ["6 creatures, 1,000 lines", "30, 10,000", "300, 100,000"];

pub fn all() -> [Snapshot; 3] {
    [(6, 1_000), (30, 10_000), (300, 100_000)].map(|(creatures, lines)| grow(creatures, lines))
}

/// A party of six and villages of twelve.
pub fn cast(creatures: usize) -> Table {
    let mut table = Table::new(2027);
    table.run("prefer staged", "");
    for n in 0..creatures {
        let who = match n.checked_sub(6) {
            None => format!("{FIGHTER} heal={}", 2 * n),
            Some(npc) => format!("npc=yes level=3 fort=3 group=Village{}", npc / 12),
        };
        table.run(&format!("add C{n}x {who}"), "");
    }
    table
}

/// A sixth of them meet any disease in the library, and a day passes.
pub fn play_a_day(table: &mut Table, dice: &mut Stream) {
    let diseases: Vec<_> = table
        .library
        .diseases_of(table.campaign.state().settings.game)
        .map(|disease| disease.id().clone())
        .collect();
    let creatures = table.campaign.state().roster.len() as u32;
    let mut attempt = |line: &str| _ = table.attempt(line, RunOptions::default());
    for _ in 0..creatures / 6 {
        let who = dice.die(creatures) - 1;
        let disease = &diseases[dice.die(diseases.len() as u32) as usize - 1];
        attempt(&format!("revive C{who}x"));
        attempt(&format!("expose C{who}x {disease}"));
    }
    attempt("advance 1d");
}

fn grow(creatures: usize, lines: usize) -> Snapshot {
    let (mut table, mut dice) = (cast(creatures), Stream::new(4));
    while table.campaign.log().len() < lines {
        play_a_day(&mut table, &mut dice);
    }
    // The selection starts on the first creature, and every menu should have work to do.
    _ = table.attempt("revive C0x", RunOptions::default());
    table.run("infect C0x filth-fever stage=1", "").campaign.snapshot().clone()
}

pub fn home(snapshot: &Snapshot) -> TempDir {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    Home::at(folder.path()).create(snapshot).unwrap();
    folder
}
