//! Commands in a few words, so that an undo can say what it took back.

use crate::campaign::{Command, CreatureCommand, Revision, State};
use crate::creature::CreatureId;
use crate::params::Param;
use crate::text;
use crate::words::counted;

/// One or two names, or else a count.
pub fn names(state: &State, who: &[CreatureId]) -> String {
    match who {
        [one] => state.name_of(*one).into(),
        [one, other] => format!("{} and {}", state.name_of(*one), state.name_of(*other)),
        many => counted(many.len() as i64, "creature"),
    }
}

/// "the advance", "poultice for Hroald".
pub fn describe(state: &State, command: &Command) -> String {
    let words = match command {
        Command::For(who, deed) => {
            return format!("{} {}", done_to(state, deed), names(state, who));
        }
        Command::Add { .. } => "the addition to the roster",
        Command::Import(_) => "the import",
        Command::Advance(_) => "the advance",
        Command::Encounter(true) => "the start of the encounter",
        Command::Encounter(false) => "the end of the encounter",
        Command::Prefer(_) => "the choice of ruleset",
        Command::Contagion(_) => "the change to contagion",
        Command::Calendar { .. } | Command::Date(_) => "the change of date",
        Command::Note { .. } => "the note",
        Command::Revise { revision: Revision::Flip, .. } => "the flipped roll",
        Command::Revise { revision: Revision::Reroll, .. } => "the reroll",
        Command::Several(_) => "the plan",
        Command::Undo | Command::Redo | Command::Rewind(_) => "the last action",
    };
    words.into()
}

fn done_to(state: &State, deed: &CreatureCommand) -> String {
    let words = match deed {
        CreatureCommand::Expose(disease, _) => {
            return format!("{} for", state.settings.disease_name(disease));
        }
        CreatureCommand::Act(act) => {
            let disease =
                act.args.disease(Param::DISEASE).map(|id| state.settings.disease_name(id));
            return format!("{} for", disease.unwrap_or_else(|| text!("{}", act.spec)));
        }
        CreatureCommand::Set(_) => "the edit of",
        CreatureCommand::Remove => "the removal of",
        CreatureCommand::SaveNow(_) | CreatureCommand::Save { .. } => "the save by",
        CreatureCommand::Order(_) => "the order for",
        CreatureCommand::Damage { .. } => "the damage to",
        CreatureCommand::Heal(_) | CreatureCommand::Hp(_) => "the hit points of",
        CreatureCommand::Diagnose(_) => "the diagnosis of",
        CreatureCommand::Reveal { .. } | CreatureCommand::Hide(_) => "what the players know of",
        CreatureCommand::Weapon(_) => "the weapon of",
        CreatureCommand::Overrule(_) => "the ruling on",
    };
    words.into()
}
