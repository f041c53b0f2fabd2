//! The enums that stand for any ruleset, made from the list of them.

/// The first token is a `$`, which the macros that this one defines need and cannot write.
macro_rules! rulesets {
    ($d:tt $($(#[$only:meta])* $name:ident in $module:ident for [$($game:ident),+],)+) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        pub enum RulesetId {
            $($(#[$only])* $name,)+
        }

        impl VariantArray for RulesetId {
            const VARIANTS: &[Self] = &[$($(#[$only])* Self::$name,)+];
        }

        impl RulesetId {
            /// The games that it runs in, its own first.
            pub fn games(self) -> &'static [GameId] {
                match self {
                    $($(#[$only])* Self::$name => &[$(GameId::$game),+],)+
                }
            }
        }

        /// A disease's definition under its ruleset.
        #[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        pub enum Rules {
            $($(#[$only])* $name(std::sync::Arc<$module::Definition>),)+
        }

        /// A case's state as a file holds it, apart from its definition.
        #[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        pub enum StoredState {
            $($(#[$only])* $name($module::CaseState),)+
        }

        /// A definition with the state of one case of it, so that the two cannot mismatch.
        #[derive(Debug, Clone, PartialEq)]
        pub enum Illness {
            $($(#[$only])* $name(std::sync::Arc<$module::Definition>, $module::CaseState),)+
        }

        impl Rules {
            pub fn ruleset(&self) -> RulesetId {
                match self {
                    $($(#[$only])* Self::$name(_) => RulesetId::$name,)+
                }
            }

            /// Runs an exposure, and returns the illness if one begins.
            pub fn expose(
                &self,
                exposure: &crate::rules::Exposure,
                cx: &mut crate::rules::CaseContext,
            ) -> Option<Illness> {
                match self {
                    $($(#[$only])* Self::$name(rules) => {
                        let state = crate::rules::Ruleset::expose(&**rules, exposure, cx)?;
                        Some(Illness::$name(rules.clone(), state))
                    })+
                }
            }

            /// Takes up a stored case, unless it is another ruleset's.
            pub fn resume(&self, state: StoredState) -> Option<Illness> {
                match (self, state) {
                    $($(#[$only])* (Self::$name(rules), StoredState::$name(state)) => {
                        Some(Illness::$name(rules.clone(), state))
                    })+
                    _ => None,
                }
            }
        }

        impl Illness {
            pub fn stored(&self) -> StoredState {
                match self {
                    $($(#[$only])* Self::$name(_, state) => StoredState::$name(state.clone()),)+
                }
            }
        }

        /// Runs an expression on whichever ruleset a `RulesetId`, `Rules` or `Illness` holds.
        macro_rules! each {
            ($d id:expr, type $d alias:ident => $d body:expr) => {
                match $d id {
                    $($(#[$only])* RulesetId::$name => {
                        type $d alias = crate::rulesets::$module::Definition;
                        $d body
                    })+
                }
            };
            ($d rules:expr, |$d definition:ident| $d body:expr) => {
                match $d rules {
                    $($(#[$only])* Rules::$name($d definition) => $d body,)+
                }
            };
            ($d illness:expr, |$d definition:ident, $d state:ident| $d body:expr) => {
                match $d illness {
                    $($(#[$only])* Illness::$name($d definition, $d state) => $d body,)+
                }
            };
        }
    };
}

pub(super) use rulesets;
