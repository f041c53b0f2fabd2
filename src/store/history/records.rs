//! The history file: a line for each record, each with its own checksum.
//!
//! It is only appended to, and is read from the end as far back as is needed. A line that is
//! damaged is passed over, and of two with the same key the later counts.

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

pub const VERSION: u32 = 1;
const HEADING: &str = "plaguebook history ";

/// Stands before `n` for a line end within a record, and before `e` for itself.
const ESCAPE: u8 = 0x1b;
const FIRST_READ: u64 = 16 << 10;
const LONGEST_READ: u64 = 512 << 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, strum::FromRepr)]
#[repr(u8)]
pub enum Kind {
    /// A full page of the log.
    Page = b'a',
    /// How a step's state differs from its source's.
    Change = b'c',
    Step = b's',
    /// The campaign file is about to be replaced.
    Saving = b'v',
    Saved = b'w',
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    pub step: usize,
    pub kind: Kind,
    pub page: usize,
}

impl Kind {
    pub fn of(self, step: usize) -> Key {
        Key { step, kind: self, page: 0 }
    }
}

/// A line's offset in the file and its length.
type Place = (u64, usize);

#[derive(Debug, Default)]
pub struct Records {
    path: PathBuf,
    file: Option<File>,
    length: u64,
    /// The bytes before this have not been looked through.
    unread: u64,
    places: HashMap<Key, Place>,
    /// Lines that are not yet safely in the file.
    pending: BTreeMap<Key, Vec<u8>>,
    pub damaged: usize,
}

/// Lines that have been written, and can still be taken back.
pub struct Batch {
    pub file: File,
    start: u64,
    places: Vec<(Key, Place)>,
}

impl Records {
    /// Fails only with the version of a file that is too new to touch.
    pub fn open(path: &Path) -> Result<Self, u32> {
        let mut records = Self { path: path.into(), ..Self::default() };
        if path.is_file() {
            records.take_up(File::open(path).ok());
        }
        let start = records.bytes((0, records.length.min(40) as usize)).unwrap_or_default();
        let heading = String::from_utf8_lossy(&start);
        let version = heading.lines().next().and_then(|line| line.strip_prefix(HEADING));
        match version.and_then(|version| version.parse().ok()) {
            Some(version) if version > VERSION => Err(version),
            _ => Ok(records),
        }
    }

