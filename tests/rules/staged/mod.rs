//! The Staged rules.

use plaguebook::creature::Ability::Con;
use plaguebook::forecast::{Fate, Nursing};
use plaguebook::rules::Exposure;

use crate::support::{COMMONER, Table, assert_near, odds};

#[test]
fn successes_add_up_across_stages_and_a_new_stage_deals_no_damage_on_entry() {
    let mut table = Table::with("staged", COMMONER);
    table.run("expose Pat filth fever", "d20=11 d3=1").run("advance 72h", "d20=12,4 d4=1");
    assert_eq!((table.stage(), table.score(Con)), (Some(2), 10));
    table.run("advance 48h", "d20=3,13 d3=1");
    assert_eq!((table.stage(), table.score(Con)), (None, 9));
}

#[test]
fn filth_fever_kills_a_third_of_commoners() {
    let tally =
        odds("staged/filth-fever", COMMONER, Exposure::default(), Nursing::default(), 20_000, 365);
    assert_near("infected", tally.infected(), 55.0, tally.runs, 0.0);
    assert_near("dead", tally.of(Fate::Dead), 34.9, tally.runs, 0.3);
}
