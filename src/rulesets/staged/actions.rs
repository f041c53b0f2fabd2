//! The treatments, orders and scenes that Staged brings.

use crate::actions;
use crate::creature::Field;
use crate::rules::{ActionSet, ActionSpec, SharedScene, Vocabulary};

pub(super) const VOCABULARY: Vocabulary =
    Vocabulary { actions: &[Own::SPECS, SharedScene::SPECS], ..Vocabulary::NONE };

actions! {
    /// A disease's file says which of these it answers to, and how.
    pub(super) enum Own {
        Poultice = ActionSpec::treatment("poultice", "Herbs on the wound, with a Heal check")
            .needs(Field::HEAL),
        HolyWater = ActionSpec::treatment("holy-water", "A flask of holy water on the wound"),
        FrogTea = ActionSpec::treatment("frog-tea", "Tea of diluted frog poison"),
        Amputate = ActionSpec::treatment("amputate", "Take off the infected limb"),
        DailyPoultice = ActionSpec::order("poultice", "The carer applies a poultice every day")
            .logged("is to have a poultice every day", "is to have no more poultices")
            .suggested(),
        CarrierTouch =
            ActionSpec::scene("carrier-touch", "was touched by the creature that gave the disease"),
        RotHands = ActionSpec::scene("rot-hands", "the rot reached the hands"),
        RotLegs = ActionSpec::scene("rot-legs", "the rot reached the legs"),
        RotEars = ActionSpec::scene("rot-ears", "the rot reached the ears"),
    }
}
