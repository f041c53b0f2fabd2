//! Bytes into text, and text into new files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use super::{Error, Result};
use crate::creature::Field;
use crate::import::roster::{self, Roster, RosterError};
use crate::limits;

pub(super) fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let file = File::open(path).map_err(Error::io("read", path))?;
    match file.metadata().map_or(0, |metadata| metadata.len()) {
        size if size > limit => Err(Error::TooLarge(path.into(), limit)),
        size => drain(file, Vec::with_capacity(size as usize + 1), path, limit),
    }
}

/// Counts as it reads, since a pipe has no size to go by.
fn drain(source: impl Read, mut bytes: Vec<u8>, name: &Path, limit: u64) -> Result<Vec<u8>> {
    let size = source.take(limit + 1).read_to_end(&mut bytes).map_err(Error::io("read", name))?;
    if size as u64 > limit { Err(Error::TooLarge(name.into(), limit)) } else { Ok(bytes) }
}

struct Decoded {
    text: String,
    encoding: &'static Encoding,
    /// Whether some bytes were no letter in that encoding.
    lossy: bool,
}

/// Text in whatever encoding, and with whatever line ends, an editor or a spreadsheet saved it.
fn decode(bytes: &[u8]) -> Decoded {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A few accents are too little to go on, so the hint of a Western domain settles doubts.
    let (text, encoding, lossy) = detector.guess(Some(b"uk"), Utf8Detection::Allow).decode(bytes);
    Decoded { text: text.replace("\r\n", "\n").replace('\r', "\n"), encoding, lossy }
}

/// Reads a file that a user brings.
pub fn read_text(path: &Path) -> Result<String> {
    read_bytes(path, limits::FILE_BYTES).map(|bytes| decode(&bytes).text)
}

pub fn read_roster(path: &Path, fields: &[Field]) -> Result<Roster> {
    let Decoded { text, encoding, lossy } = decode(&read_bytes(path, limits::FILE_BYTES)?);
    let roster =
        roster::read(&text, fields).map_err(|error| Error::Roster(path.into(), error.into()))?;
    if lossy
        && let Some(line) = text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER))
    {
        return Err(Error::Roster(path.into(), RosterError::Garbled(line + 1).into()));
    }
    let is_unicode = encoding.output_encoding() == encoding_rs::UTF_8;
    Ok(Roster { guessed: (!is_unicode).then(|| encoding.name()), ..roster })
}

pub fn read_stdin() -> Result<String> {
    drain(io::stdin(), Vec::new(), "stdin".as_ref(), limits::FILE_BYTES)
        .map(|bytes| decode(&bytes).text)
}

/// Replaces the file whole or not at all, and syncs it. A symlink is written through.
pub(super) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = if path.is_symlink() { fs::canonicalize(path)? } else { path.into() };
    // A rename would pass over the file's own protection.
    if target.metadata().is_ok_and(|metadata| metadata.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let mut file = AtomicWriteFile::open(target)?;
    file.write_all(bytes)?;
    file.commit()
}

/// Writes a file for the user, replacing one that exists only if they have said to.
pub fn write_new(path: &Path, text: &str, overwrite: bool) -> Result<()> {
    if overwrite && path.is_file() {
        return replace(path, text.as_bytes()).map_err(Error::io("write", path));
    }
    let mut file = File::create_new(path).map_err(|cause| match cause.kind() {
        io::ErrorKind::AlreadyExists => Error::Exists(path.into()),
        _ => Error::io("write", path)(cause),
    })?;
    let written = file.write_all(text.as_bytes());
    written.inspect_err(|_| _ = fs::remove_file(path)).map_err(Error::io("write", path))
}
