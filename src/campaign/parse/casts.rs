//! The verbs for casts a day.

use super::Parsed;
use super::deeds::{action, is_on};
use super::line::Line;
use crate::campaign::{Casting, Command, CreatureCommand};
use crate::params::{Holds, Param};

pub const DAILY: Param =
    Param::new("daily", "how many a day", Holds::Number(0, 999)).bare().required();
pub const PATIENTS: Param =
    Param::new("patients", "whom it is for", Holds::Creatures).bare().required();
pub const NOW: Param = Param::new("now", "spend what is left of today too", Holds::Flag);

pub fn prepare(line: &Line) -> Parsed {
    let daily = line.number(DAILY)? as u16;
    line.to(CreatureCommand::Casts(Casting::Prepare(action(line)?.id, daily)))
}

pub fn assign(line: &Line) -> Parsed {
    let (spell, to) = (action(line)?.id, line.args.creatures(PATIENTS).unwrap_or_default());
    let args = is_on(line).then(|| line.particulars.clone());
    let assign = line.to(CreatureCommand::Casts(Casting::Assign { spell, to: to.into(), args }))?;
    let spend = Command::to(to.iter().copied(), CreatureCommand::Casts(Casting::SpendNow));
    Ok(if line.args.has(NOW) { Command::Several(vec![assign, spend]) } else { assign })
}
