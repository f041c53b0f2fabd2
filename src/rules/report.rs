//! How a ruleset describes a case or a disease, with no thought for the screen.

use std::fmt::Display;

use super::CheckSpec;
use crate::text;
use crate::time::Instant;
use crate::words::Text;

#[derive(Debug, Clone, Default)]
pub struct Report {
    /// The course from first to last, in a word or two a step.
    pub track: Vec<Text>,
    /// The step that the case is at.
    pub at: usize,
    pub next: Option<Next>,
    /// Most telling first, since a small pane shows only the first few.
    pub gauges: Vec<Gauge>,
    /// What the GM should keep in mind at this stage.
    pub reminders: Vec<Text>,
}

/// The next thing that the clock will bring.
#[derive(Debug, Clone, PartialEq)]
pub struct Next {
    /// Follows the patient's name: "saves", "falls ill".
    pub what: &'static str,
    pub at: Instant,
    pub check: Option<CheckSpec>,
    /// What hangs on it: "1d3 Con on a failure".
    pub stakes: Option<Text>,
    /// Where each [`Degree`](crate::dice::Degree) of the check leads, in a game that has all four.
    pub leads: Option<[Text; 4]>,
    /// A carer's roll comes first and changes the check, which is given without it.
    pub before_care: bool,
}

impl Next {
    pub fn new(what: &'static str, at: Instant) -> Self {
        Self { what, at, check: None, stakes: None, leads: None, before_care: false }
    }

    pub fn falls_ill(at: Instant) -> Self {
        Self::new("falls ill", at)
    }

    pub fn saves(at: Instant, check: CheckSpec, stakes: impl Display) -> Self {
        Self { check: Some(check), stakes: Some(text!("{stakes}")), ..Self::new("saves", at) }
    }
}

/// Each has a lower-case label first.
#[derive(Debug, Clone, PartialEq)]
pub enum Gauge {
    /// So many of a few.
    Pips(&'static str, i32, i32),
    /// So much of a target.
    Bar(&'static str, i32, i32),
    /// Something that comes at a set time.
    Timer(&'static str, Instant),
    Figure(&'static str, Text),
    /// A save to come, besides the disease's own.
    Save(&'static str, Box<Next>),
    /// Daily readings from 0 up, against a line that they should stay under.
    Chart {
        label: &'static str,
        readings: Vec<i32>,
        threshold: i32,
        caption: Text,
    },
}

/// A labelled paragraph of a reference card.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CardRow {
    pub label: Text,
    pub text: Text,
    /// Whether it is to be read aloud.
    pub spoken: bool,
}

impl CardRow {
    pub fn new(label: impl Display, text: impl Display) -> Self {
        Self { label: text!("{label}"), text: text!("{text}"), spoken: false }
    }

    /// A line to read to the player, under the row that it belongs to.
    pub fn said(say: &str) -> Self {
        Self { spoken: true, ..Self::new("", format_args!("“{say}”")) }
    }
}
