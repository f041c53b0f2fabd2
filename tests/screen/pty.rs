//! The real binary in a pseudo-terminal.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Pty {
    pub child: Box<dyn Child + Send + Sync>,
    pub master: Box<dyn MasterPty + Send>,
    pub parser: vt100::Parser,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
}

pub fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

pub fn plaguebook(home: &Path) -> CommandBuilder {
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_plaguebook"));
    command.env("PLAGUEBOOK_HOME", home);
    command
}

impl Pty {
    pub fn spawn(command: CommandBuilder, size: PtySize) -> Self {
        let pair = native_pty_system().openpty(size).unwrap();
        let child = pair.slave.spawn_command(command).unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (post, output) = mpsc::channel();
        thread::spawn(move || {
            let mut bytes = [0; 1 << 14];
            while let Ok(read @ 1..) = reader.read(&mut bytes) {
                _ = post.send(bytes[..read].to_vec());
            }
        });
        let parser =
            vt100::Parser::new(size.rows.try_into().unwrap(), size.cols.try_into().unwrap(), 0);
        let keyboard = pair.master.take_writer().unwrap();
        Self { child, master: pair.master, parser, keyboard, output }
    }

    pub fn text(&self) -> String {
        self.parser.screen().contents()
    }

    /// Types the keys. A focus report parts each from the next, as time would for a typist.
    pub fn send(&mut self, keys: &str) -> &mut Self {
        let mut in_sequence = false;
        let mut bytes = String::new();
        for letter in keys.chars() {
            bytes.push(letter);
            in_sequence = letter == '\x1b' || in_sequence && letter == '[';
            if !in_sequence {
                bytes.push_str("\x1b[I");
            }
        }
        self.burst(&bytes)
    }

    /// Sends the bytes all at once, as a paste arrives where the terminal does not mark it.
    pub fn burst(&mut self, bytes: &str) -> &mut Self {
        self.keyboard.write_all(bytes.as_bytes()).unwrap();
        self
    }

    /// Reads what comes within `time`, and says whether anything did.
    pub fn read(&mut self, time: Duration) -> bool {
        self.output.recv_timeout(time).map(|bytes| self.parser.process(&bytes)).is_ok()
    }

    #[track_caller]
    pub fn expect(&mut self, words: &str) -> &mut Self {
        while !self.text().contains(words) {
            assert!(self.read(PATIENCE), "“{words}” never showed in\n{}", self.text());
        }
        self
    }

    /// Reads to the end of the output, and gives the exit status.
    pub fn finish(&mut self) -> ExitStatus {
        while self.read(PATIENCE) {}
        self.child.wait().unwrap()
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
