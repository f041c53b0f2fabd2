//! What can be taken out of a campaign, as text for a file.

use std::path::Path;

use super::home::is_ron;
use super::{Error, Result, read_campaign, write_new};
use crate::campaign::{Snapshot, State};
use crate::import::roster::guarded;
use crate::view::gm::{self, Depth, KnownLine};
use crate::view::log::Line;
use crate::view::players;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Export {
    Markdown(String),
    Csv(String),
}

impl Export {
    /// The sheets, in a form that an import reads back.
    pub fn roster(state: &State) -> Self {
        let fields = state.settings.catalog().fields();
        let sheets = state.creatures().map(|creature| {
            fields
                .iter()
                .map(|&field| creature.sheet.read(field).unwrap_or_default().into())
                .collect()
        });
        Self::table(fields.iter().map(ToString::to_string).collect(), sheets)
    }

    pub fn log(snapshot: &Snapshot, since: i64, for_players: bool) -> Self {
        let header = ["time", "creature", "event", "secret"].map(String::from);
        let row = |line: Line| vec![line.when, line.who, line.what.to_string()];
        if for_players {
            let lines = players::lines(snapshot).filter(|seen| seen.at.day() >= since);
            return Self::table(header[..3].into(), lines.map(|seen| row(seen.line)));
        }
        let lines = gm::lines_since(snapshot, since, Depth::Everything).map(
            |KnownLine { line, .. }| {
                let secret = if line.secret { "yes" } else { "no" };
                [row(line), vec![secret.into()]].concat()
            },
        );
        Self::table(header.into(), lines)
    }

    fn table(header: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> Self {
        // Text is quoted, so that a reader who splits on semicolons cannot start a cell inside it.
        let mut writer = csv::WriterBuilder::new()
            .quote_style(csv::QuoteStyle::NonNumeric)
            .from_writer(Vec::new());
        // Rows of one length written to memory cannot fail.
        _ = writer.write_record(header);
        rows.for_each(|row| _ = writer.write_record(row.iter().map(|cell| guarded(cell))));
        Self::Csv(String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default())
    }

    pub fn text(&self) -> &str {
        match self {
            Self::Markdown(text) | Self::Csv(text) => text,
        }
    }

    pub fn write(&self, path: &Path, overwrite: bool) -> Result<()> {
        let target = path.canonicalize().unwrap_or_else(|_| path.into());
        // A campaign given with `--file` may have any name, and its lock and history must stay.
        let is_campaign = |path: &Path| path.is_file() && read_campaign(path).is_ok();
        let is_sidecar = target.extension().is_some_and(|it| it == "lock" || it == "history");
        if is_ron(&target)
            || is_campaign(&target)
            || is_sidecar && is_campaign(&target.with_extension(""))
        {
            return Err(Error::Protected(path.into()));
        }
        match self {
            Self::Markdown(text) => write_new(path, text, overwrite),
            // Excel reads a file as UTF-8 only if it begins with this mark.
            Self::Csv(text) => write_new(path, &format!("\u{feff}{text}"), overwrite),
        }
    }
}