    fn take_up(&mut self, file: Option<File>) {
        self.length = file.as_ref().and_then(|file| file.metadata().ok()).map_or(0, |it| it.len());
        (self.file, self.unread, self.damaged) = (file, self.length, 0);
        self.places.clear();
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The next append copies everything there.
    pub fn move_to(&mut self, path: PathBuf) {
        self.path = path;
    }

    fn bytes(&self, (offset, length): Place) -> Option<Vec<u8>> {
        let (mut file, mut bytes) = (self.file.as_ref()?, vec![0; length]);
        file.seek(SeekFrom::Start(offset)).and_then(|_| file.read_exact(&mut bytes)).ok()?;
        Some(bytes)
    }

    /// Looks further back, and shows `visit` each line's key and record, the latest first, or
    /// nothing for a damaged line. Says whether there was anything left to look at.
    pub fn look_back(&mut self, mut visit: impl FnMut(Option<(Key, &[u8])>)) -> bool {
        if self.unread == 0 {
            return false;
        }
        let mut size = (self.length - self.unread).clamp(FIRST_READ, LONGEST_READ);
        let (start, bytes, first) = loop {
            let start = self.unread.saturating_sub(size);
            let Some(bytes) = self.bytes((start, (self.unread - start) as usize)) else {
                (self.unread, self.damaged) = (start, self.damaged + 1);
                visit(None);
                return true;
            };
            match memchr::memchr(b'\n', &bytes[..bytes.len() - 1]) {
                _ if start == 0 => break (start, bytes, 0),
                Some(end) => break (start, bytes, end + 1),
                None => size *= 2,
            }
        };
        let mut end = bytes.len();
        let starts = memchr::memrchr_iter(b'\n', &bytes[first..]).map(|at| first + at + 1);
        for from in starts.chain([first]) {
            let line = &bytes[from..end];
            end = from.saturating_sub(1);
            match unframe(line) {
                Some((key, record)) => {
                    self.places.entry(key).or_insert((start + from as u64, line.len()));
                    visit(Some((key, record)));
                }
                None if line.is_empty() || line.starts_with(HEADING.as_bytes()) => {}
                None => {
                    self.damaged += 1;
                    visit(None);
                }
            }
        }
        self.unread = start + first as u64;
        true
    }

    /// Whether the record is among those looked through so far.
    pub fn has(&self, key: Key) -> bool {
        self.pending.contains_key(&key) || self.places.contains_key(&key)
    }

    pub fn get<T: DeserializeOwned>(&self, key: Key) -> Option<T> {
        let read = || self.bytes(*self.places.get(&key)?);
        let line = self.pending.get(&key).cloned().or_else(read)?;
        unframe(&line).and_then(|(found, record)| if found == key { decode(record) } else { None })
    }

    pub fn put(&mut self, key: Key, record: &impl Serialize) -> postcard::Result<()> {
        self.pending.insert(key, frame(key, record)?);
        Ok(())
    }

    /// Opens the file to append. If it is no longer the one that was read, that one is put back,
    /// since the lines to come build on it, and whatever took its place is kept beside it.
    fn writable(&mut self) -> io::Result<File> {
        let open = || File::options().read(true).append(true).create(true).open(&self.path);
        let file = open()?;
        let length = file.metadata()?.len();
        if length == self.length {
            self.file = Some(file.try_clone()?);
            return Ok(file);
        }
        drop(file);
        if length > 0 {
            fs::rename(&self.path, self.path.with_added_extension("other"))?;
        }
        let mut file = open()?;
        if let Some(mut ours) = self.file.as_ref() {
            let copied = ours.rewind().and_then(|()| io::copy(&mut ours, &mut file));
            copied.inspect_err(|_| _ = fs::remove_file(&self.path))?;
        }
        self.take_up(Some(file.try_clone()?));
        Ok(file)
    }

    /// Writes the pending lines and then `last`. The caller syncs them.
    pub fn append(&mut self, last: Option<(Key, &impl Serialize)>) -> io::Result<Batch> {
        let file = self.writable()?;
        let mut bytes = match self.length.checked_sub(1) {
            None => format!("{HEADING}{VERSION}\n").into_bytes(),
            Some(end) if self.bytes((end, 1)).is_some_and(|last| last == b"\n") => Vec::new(),
            Some(_) => b"\n".into(),
        };
        let mut batch = Batch { file, start: self.length, places: Vec::new() };
        for (key, line) in &self.pending {
            batch.places.push((*key, (self.length + bytes.len() as u64, line.len())));
            bytes.extend([&line[..], b"\n"].concat());
        }
        if let Some((key, record)) = last {
            bytes.extend(frame(key, record).map_err(io::Error::other)?);
            bytes.push(b'\n');
        }
        self.write(&batch.file, &bytes).map(|()| batch)
    }

    fn write(&mut self, mut file: &File, bytes: &[u8]) -> io::Result<()> {
        file.write_all(bytes).inspect_err(|_| self.cut(self.length))?;
        self.length += bytes.len() as u64;
        Ok(())
    }

    fn cut(&mut self, length: u64) {
        // Windows will not shorten a file through a handle that appends.
        let file = File::options().write(true).open(&self.path);
        _ = file.and_then(|file| file.set_len(length));
        self.length = self.path.metadata().map_or(length, |metadata| metadata.len());
    }

    /// Lets a batch stand, with one more line that need not be synced.
    pub fn confirm(&mut self, batch: Batch, last: Option<(Key, &impl Serialize)>) {
        for (key, place) in batch.places {
            self.pending.remove(&key);
            self.places.insert(key, place);
        }
        if let Some(Ok(line)) = last.map(|(key, record)| frame(key, record)) {
            _ = self.write(&batch.file, &[&line[..], b"\n"].concat());
        }
    }

    /// Takes back the lines of a save that failed. They stay pending.
    pub fn retract(&mut self, batch: Batch) {
        self.cut(batch.start);
    }
}

/// `CHECKSUM KIND STEP PAGE RECORD`, with no line end in it.
fn frame(key: Key, record: &impl Serialize) -> postcard::Result<Vec<u8>> {
    let mut line =
        format!("{} {} {} ", char::from(key.kind as u8), key.step, key.page).into_bytes();
    for byte in postcard::to_stdvec(record)? {
        match byte {
            b'\n' => line.extend([ESCAPE, b'n']),
            ESCAPE => line.extend([ESCAPE, b'e']),
            _ => line.push(byte),
        }
    }
    Ok([format!("{:08x} ", crc32fast::hash(&line)).into_bytes(), line].concat())
}

fn unframe(line: &[u8]) -> Option<(Key, &[u8])> {
    let mut words = line.splitn(5, |byte| *byte == b' ');
    let mut word = || std::str::from_utf8(words.next()?).ok();
    if u32::from_str_radix(word()?, 16).ok()? != crc32fast::hash(line.get(9..)?) {
        return None;
    }
    let kind = Kind::from_repr(word()?.bytes().next()?)?;
    let key = Key { kind, step: word()?.parse().ok()?, page: word()?.parse().ok()? };
    Some((key, words.next()?))
}

/// Reads a record as a line holds it.
pub fn decode<T: DeserializeOwned>(mut escaped: &[u8]) -> Option<T> {
    let mut bytes = Vec::with_capacity(escaped.len());
    while let Some(at) = memchr::memchr(ESCAPE, escaped) {
        bytes.extend(&escaped[..at]);
        bytes.push(if *escaped.get(at + 1)? == b'n' { b'\n' } else { ESCAPE });
        escaped = &escaped[at + 2..];
    }
    bytes.extend(escaped);
    postcard::from_bytes(&bytes).ok()
}
