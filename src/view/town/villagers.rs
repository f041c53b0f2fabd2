//! Small differences between people who were added from one sheet.

use itertools::Itertools;

use crate::campaign::{Command, CreatureCommand, State};
use crate::creature::{Creature, CreatureId, Edit, Field, Sheet};
use crate::dice::Stream;

/// From the frail to the hardy, in steps from the sheet as typed. Most are average.
const BUILDS: [i32; 4] = [-1, 0, 0, 1];

/// What to run after adding `count` from these edits. A figure that the GM typed is kept.
pub fn varied(state: &State, edits: &[Edit], count: usize) -> Vec<Command> {
    let (sheet, settings) = (Sheet::with(edits), &state.settings);
    let hp = Creature::new(CreatureId(0), settings.game.rulebook(), sheet.clone()).max_hp();
    let build = |id: &CreatureId| {
        BUILDS[Stream::branch(!settings.seed, id.0.into()) as usize % BUILDS.len()]
    };
    let builds = (settings.next_id..=u32::MAX).take(count).map(CreatureId).into_group_map_by(build);
    let set = |(step, who): (i32, Vec<CreatureId>)| {
        let figures = [(Field::CON, 10 + 2 * step), (Field::HP, hp + step * sheet.level())];
        let open =
            figures.into_iter().filter(|(field, _)| step != 0 && sheet.read(*field).is_none());
        let edits = open
            .filter_map(|(field, value)| Edit::new(field, &value.to_string()).ok())
            .collect_vec();
        (!edits.is_empty()).then(|| Command::to(who, CreatureCommand::Set(edits)))
    };
    builds.into_iter().sorted().filter_map(set).collect()
}
