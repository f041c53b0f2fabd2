//! The one table of actions behind the keys, the footer, help, the palette and the manual.

use crokey::KeyCombination;
use crossterm::event::{KeyCode, KeyModifiers};

macro_rules! actions {
    ($($action:ident [$($key:literal),*] $short:literal $about:literal,)+) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::VariantArray)]
        #[strum(serialize_all = "kebab-case")]
        pub enum Action {
            $($action,)+
        }

        impl Action {
            pub fn default_keys(self) -> &'static [&'static str] {
                match self {
                    $(Self::$action => &[$($key),*],)+
                }
            }

            /// A word for the footer.
            pub fn short(self) -> &'static str {
                match self {
                    $(Self::$action => $short,)+
                }
            }

            pub fn about(self) -> &'static str {
                match self {
                    $(Self::$action => $about,)+
                }
            }
        }
    };
}

actions! {
    Day ["d"] "day" "Advance to the next morning; 3d for three",
    Hour ["h"] "hour" "Advance an hour",
    Week ["w"] "week" "Advance a week of mornings",
    Round ["r"] "round" "Advance a round",
    Next ["n"] "next" "Advance to the next event",
    Skip ["+"] "skip" "Advance by a duration, or to a time",
    Add ["a"] "add" "Add a creature, or paste a stat block",
    Edit ["e"] "edit" "Edit the sheet",
    Remove ["delete"] "remove" "Take off the roster",
    Mark ["space"] "mark" "Mark several creatures",
    Expose ["x"] "expose" "Expose to a disease, in secret",
    Save ["s"] "save" "Roll a hidden save",
    Treat ["t"] "treat" "Apply a treatment",
    Cast ["c"] "cast" "Cast a spell",
    Rest ["b"] "bed" "Bed rest on or off",
    Vigil ["z"] "no rest" "No long rest tonight, in a game that has them",
    Orders ["o"] "orders" "Standing orders: carer, isolation…",
    Scene ["i"] "scene" "Something happened: damage, a fit…",
    Forecast ["f"] "forecast" "Compare treatments by their odds",
    Secrecy ["v"] "reveal" "Diagnose, reveal or hide",
    Players ["p"] "players" "The players' view, and back",
    Overrule ["m"] "overrule" "Overrule a roll, a stage or harm",
    Undo ["u"] "undo" "Undo",
    Redo ["U"] "redo" "Redo",
    History ["H"] "history" "Every action; go back to any",
    Library ["l"] "library" "Open the reference cards",
    Search ["/"] "search" "Search the log",
    Filter ["F"] "filter" "Show only the selection's log lines",
    Note ["N"] "note" "Write a secret note in the log",
    Campaigns ["C"] "campaigns" "Switch campaign, or start one",
    Backups [] "backups" "Restore a backup",
    Rescue ["!"] "mend the save" "Choose what to do when a save fails",
    Import [] "import" "Import a roster from CSV or TSV",
    Export [] "export" "Export a recap, log, roster or cards",
    Palette [":"] "more" "Type a command, or find an action",
    Help ["?"] "help" "This list",
    Quit ["q"] "quit" "Quit; everything is saved already",
    Down ["j", "down"] "down" "Move or scroll down",
    Up ["k", "up"] "up" "Move or scroll up",
    PageDown ["pagedown"] "page down" "A page down",
    PageUp ["pageup"] "page up" "A page up",
    Top ["g", "home"] "top" "To the top",
    Bottom ["G", "end"] "bottom" "To the bottom",
    Pane ["tab", "right"] "pane" "The next pane",
    PaneBack ["backtab", "left"] "pane back" "The pane before",
    Open ["enter"] "open" "Go on after a pause; fold or unfold",
    Back ["esc"] "back" "Back out; clear marks and filters",
}

/// A key, in the one form that both the terminal's events and a config file's words are put in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key(pub KeyCode, pub KeyModifiers);

impl Key {
    pub fn new(code: KeyCode, mut modifiers: KeyModifiers) -> Self {
        const ALT_GR: KeyModifiers = KeyModifiers::CONTROL.union(KeyModifiers::ALT);
        // A character already says whether Shift was down, and Windows reports AltGr as Ctrl+Alt.
        if matches!(code, KeyCode::Char(_) | KeyCode::BackTab) {
            modifiers.remove(KeyModifiers::SHIFT);
            if modifiers.contains(ALT_GR) {
                modifiers.remove(ALT_GR);
            }
        }
        Self(code, modifiers)
    }

    /// Reads `d`, `D`, `ctrl-d` or `f5`.
    pub fn parse(word: &str) -> Option<Self> {
        if let Ok(letter) = word.parse() {
            return Some(Self(KeyCode::Char(letter), KeyModifiers::NONE));
        }
        let KeyCombination { codes: crokey::OneToThree::One(code), modifiers } =
            crokey::parse(word).ok()?
        else {
            return None;
        };
        Some(Self::new(code, modifiers))
    }

    /// Digits count, and Ctrl-C always quits.
    pub fn is_reserved(self) -> bool {
        matches!(
            self,
            Self(KeyCode::Char('0'..='9'), KeyModifiers::NONE)
                | Self(KeyCode::Char('c'), KeyModifiers::CONTROL)
        )
    }
}

impl std::fmt::Display for Key {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        for (modifier, name) in [
            (KeyModifiers::CONTROL, "Ctrl-"),
            (KeyModifiers::ALT, "Alt-"),
            (KeyModifiers::SHIFT, "Shift-"),
        ] {
            f.write_str(if self.1.contains(modifier) { name } else { "" })?;
        }
        f.write_str(&match self.0 {
            KeyCode::Up => "↑".into(),
            KeyCode::Down => "↓".into(),
            KeyCode::Left => "←".into(),
            KeyCode::Right => "→".into(),
            KeyCode::PageUp => "PgUp".into(),
            KeyCode::PageDown => "PgDn".into(),
            KeyCode::BackTab => "⇧Tab".into(),
            KeyCode::Enter => "Enter".into(),
            KeyCode::Delete => "Del".into(),
            other => other.to_string(),
        })
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Keymap(pub Vec<(Key, Action)>);

impl Default for Keymap {
    fn default() -> Self {
        let keys = <Action as strum::VariantArray>::VARIANTS.iter().flat_map(|&action| {
            action.default_keys().iter().filter_map(move |word| Some((Key::parse(word)?, action)))
        });
        Self(keys.collect())
    }
}

impl Keymap {
    pub fn action(&self, key: Key) -> Option<Action> {
        self.0.iter().find(|(bound, _)| *bound == key).map(|(_, action)| *action)
    }

    pub fn keys(&self, action: Action) -> impl Iterator<Item = Key> {
        self.0.iter().filter(move |(_, bound)| *bound == action).map(|(key, _)| *key)
    }

    /// What to press: the action's first key, or its name in the palette.
    pub fn hint(&self, action: Action) -> String {
        self.keys(action).next().map_or_else(|| format!(":{action}"), |key| key.to_string())
    }
}
