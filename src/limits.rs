//! The largest inputs that the program takes. Each is far above real use, and
//! anything past one is refused before it can cost time or memory.

/// Dice thrown by one expression.
pub const DICE: u32 = 1_000;
/// Sides on one die.
pub const SIDES: u32 = 1_000;
/// Levels of brackets in a dice expression.
pub const NESTING: usize = 16;
/// Characters in a dice expression.
pub const EXPRESSION: usize = 200;
/// The size of any typed number or rolled total.
pub const NUMBER: i32 = 100_000;
/// Days in one duration, and so in one advance.
pub const DAYS: i64 = 36_500;
/// Days in a whole campaign.
pub const CAMPAIGN_DAYS: i64 = 3_650_000;
/// Creatures on the roster.
pub const ROSTER: usize = 10_000;
/// Characters in a name.
pub const NAME: usize = 60;
/// Characters in a command line.
pub const LINE: usize = 2_000;
/// Timers that may fall due in one advance.
pub const STEPS: u32 = 2_000_000;
/// Log lines that one action may write.
pub const ACTION_LINES: usize = 250_000;
/// Log lines in a campaign.
pub const LOG_LINES: usize = 2_000_000;
/// Bytes of past states that are kept in memory. Older ones are read from the history file.
pub const HISTORY_MEMORY: usize = 32 << 20;
/// Runs in one forecast.
pub const RUNS: u64 = 100_000_000;
/// Bytes in a campaign file.
pub const CAMPAIGN_BYTES: u64 = 1 << 30;
/// Bytes in a roster, disease, calendar or config file.
pub const FILE_BYTES: u64 = 4 << 20;
/// People to a home.
pub const HOUSEHOLD: usize = 30;
