//! What the log stores. Words are made from these only for the lines on show.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{ActionId, CheckRecord, Ending};
use crate::creature::{Body, Cause, CreatureId, Effect, Hurt};
use crate::dice::Dice;
use crate::time::{Duration, Instant, Span};
use crate::words::Text;

/// Names an entry whatever is added to the log or taken from it by hand. Later ones are greater.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(transparent)]
pub struct EntryId(pub u64);

type Row = (EntryId, Instant, Option<CreatureId>, Cause, Visibility, Event);

#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(from = "Row")]
pub struct Entry {
    /// Given when its action is committed, and the default until then.
    pub id: EntryId,
    pub at: Instant,
    pub who: Option<CreatureId>,
    pub disease: Cause,
    pub visibility: Visibility,
    pub event: Event,
}

impl Entry {
    /// Whether it records dice that the GM could roll again.
    pub fn is_roll(&self) -> bool {
        self.visibility != Visibility::Apparent && self.event.is_roll()
    }
}

// Entries are stored as rows, since field names would double the time that a long log takes to read.
impl Serialize for Entry {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        (self.id, self.at, self.who, &self.disease, self.visibility, &self.event).serialize(out)
    }
}

impl From<Row> for Entry {
    fn from(row: Row) -> Self {
        let (id, at, who, disease, visibility, event) = row;
        Self { id, at, who, disease, visibility, event }
    }
}

/// Who may see an entry.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Visibility {
    Public,
    Secret,
    /// Secret, and tucked under the next line until the GM opens it.
    Folded,
    /// What the players were told, where a concealed case made the truth otherwise.
    Apparent,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub enum Event {
    Check(CheckRecord),
    /// What was rolled for, the dice, and their total.
    Rolled(Text, Dice, i32),
    /// What was timed, the span, and its length this time.
    Timed(Text, Span, Duration),
    /// Caught, from whom if that is known.
    Infected(Option<Text>),
    /// Entered a stage, with its name.
    Stage(u8, Text),
    /// A line to read to the player.
    Say(Text),
    /// Something that happens in plain view, such as "drops the weapon".
    Tell(Text),
    /// A word to the GM from the rules.
    Remark(Text),
    /// A count that moved: its name, its value, and its target.
    Tally(Text, i32, i32),
    /// Points lost, and the dice that gave them.
    Harmed(Hurt, i32, Option<Dice>),
    Healed(Hurt, i32),
    /// What a case now does to its host, in place of what it did before.
    Effects(Vec<Effect>),
    /// An effect, and how long it is to last.
    Gained(Effect, Option<Duration>),
    Lost(Effect),
    /// Death comes after this long unless something is done.
    Countdown(Duration),
    Ended(Ending),
    /// The symptoms went, though the case did not. To the players it reads as a recovery.
    Subsided,
    Diagnosed(Text),
    Died,
    Remains(Body),
    Revived,
    /// A treatment, spell or scene, and who brought it about.
    Done(ActionId, Option<Text>),
    /// A change to the roster, the orders or the settings.
    Clerical(Text),
    /// The GM's word over the dice.
    Overruled(Text),
    Note(Text),
    EncounterEnded,
    /// The players now see the harm that a concealed case has done.
    Unmasked,
}

impl Event {
    /// Whether anyone at the table would notice, if the case is not hidden.
    pub(super) fn is_felt(&self) -> bool {
        match self {
            Self::Say(_) | Self::Tell(_) | Self::Harmed(..) | Self::Healed(..) => true,
            Self::Effects(_) | Self::Diagnosed(_) | Self::Subsided => true,
            Self::Died | Self::Remains(_) | Self::Revived => true,
            Self::Gained(effect, _) | Self::Lost(effect) => effect.is_felt(),
            Self::Ended(ending) => *ending != Ending::Died,
            Self::Done(action, _) => matches!(action, ActionId::Treat(_) | ActionId::Cast(_)),
            _ => false,
        }
    }

    /// Whether it records dice that the GM could roll again.
    pub fn is_roll(&self) -> bool {
        matches!(
            self,
            Self::Check(_) | Self::Rolled(..) | Self::Timed(..) | Self::Harmed(_, _, Some(_))
        )
    }
}

/// A turn for the worse that stops an advance on the screen, least urgent first.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::Display, Serialize, Deserialize,
)]
pub enum Alarm {
    #[strum(to_string = "is worse than ever")]
    Worse,
    #[strum(to_string = "shows first symptoms")]
    Symptoms,
    #[strum(to_string = "collapses")]
    Collapse,
    #[strum(to_string = "falls into a coma")]
    Coma,
    #[strum(to_string = "has begun to die")]
    Countdown,
    #[strum(to_string = "has died")]
    Death,
}
