//! What each spell and treatment ends, in each edition.

use strum::VariantArray;

use super::actions::{AMOUNT, ENDS, Of2014, Of2024, SLOT};
use super::condition::{BLINDED, DEAFENED, PARALYZED, POISONED};
use super::{Edition, Spell, Treatment};
use crate::creature::Condition;
use crate::dice::Dice;
use crate::rules::ActionRequest;

#[derive(Debug, Clone, Default)]
pub struct Cure {
    /// It ends diseases, or in 2024 contagions.
    pub diseases: bool,
    /// It ends the contagions that name lesser restoration and heal.
    pub restorable: bool,
    pub curses: bool,
    pub conditions: &'static [Condition],
    /// The spell's level, or 0 for what is not a spell.
    pub level: i32,
    pub hit_points: Option<Dice>,
}

/// The one thing that greater restoration is cast to end.
#[derive(Debug, Clone, Copy, PartialEq, Eq, VariantArray)]
pub(super) enum Restores {
    Curse,
    Exhaustion,
    Maximum,
    Mark,
}

const AILMENTS: &[Condition] = &[BLINDED, DEAFENED, PARALYZED, POISONED];

impl Cure {
    pub fn of(act: &ActionRequest, edition: Edition) -> Option<Self> {
        let original = edition == Edition::Original;
        let ending = |conditions| Self { diseases: original, conditions, ..Self::default() };
        if let Some(spell) = act.among::<Spell>() {
            let level = act.args.number(SLOT).unwrap_or(0).max(spell.level());
            let points = |usual| Some(Dice::flat(act.args.number(AMOUNT).unwrap_or(usual)));
            let senses: &[_] =
                if original { &[BLINDED, DEAFENED] } else { &[BLINDED, DEAFENED, POISONED] };
            let cure = match spell {
                Spell::LesserRestoration => Self { restorable: true, ..ending(AILMENTS) },
                Spell::Heal => Self { restorable: true, hit_points: points(70), ..ending(senses) },
                Spell::MassHeal => Self { hit_points: points(700), ..ending(senses) },
                Spell::HeroesFeast => ending(&[POISONED]),
                Spell::ProtectionFromPoison => Self { conditions: &[POISONED], ..Self::default() },
                Spell::CureWounds => Self { hit_points: points(0), ..Self::default() },
                Spell::RemoveCurse => Self { curses: true, ..Self::default() },
                Spell::GreaterRestoration => {
                    let curses =
                        act.args.choice(ENDS).is_none_or(|it: Restores| it == Restores::Curse);
                    Self { curses, ..Self::default() }
                }
                _ => return None,
            };
            return Some(Self { level, ..cure });
        }
        match (act.among(), act.among(), act.among()) {
            (Some(Treatment::LayOnHands), ..) | (_, Some(Of2014::HealingTouch), _) => {
                Some(ending(&[POISONED]))
            }
            (_, Some(Of2014::RestorativeOintment), _) => {
                Some(Self { hit_points: Some(Dice::new(2, 8, 2)), ..ending(&[POISONED]) })
            }
            (.., Some(Of2024::Elixir)) => Some(Self { diseases: true, ..ending(AILMENTS) }),
            _ => None,
        }
    }

    pub fn ends_poison(&self) -> bool {
        self.conditions.contains(&POISONED)
    }
}
