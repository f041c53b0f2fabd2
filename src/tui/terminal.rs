//! Taking over the terminal, and giving it back whatever happens.

use std::io::{self, BufWriter, Stdout};
use std::mem::ManuallyDrop;
use std::sync::Once;
use std::sync::mpsc::{self, Sender};
use std::{panic, thread};

use crossterm::event;
use crossterm::{cursor, execute, terminal};
use ratatui::backend::CrosstermBackend;
use ratatui::{Frame, Terminal};

use super::{Message, burst};

/// Room for a whole frame, so that it reaches the terminal in one write.
const FRAME_BYTES: usize = 1 << 16;

/// The terminal in full-screen mode, until this is dropped.
pub struct Console(
    // Ratatui's own clean-up prints to a terminal that may be gone, and panics if it is.
    ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
);

impl Console {
    pub fn enter() -> io::Result<Self> {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let report = panic::take_hook();
            panic::set_hook(Box::new(move |panic| {
                leave();
                report(panic);
                // A screen that has lost its saver or its keys must not carry on.
                std::process::exit(101);
            }));
        });
        let out = BufWriter::with_capacity(FRAME_BYTES, io::stdout());
        let console = Self(ManuallyDrop::new(Terminal::new(CrosstermBackend::new(out))?));
        terminal::enable_raw_mode()?;
        execute!(
            io::stdout(),
            terminal::EnterAlternateScreen,
            terminal::Clear(terminal::ClearType::All),
            event::EnableMouseCapture
        )?;
        // Older Windows consoles have no such mode, and do well enough without.
        _ = execute!(io::stdout(), event::EnableBracketedPaste);
        Ok(console)
    }

    pub fn draw(&mut self, paint: impl FnOnce(&mut Frame)) -> io::Result<()> {
        self.0.draw(paint).map(drop)
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        leave();
    }
}

/// Failure here means that there is no terminal left to restore.
fn leave() {
    _ = execute!(io::stdout(), event::DisableBracketedPaste);
    _ = execute!(
        io::stdout(),
        event::DisableMouseCapture,
        terminal::LeaveAlternateScreen,
        cursor::Show
    );
    _ = terminal::disable_raw_mode();
}

/// Posts input from a thread of its own. After each event it waits for a word on the sender
/// returned, so that it is not reading while an editor has the terminal.
pub fn forward_input(post: Sender<Message>) -> Sender<()> {
    let (gate, opened) = mpsc::channel();
    thread::spawn(move || {
        while let Ok(events) = burst::read() {
            for event in events {
                if post.send(Message::Input(event)).is_err() || opened.recv().is_err() {
                    return;
                }
            }
        }
        _ = post.send(Message::Stop);
    });
    gate
}

#[cfg(unix)]
pub fn forward_signals(post: Sender<Message>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGTERM])?;
    thread::spawn(move || signals.forever().try_for_each(|_| post.send(Message::Stop)));
    Ok(())
}

#[cfg(not(unix))]
pub fn forward_signals(_: Sender<Message>) -> io::Result<()> {
    Ok(())
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    const IN_PTY: &str = "PLAGUEBOOK_TEST_PANIC";

    /// Runs itself again in a pty, and panics there.
    #[test]
    fn a_panic_is_reported_on_a_restored_terminal() {
        if std::env::var_os(IN_PTY).is_some() {
            let _console = Console::enter().unwrap();
            _ = thread::spawn(|| panic!("on purpose")).join();
            return;
        }
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["--nocapture", "a_panic_is_reported_on_a_restored_terminal"]);
        command.env(IN_PTY, "1");
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut child = pair.slave.spawn_command(command).unwrap();
        drop(pair.slave);
        let mut output = String::new();
        _ = pair.master.try_clone_reader().unwrap().read_to_string(&mut output);

        let (_, after_leaving) = output.split_once("\x1b[?1049l").unwrap();
        // A terminal still in raw mode would not add the carriage return.
        assert!(after_leaving.contains("on purpose\r\n"), "{output:?}");
        assert_eq!(child.wait().unwrap().exit_code(), 101);
    }
}
