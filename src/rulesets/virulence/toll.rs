//! What a fever of a given heat takes from a creature's scores.

use super::fever::Degrees;
use crate::creature::{Ability, Creature, Effect, modifier};
use crate::words::Text;

/// The whole quarter-degrees of fever that do not reach a quarter over 100°F.
const TOLERATED: i32 = 6;
pub const ENDURED: i32 = 5;

#[derive(Debug, Clone, Copy)]
pub struct Toll {
    /// The most fever that would do no harm, with Con as the fever has left it.
    pub tolerated: i32,
    /// Quarter-degrees over that.
    pub points: i32,
    /// Whether it takes the last point of Int.
    pub overwhelms: bool,
    int: i32,
    body: [(Ability, i32); 4],
}

impl Toll {
    pub fn of(heat: i32, creature: &Creature) -> Self {
        let endured = if creature.has(&Effect::EnduresElements) { ENDURED } else { 0 };
        let (int, con) = (creature.natural(Ability::Int), creature.natural(Ability::Con));
        let short_of_last = |ability, points: i32| match points {
            ..=0 => 0,
            _ => points.min(creature.natural(ability).unwrap_or(1) - 1).max(0),
        };
        // Lost Con lowers the threshold, which costs more Con. It settles, since Con stops at 1.
        let mut con_loss = 0;
        let (tolerated, points) = loop {
            let tolerated = TOLERATED + endured + modifier(con.map(|con| con - con_loss));
            let points = (heat - tolerated).max(0);
            let surplus = short_of_last(Ability::Con, int.map_or(0, |int| points - int));
            if surplus == std::mem::replace(&mut con_loss, surplus) {
                break (tolerated, points);
            }
        };
        let dulled = if int.is_some() { wis_loss(points) } else { 0 };
        let wis = short_of_last(Ability::Wis, dulled);
        let surplus = dulled - wis;
        Self {
            tolerated,
            points,
            overwhelms: points > 0 && int.is_some_and(|int| points >= int),
            int: points.min(int.unwrap_or(0)),
            body: [
                (Ability::Wis, wis),
                (Ability::Con, con_loss),
                (Ability::Str, short_of_last(Ability::Str, surplus - surplus / 2)),
                (Ability::Dex, short_of_last(Ability::Dex, surplus / 2)),
            ],
        }
    }

    /// The temperature that is safe: 100°F, and a quarter for each point of Con modifier.
    pub fn threshold(&self) -> Degrees {
        Degrees(4 * 100 + self.tolerated - TOLERATED)
    }

    /// Someone who is `awake` keeps a point of Int, however hot they run.
    pub fn effects(&self, awake: bool) -> impl Iterator<Item = Effect> {
        let int = (Ability::Int, self.int - i32::from(awake && self.overwhelms));
        let losses = [int].into_iter().chain(self.body).filter(|(_, points)| *points > 0);
        losses.map(|(ability, points)| Effect::Lowers(ability, points, Text::new_static("fever")))
    }
}

fn wis_loss(points: i32) -> i32 {
    match points {
        ..=6 => points / 2,
        7..=10 => points - 3,
        11.. => 7 + (points - 10) * 3 / 2,
    }
}
