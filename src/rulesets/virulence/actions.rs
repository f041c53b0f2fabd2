//! The treatments, orders and scenes that Virulence brings.

use crate::actions;
use crate::creature::{Field, Hurt};
use crate::params::{Holds, Param};
use crate::rules::{ActionSet, ActionSpec, Vocabulary};

pub(super) const VOCABULARY: Vocabulary = Vocabulary {
    actions: &[Treatment::SPECS, Order::SPECS, Scene::SPECS],
    harms: &[("disease", Hurt::Sickness)],
    ..Vocabulary::NONE
};

pub(super) const STRAIN: Param =
    Param::new("strain", "strain, if not rolled", Holds::Number(1, 10));
const FOCUSES: &[&str] = &["focus-wounds", "focus-abilities", "focus-days"];

const fn care(word: &'static str, about: &'static str) -> ActionSpec {
    ActionSpec::treatment(word, about).needs(Field::HEAL)
}

actions! {
    pub(super) enum Treatment {
        HomeRemedy =
            ActionSpec::treatment("home-remedy", "A folk remedy, which sways the next daily save"),
        Cloth = ActionSpec::treatment("cloth", "A damp cloth on the brow for an hour or two"),
        Bath = ActionSpec::treatment("bath", "A three-hour tepid bath"),
        IceBath = ActionSpec::treatment("ice-bath", "A three-hour ice bath"),
        EndBath = ActionSpec::treatment("end-bath", "Take the patient out of the bath"),
        Antipyretic = ActionSpec::treatment("antipyretic", "A drug against fever"),
        Prophylaxis = care("prophylaxis", "A healer's advice on avoiding infection, good for a week"),
        IncubationCare = care("incubation-care", "A healer's care before symptoms begin"),
        RecoveryCare = care("recovery-care", "A healer's care in recovery, aimed at hit points"),
        StrengthCare = care("strength-care", "A healer's care in recovery, aimed at weakness"),
    }
}

actions! {
    pub(super) enum Order {
        HomeRemedy = ActionSpec::order("home-remedy", "A folk remedy every day, for better or worse")
            .logged("is to have a home remedy every day", "is to have no more home remedies")
            .suggested(),
        Cloth = ActionSpec::order("cloth", "A damp cloth on the brow, refreshed hourly")
            .logged("is to have a damp cloth on the brow", "is to have no more damp cloths")
            .suggested(),
        Bath = ActionSpec::order("bath", "One three-hour tepid bath a day")
            .logged("is to have a tepid bath every day", "is to have no more baths")
            .suggested(),
        MagicalFeeding = ActionSpec::order("magical-feeding", "Fed by magic while in a coma")
            .logged("is to be fed by magic in a coma", "is no longer to be fed by magic")
            .suggested(),
        FocusWounds = ActionSpec::order("focus-wounds", "A healer's spare skill goes to hit points")
            .logged("is to be treated for lost hit points first", "is no longer treated for lost hit points first")
            .stops(FOCUSES),
        FocusAbilities = ActionSpec::order("focus-abilities", "A healer's spare skill goes to ability damage")
            .logged("is to be treated for ability damage first", "is no longer treated for ability damage first")
            .stops(FOCUSES),
        FocusDays = ActionSpec::order("focus-days", "A healer's spare skill goes to shortening the illness")
            .logged("is to be treated for a quick recovery", "is no longer treated for a quick recovery")
            .stops(FOCUSES),
    }
}

actions! {
    pub(super) enum Scene {
        Woken = ActionSpec::scene("woken", "was woken from a coma"),
    }
}
