//! The campaign file: a version, the settings, the definitions in use, the roster and the log.
//!
//! It is plain RON, with a checksum in a closing comment. While that holds, the log is known to
//! be as it was written, and is left unparsed until it is read. Any other file is parsed whole.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::legacy;
use crate::campaign::{Log, Settings, Snapshot, State, StoredPatient};
use crate::library::{Disease, Problem, notation};
use crate::limits;

pub const VERSION: u32 = 2;

const LOG_OPENS: &str = "\n  log: [\n";
const LOG_CLOSES: &str = "  ],\n)\n";

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Flaw {
    Damaged(Problem),
    Newer(u32),
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Document<D> {
    version: u32,
    settings: Settings,
    /// A copy of each definition that a case runs on, so that no edit or upgrade can break one.
    diseases: Vec<D>,
    /// Each case gives its disease's place in `diseases`.
    roster: Vec<StoredPatient>,
    /// Written by [`encode`] from the rows that the log keeps.
    #[serde(skip_serializing)]
    #[schemars(with = "Vec<crate::rules::Entry>")]
    log: Log,
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

/// The shape of a campaign file, and so of the diseases and the calendar in it.
pub fn schema() -> schemars::Schema {
    let mut schema = schemars::schema_for!(Document<Disease>);
    schema.insert("title".into(), format!("Plaguebook campaign, format {VERSION}").into());
    schema
}

pub fn encode(snapshot: &Snapshot) -> Result<String, ron::Error> {
    let mut diseases: Vec<Arc<Disease>> = Vec::new();
    let mut place_of = |disease: &Arc<Disease>| {
        let known =
            diseases.iter().position(|known| Arc::ptr_eq(known, disease) || known == disease);
        known.unwrap_or_else(|| {
            diseases.push(disease.clone());
            diseases.len() - 1
        })
    };
    let roster = snapshot
        .state
        .roster
        .iter()
        .map(|patient| patient.stored(snapshot.state.settings.game, &mut place_of))
        .collect();
    let (settings, log) = (snapshot.state.settings.clone(), Log::default());
    // At this depth each disease and patient has a line of its own.
    let head = notation::write(&Document { version: VERSION, settings, diseases, roster, log }, 2)?;
    let mut parts = vec![head.trim_end_matches([')', '\n']), LOG_OPENS];
    for rows in snapshot.log.rows() {
        parts.push(rows?);
    }
    parts.push(LOG_CLOSES);
    let seal = seal(&parts);
    Ok([&parts[..], &[&seal]].concat().concat())
}

fn seal(parts: &[&str]) -> String {
    let mut checksum = crc32fast::Hasher::new();
    parts.iter().for_each(|part| checksum.update(part.as_bytes()));
    format!("// {:08x}: a checksum, which an edit by hand need not keep\n", checksum.finalize())
}

/// A file that is just as [`encode`] left it, as what comes before the log and the log's rows.
fn unsealed(text: &str) -> Option<(&str, &str)> {
    let (sealed, comment) = text.split_at(text.rfind("//")?);
    let body = sealed.strip_suffix(LOG_CLOSES).filter(|_| comment == seal(&[sealed]))?;
    body.split_once(LOG_OPENS)
}

/// The format that a file says it is in.
pub(super) fn version_of(bytes: &[u8]) -> Option<u32> {
    let text = std::str::from_utf8(bytes).ok()?.trim_start_matches('\u{feff}');
    // Where it stands as it was written, the rest need not be parsed.
    let written = || text.strip_prefix("(\n  version: ")?.split_once(',')?.0.parse().ok();
    written().or_else(|| notation::read(text).ok().map(|Versioned { version }| version))
}

fn parse(text: &str) -> Result<Document<Disease>, Problem> {
    let Some((head, rows)) = unsealed(text) else { return notation::read(text) };
    let document = notation::read(&[head, LOG_OPENS, LOG_CLOSES].concat())?;
    let above = || head.lines().count() + 1;
    let log = Log::from_rows(rows).map_err(|row| Problem { line: above() + row.line, ..row })?;
    Ok(Document { log, ..document })
}

pub fn decode(bytes: &[u8]) -> Result<Snapshot, Flaw> {
    let text = std::str::from_utf8(bytes).map_err(|error| {
        let line = 1 + bytes[..error.valid_up_to()].iter().filter(|byte| **byte == b'\n').count();
        Flaw::Damaged(Problem {
            line,
            field: String::new(),
            cause: "this is not UTF-8 text".into(),
        })
    })?;
    let text = text.trim_start_matches('\u{feff}');
    match parse(text) {
        // Format 1 fails within a few lines, so the current one never pays for a look at the version.
        Err(_) if let Some(text) = legacy::upgrade_campaign(text) => accept(&text, parse(&text)),
        parsed => accept(text, parsed),
    }
}

fn accept(text: &str, parsed: Result<Document<Disease>, Problem>) -> Result<Snapshot, Flaw> {
    let document = parsed.map_err(|problem| match notation::read(text) {
        Ok(Versioned { version }) if version > VERSION => Flaw::Newer(version),
        _ => Flaw::Damaged(problem),
    })?;
    if document.version > VERSION {
        return Err(Flaw::Newer(document.version));
    }
    checked(document)
        .map_err(|(field, cause)| Flaw::Damaged(Problem::at_field(text, &field, cause)))
}

/// Holds a file, which anyone may have edited, to what the engine takes for granted.
fn checked(document: Document<Disease>) -> Result<Snapshot, (String, String)> {
    let Document { version, settings, diseases, roster, log } = document;
    let require = |holds: bool, field: &str, cause: &str| {
        holds.then_some(()).ok_or((field.into(), cause.into()))
    };
    require(version == VERSION, "version", "there has never been such a format")?;
    require(
        (1..=limits::CAMPAIGN_DAYS + 1).contains(&settings.now.day()),
        "settings.now",
        "is out of range",
    )?;
    if let Some((field, cause)) =
        settings.almanac.as_ref().and_then(|almanac| almanac.calendar.flaw())
    {
        return Err((format!("settings.almanac.calendar.{field}"), cause.into()));
    }
    let ids = || roster.iter().map(|patient| patient.id.0).chain([settings.next_id]);
    require(ids().is_sorted_by(|a, b| a < b), "roster", "ids must rise, and stay under next_id")?;

    let diseases = diseases.into_iter().enumerate().map(|(place, disease)| {
        disease.runnable().map(Arc::new).map_err(|faults| {
            let first = faults.into_iter().next();
            first
                .map(|fault| (format!("diseases[{place}].{}", fault.field), fault.cause))
                .unwrap_or_default()
        })
    });
    let diseases = diseases.collect::<Result<Vec<_>, _>>()?;
    let roster = roster.into_iter().enumerate().map(|(place, patient)| {
        let patient = patient.restore(settings.game, &diseases);
        patient.map(Arc::new).map_err(|fault| (format!("roster[{place}]"), fault.to_string()))
    });
    let roster = roster.collect::<Result<_, _>>()?;
    let mut settings = settings;
    diseases.iter().for_each(|disease| settings.learn_name(disease));
    Ok(Snapshot { state: State { settings, roster }, log })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::campaign::{Campaign, Command, RunOptions};
    use crate::library::Library;
    use crate::rules::{Entry, Event, Visibility};

    fn note(campaign: &mut Campaign, number: usize) {
        let note = Command::Note { text: crate::text!("{number}"), public: false };
        campaign.execute(&note, Library::builtin(), RunOptions::default()).unwrap();
    }

    #[test]
    fn a_log_of_any_length_reads_the_same_with_its_checksum_or_without() {
        let mut snapshot = Campaign::new("Abbey", 1).snapshot().clone();
        for number in 0..260 {
            let text = encode(&snapshot).unwrap();
            let edited = format!("{text}\n");
            assert!(unsealed(&text).is_some() && unsealed(&edited).is_none());
            for text in [text, edited] {
                assert_eq!(decode(text.as_bytes()).as_ref(), Ok(&snapshot));
            }
            // Everything that the file's own layout is recognised by.
            let event = Event::Say(crate::text!("{number} \"{LOG_OPENS}{LOG_CLOSES}\r // \\,"));
            let at = snapshot.state.now();
            snapshot.log.extend([Entry {
                id: snapshot.log.next_id(),
                at,
                who: None,
                disease: None,
                visibility: Visibility::Public,
                event,
            }]);
        }
    }

    #[test]
    fn a_row_that_cannot_be_read_is_an_error_and_is_never_rewritten() {
        let mut campaign = Campaign::new("Abbey", 1);
        (0..200).for_each(|number| note(&mut campaign, number));
        let text = encode(campaign.snapshot()).unwrap();
        let spoil = |row: &str| {
            let body = text[..text.rfind("//").unwrap()].replace(row, "Rumour");
            format!("{body}{}", seal(&[&body]))
        };
        let last = spoil(r#"Note("199")"#);
        let Err(Flaw::Damaged(problem)) = decode(last.as_bytes()) else { panic!("it opened") };
        assert!(last.lines().nth(problem.line - 1).unwrap().contains("Rumour"));

        let early = spoil(r#"Note("5")"#);
        let snapshot = decode(early.as_bytes()).unwrap();
        assert_eq!(snapshot.log.check(0..200).unwrap_err().line, 6);
        assert_eq!(encode(&snapshot).unwrap(), early);
    }

    #[test]
    fn rows_kept_from_an_earlier_save_are_never_stale() {
        let (mut saved, mut unsaved) = (Campaign::new("Abbey", 1), Campaign::new("Abbey", 1));
        for number in 0..260 {
            saved = decode(encode(saved.snapshot()).unwrap().as_bytes()).unwrap().into();
            note(&mut saved, usize::MAX);
            encode(saved.snapshot()).unwrap();
            saved.execute(&Command::Undo, Library::builtin(), RunOptions::default()).unwrap();
            note(&mut saved, number);
            note(&mut unsaved, number);
        }
        assert_eq!(encode(saved.snapshot()), encode(unsaved.snapshot()));
    }
}
