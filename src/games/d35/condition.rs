//! The conditions, and the figures of those that have any.

use crate::creature::{Ability, Condition, Effect, Roll};

pub const BLINDED: Condition = Condition::new("blinded");
pub const CONFUSED: Condition = Condition::new("confused");
pub const COWERING: Condition = Condition::new("cowering");
pub const DAZED: Condition = Condition::new("dazed");
pub const DAZZLED: Condition = Condition::new("dazzled");
pub const DEAFENED: Condition = Condition::new("deafened");
pub const DISABLED: Condition = Condition::new("disabled");
pub const DOMINATED: Condition = Condition::new("dominated");
pub const ENTANGLED: Condition = Condition::new("entangled");
pub const EXHAUSTED: Condition = Condition::new("exhausted");
pub const FATIGUED: Condition = Condition::new("fatigued");
/// No 3.5 disease gives it, so it is left out of [`ALL`].
pub const FRIGHTENED: Condition = Condition::new("frightened");
pub const HELPLESS: Condition = Condition::new("helpless");
pub const IMMOBILIZED: Condition = Condition::new("immobilized");
pub const NAUSEATED: Condition = Condition::new("nauseated");
pub const PARALYZED: Condition = Condition::new("paralyzed");
pub const PRONE: Condition = Condition::new("prone");
pub const SHAKEN: Condition = Condition::new("shaken");
pub const SICKENED: Condition = Condition::new("sickened");
pub const STAGGERED: Condition = Condition::new("staggered");
pub const STUNNED: Condition = Condition::new("stunned");

pub const ALL: &[Condition] = &[
    BLINDED,
    CONFUSED,
    COWERING,
    DAZED,
    DAZZLED,
    DEAFENED,
    DISABLED,
    DOMINATED,
    ENTANGLED,
    EXHAUSTED,
    FATIGUED,
    HELPLESS,
    IMMOBILIZED,
    NAUSEATED,
    PARALYZED,
    PRONE,
    SHAKEN,
    SICKENED,
    STAGGERED,
    STUNNED,
    Condition::COMATOSE,
    Condition::UNCONSCIOUS,
];

/// What a condition does to rolls and scores.
pub struct Penalties {
    condition: Condition,
    pub rolls: &'static [(Roll, i32)],
    /// To noticing things by eye.
    pub sight: Option<i32>,
    /// Points off Str and off Dex.
    body: (i32, i32),
}

const fn penalties(condition: Condition, rolls: &'static [(Roll, i32)]) -> Penalties {
    Penalties { condition, rolls, sight: None, body: (0, 0) }
}

static PENALTIES: [Penalties; 7] = {
    use Roll::{AbilityChecks, Attack, Damage, Saves, Skills};
    const FEAR: &[(Roll, i32)] = &[(Attack, -2), (Saves, -2), (Skills, -2), (AbilityChecks, -2)];
    [
        Penalties { sight: Some(-1), ..penalties(DAZZLED, &[(Attack, -1)]) },
        Penalties { body: (0, 4), ..penalties(ENTANGLED, &[(Attack, -2)]) },
        Penalties { body: (6, 6), ..penalties(EXHAUSTED, &[]) },
        Penalties { body: (2, 2), ..penalties(FATIGUED, &[]) },
        penalties(FRIGHTENED, FEAR),
        penalties(SHAKEN, FEAR),
        penalties(
            SICKENED,
            &[(Attack, -2), (Damage, -2), (Saves, -2), (Skills, -2), (AbilityChecks, -2)],
        ),
    ]
};

impl Penalties {
    /// The points that it takes off a score.
    pub fn saps(&self, ability: Ability) -> i32 {
        match ability {
            Ability::Str => self.body.0,
            Ability::Dex => self.body.1,
            _ => 0,
        }
    }
}

/// A condition counts once however many causes it has, and takes the place of its milder form.
pub fn in_force<'a>(
    effects: impl Iterator<Item = &'a Effect>,
) -> impl Iterator<Item = &'static Penalties> {
    let (mut borne, mut exhausted, mut frightened) = ([false; PENALTIES.len()], false, false);
    for effect in effects {
        if let Effect::Condition(condition) = effect
            && let Some(place) = PENALTIES.iter().position(|it| it.condition == *condition)
        {
            borne[place] = true;
            exhausted |= *condition == EXHAUSTED;
            frightened |= *condition == FRIGHTENED;
        }
    }
    let borne = PENALTIES.iter().zip(borne).filter(|(_, borne)| *borne).map(|(it, _)| it);
    borne.filter(move |it| {
        !(exhausted && it.condition == FATIGUED || frightened && it.condition == SHAKEN)
    })
}
