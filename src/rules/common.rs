//! The actions that belong to no one game or ruleset.

use super::{ActionSet, ActionSpec};
use crate::actions;
use crate::creature::{Field, Orders};
use crate::params::{Args, Holds, Param};

pub const MINUTES: Param = Param::new("minutes", "minutes", Holds::POINTS).bare().usual();

actions! {
    /// The orders and scenes of every campaign, which the engine carries out itself.
    pub enum Common {
        Rest = ActionSpec::order("rest", "Doubles healing")
            .called("bed rest")
            .logged("is put on bed rest", "gets up from bed rest")
            .verb(),
        Care = ActionSpec::order("care", "A Heal check of 15 doubles healing")
            .called("a carer")
            .logged("is tended by", "has no carer")
            .takes(&[Param::BY.about("carer"), Param::HEAL])
            .needs(Field::HEAL)
            .verb(),
        Isolation = ActionSpec::order("isolation", "Kept apart from the group; only a carer is exposed")
            .logged("is put in isolation", "comes out of isolation"),
        Rested = ActionSpec::scene("rested", "sat and rested").asked("sat and rested for N minutes").takes(&[MINUTES]).quiet(),
        SoulFreed = ActionSpec::scene("soul-freed", "the soul was freed"),
        Burned = ActionSpec::scene("burned", "the body was burned"),
        Rotted = ActionSpec::scene("rotted", "the body rotted"),
        Destroyed = ActionSpec::scene("destroyed", "the body was destroyed"),
    }
}

actions! {
    /// Scenes that several rulesets answer to, each in its own way.
    pub enum SharedScene {
        Episode = ActionSpec::scene("episode", "came under stress or strain"),
        CarrierSlain =
            ActionSpec::scene("carrier-slain", "the creature that gave the disease was slain"),
    }
}

impl Orders {
    /// The particulars of an order, if it stands.
    pub fn standing(&self, order: &ActionSpec) -> Option<Args> {
        match Common::of(order.id) {
            Some(Common::Rest) => self.resting_since.map(|_| Args::default()),
            Some(Common::Care) => self.carer.map(|carer| Args::default().by(Some(carer))),
            Some(Common::Isolation) => self.isolated.then(Args::default),
            _ => self.get(order.id.word()).cloned(),
        }
    }
}
