//! Telling a paste from typing, where the terminal sends both as keys. Windows always does.

use std::io;
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyModifiers, MouseEventKind};
use itertools::Itertools;

/// No hand is this quick from one key to the next. It cannot be zero, which finds no event.
const INSTANT: Duration = Duration::from_millis(2);

/// A long paste comes in pieces, with up to this between them.
const LULL: Duration = Duration::from_millis(50);

/// Different keys that make a paste. A held key is one, and two can be struck together.
const VARIED: usize = 3;

/// Keys that came with no time between them.
#[derive(Default)]
struct Burst {
    keys: Vec<Event>,
    text: String,
}

impl Burst {
    /// Takes the event in, or gives it back if it is no part of any text.
    fn take(&mut self, event: Event) -> Option<Event> {
        let key = match event {
            Event::Key(key) => key,
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Moved => return None,
            other => return Some(other),
        };
        // Control and Alt together are AltGr.
        let is_chord = key.modifiers.contains(KeyModifiers::CONTROL)
            != key.modifiers.contains(KeyModifiers::ALT);
        let letter = match key.code {
            // Windows sends what the keyboard lacks, such as a minus sign, as a release alone.
            KeyCode::Char(letter)
                if key.is_release() && !letter.is_ascii() && !self.text.ends_with(letter) =>
            {
                letter
            }
            _ if key.is_release() => return None,
            KeyCode::Enter => '\n',
            KeyCode::Char('j') if key.modifiers == KeyModifiers::CONTROL => '\n',
            KeyCode::Tab => '\t',
            KeyCode::Char(letter) if !is_chord => letter,
            _ => return Some(event),
        };
        self.text.push(letter);
        self.keys.push(event);
        None
    }

    fn is_paste(&self) -> bool {
        self.text.chars().unique().nth(VARIED - 1).is_some()
    }

    fn into_events(self) -> Vec<Event> {
        if self.is_paste() { vec![Event::Paste(self.text)] } else { self.keys }
    }
}

/// Waits for input, and returns whatever came with it.
pub fn read() -> io::Result<Vec<Event>> {
    let mut burst = Burst::default();
    loop {
        let other = burst.take(event::read()?);
        if other.is_some() || !event::poll(if burst.is_paste() { LULL } else { INSTANT })? {
            return Ok(burst.into_events().into_iter().chain(other).collect());
        }
    }
}

#[cfg(test)]
mod tests {
    use crossterm::event::{KeyEvent, KeyEventKind};

    use super::*;

    /// As Windows reports it: each key down and up, and anything off the keyboard only up.
    fn events(text: &str) -> Vec<Event> {
        let mut burst = Burst::default();
        for letter in text.chars() {
            let key = |kind| {
                Event::Key(KeyEvent::new_with_kind(KeyCode::Char(letter), KeyModifiers::NONE, kind))
            };
            if letter != '−' {
                assert_eq!(burst.take(key(KeyEventKind::Press)), None);
            }
            assert_eq!(burst.take(key(KeyEventKind::Release)), None);
        }
        burst.into_events()
    }

    #[test]
    fn varied_keys_are_a_paste() {
        assert_eq!(events("Zoë Will −1"), [Event::Paste("Zoë Will −1".into())]);
    }

    #[test]
    fn a_held_key_stays_keys() {
        assert_eq!(events("dddddd"), vec![Event::Key(KeyCode::Char('d').into()); 6]);
    }
}
