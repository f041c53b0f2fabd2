//! The one place that lists the rulesets.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{
    Act, CardRow, CaseContext, CaseParams, CaseStatus, CaseView, DamageTaken, Ending, Exposure,
    Faults, Report, Ruleset, Verdict,
};
use crate::time::{Duration, Instant};

/// Passes trait methods that take a course on to the ruleset that both sides belong to.
///
/// A course is made by its own rules, and [`Rules::runs`] is checked when one is read from a
/// file, so the last arm is never taken.
macro_rules! forward {
    ($systems:tt $(fn $method:ident($state:ty $(, $arg:ident: $type:ty)*) -> $out:ty = $stray:expr;)+) => {
        $(forward!(@one $systems $method $state, ($($arg: $type),*) ($($arg),*) $out, $stray);)+
    };
    (@one [$($ruleset:ident)+] $method:ident $state:ty, ($($arg:ident: $type:ty),*) $args:tt $out:ty, $stray:expr) => {
        fn $method(&self, state: $state, $($arg: $type),*) -> $out {
            match (self, state) {
                $((Self::$ruleset(rules), CaseState::$ruleset(state)) => {
                    forward!(@call rules $method state $args)
                })+
                _ => $stray,
            }
        }
    };
    (@call $rules:ident $method:ident $state:ident ($($arg:ident),*)) => {
        $rules.$method($state, $($arg),*)
    };
}

macro_rules! rulesets {
    ($($(#[$doc:meta])* $ruleset:ident in $module:ident,)+) => {
        /// A ruleset by name. The doc lines are shown when a table picks one.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[derive(strum::Display, strum::EnumMessage, strum::VariantArray)]
        #[strum(serialize_all = "lowercase")]
        pub enum RulesetId {
            $($(#[$doc])* $ruleset,)+
        }

        /// A disease's definition under its ruleset.
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        pub enum Rules {
            $($ruleset(Box<super::$module::Definition>),)+
        }

        /// A case's state under its ruleset.
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        pub enum CaseState {
            $($ruleset(super::$module::CaseState),)+
        }

        impl Rules {
            pub fn ruleset(&self) -> RulesetId {
                match self {
                    $(Self::$ruleset(_) => RulesetId::$ruleset,)+
                }
            }

            /// Whether the course belongs to this ruleset.
            pub fn runs(&self, state: &CaseState) -> bool {
                matches!((self, state), $((Self::$ruleset(_), CaseState::$ruleset(_)))|+)
            }
        }

        impl Ruleset for Rules {
            type CaseState = CaseState;

            fn validate(&self, faults: &mut Faults) {
                match self {
                    $(Self::$ruleset(rules) => rules.validate(faults),)+
                }
            }

            fn card(&self) -> Vec<CardRow> {
                match self {
                    $(Self::$ruleset(rules) => rules.card(),)+
                }
            }

            fn stages(&self) -> RangeInclusive<u8> {
                match self {
                    $(Self::$ruleset(rules) => rules.stages(),)+
                }
            }

            fn counts_saves(&self) -> bool {
                match self { $(Self::$ruleset(rules) => rules.counts_saves(),)+ }
            }

            fn terms(&self, exposure: &Exposure, die: &mut dyn FnMut(u32) -> u32) -> CaseParams {
                match self {
                    $(Self::$ruleset(rules) => rules.terms(exposure, die),)+
                }
            }

            fn expose(&self, exposure: &Exposure, cx: &mut CaseContext) -> Option<CaseState> {
                match self {
                    $(Self::$ruleset(rules) => rules.expose(exposure, cx).map(CaseState::$ruleset),)+
                }
            }

            forward! { [$($ruleset)+]
                fn status(&CaseState) -> CaseStatus<'_> = CaseStatus::default();
                fn next_due(&CaseState) -> Option<Instant> = None;
                fn tick(&mut CaseState, cx: &mut CaseContext) -> () = ();
                fn delay(&mut CaseState, by: Duration) -> () = ();
                fn save_now(&mut CaseState, cx: &mut CaseContext) -> Result<(), &'static str> = Ok(());
                fn set_stage(&mut CaseState, stage: u8, cx: &mut CaseContext) -> () = ();
                fn judge(&CaseState, act: &Act, view: &CaseView) -> Verdict = Verdict::Unrelated;
                fn apply(&mut CaseState, act: &Act, cx: &mut CaseContext) -> () = ();
                fn report(&CaseState, view: &CaseView) -> Report = Report::default();
                fn review(&mut CaseState, cx: &mut CaseContext) -> () = ();
                fn struck(&mut CaseState, taken: DamageTaken, cx: &mut CaseContext) -> () = ();
                fn absorb_cure(&mut CaseState, points: i32, cx: &mut CaseContext) -> i32 = points;
                fn end_encounter(&mut CaseState, cx: &mut CaseContext) -> () = ();
                fn conclude(&CaseState, ending: Ending, cx: &mut CaseContext) -> () = ();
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

impl CaseState {
    /// The caster level DC that a healing spell must meet to affect the host at all.
    pub fn resists_healing(&self) -> Option<i32> {
        if let Self::Srd(state) = self { state.curse } else { None }
    }
}

impl RulesetId {
    /// The name as prose writes it.
    pub fn title(self) -> String {
        if self == Self::Srd { "SRD".into() } else { crate::words::capitalised(self) }
    }
}
