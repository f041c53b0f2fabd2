//! The one place that lists the rulesets.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{
    Act, Bedside, Blow, CardRow, Chart, Ending, Exposure, Faults, Report, Ruleset, Standing, Terms,
    Verdict,
};
use crate::time::{Duration, Instant};

/// Passes trait methods that take a course on to the ruleset that both sides belong to.
///
/// A course is made by its own rules, and [`Rules::runs`] is checked when one is read from a
/// file, so the last arm is never taken.
macro_rules! forward {
    ($systems:tt $(fn $method:ident($course:ty $(, $arg:ident: $type:ty)*) -> $out:ty = $stray:expr;)+) => {
        $(forward!(@one $systems $method $course, ($($arg: $type),*) ($($arg),*) $out, $stray);)+
    };
    (@one [$($system:ident)+] $method:ident $course:ty, ($($arg:ident: $type:ty),*) $args:tt $out:ty, $stray:expr) => {
        fn $method(&self, course: $course, $($arg: $type),*) -> $out {
            match (self, course) {
                $((Self::$system(rules), Course::$system(course)) => {
                    forward!(@call rules $method course $args)
                })+
                _ => $stray,
            }
        }
    };
    (@call $rules:ident $method:ident $course:ident ($($arg:ident),*)) => {
        $rules.$method($course, $($arg),*)
    };
}

macro_rules! rulesets {
    ($($(#[$doc:meta])* $system:ident in $module:ident,)+) => {
        /// A ruleset by name. The doc lines are shown when a table picks one.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[derive(strum::Display, strum::EnumMessage, strum::VariantArray)]
        #[strum(serialize_all = "lowercase")]
        pub enum System {
            $($(#[$doc])* $system,)+
        }

        /// A disease's definition under its ruleset.
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        pub enum Rules {
            $($system(Box<super::$module::Definition>),)+
        }

        /// A case's state under its ruleset.
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        pub enum Course {
            $($system(super::$module::Course),)+
        }

        impl Rules {
            pub fn system(&self) -> System {
                match self {
                    $(Self::$system(_) => System::$system,)+
                }
            }

            /// Whether the course belongs to this ruleset.
            pub fn runs(&self, course: &Course) -> bool {
                matches!((self, course), $((Self::$system(_), Course::$system(_)))|+)
            }
        }

        impl Ruleset for Rules {
            type Course = Course;

            fn validate(&self, faults: &mut Faults) {
                match self {
                    $(Self::$system(rules) => rules.validate(faults),)+
                }
            }

            fn card(&self) -> Vec<CardRow> {
                match self {
                    $(Self::$system(rules) => rules.card(),)+
                }
            }

            fn stages(&self) -> RangeInclusive<u8> {
                match self {
                    $(Self::$system(rules) => rules.stages(),)+
                }
            }

            fn counts_saves(&self) -> bool {
                match self { $(Self::$system(rules) => rules.counts_saves(),)+ }
            }

            fn terms(&self, exposure: &Exposure, die: &mut dyn FnMut(u32) -> u32) -> Terms {
                match self {
                    $(Self::$system(rules) => rules.terms(exposure, die),)+
                }
            }

            fn expose(&self, exposure: &Exposure, cx: &mut Bedside) -> Option<Course> {
                match self {
                    $(Self::$system(rules) => rules.expose(exposure, cx).map(Course::$system),)+
                }
            }

            forward! { [$($system)+]
                fn standing(&Course) -> Standing<'_> = Standing::default();
                fn next_due(&Course) -> Option<Instant> = None;
                fn tick(&mut Course, cx: &mut Bedside) -> () = ();
                fn delay(&mut Course, by: Duration) -> () = ();
                fn save_now(&mut Course, cx: &mut Bedside) -> Result<(), &'static str> = Ok(());
                fn set_stage(&mut Course, stage: u8, cx: &mut Bedside) -> () = ();
                fn judge(&Course, act: &Act, chart: &Chart) -> Verdict = Verdict::Unrelated;
                fn apply(&mut Course, act: &Act, cx: &mut Bedside) -> () = ();
                fn report(&Course, chart: &Chart) -> Report = Report::default();
                fn review(&mut Course, cx: &mut Bedside) -> () = ();
                fn struck(&mut Course, blow: Blow, cx: &mut Bedside) -> () = ();
                fn absorb_cure(&mut Course, points: i32, cx: &mut Bedside) -> i32 = points;
                fn end_encounter(&mut Course, cx: &mut Bedside) -> () = ();
                fn conclude(&Course, ending: Ending, cx: &mut Bedside) -> () = ();
            }
        }
    };
}

rulesets! {
    /// Three written stages, and a count of saves to recover
    Staged in staged,
    /// Up and down a track of penalties that matter in a fight
    Tracks in tracks,
    /// A first save at onset, then bouts at unknown hours
    Onset in onset,
    /// Strains, fever, coma and healers, day by day; harsh
    Virulence in virulence,
    /// Tuberculosis: months of wasting, and a costly cure
    Chronic in chronic,
    /// The plain 3.5 rules: two saves in a row
    Srd in srd,
}

impl Course {
    /// The caster level DC that a healing spell must meet to affect the host at all.
    pub fn resists_healing(&self) -> Option<i32> {
        if let Self::Srd(course) = self { course.curse } else { None }
    }
}

impl System {
    /// The name as prose writes it.
    pub fn title(self) -> String {
        if self == Self::Srd { "SRD".into() } else { crate::words::capitalised(self) }
    }
}
