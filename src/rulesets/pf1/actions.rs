//! The treatments and scenes that the PF1 ruleset brings.

use crate::actions;
use crate::creature::Field;
use crate::params::{Holds, Param};
use crate::rules::{ActionSet, ActionSpec, MINUTES, Vocabulary};

pub(super) const VOCABULARY: Vocabulary =
    Vocabulary { actions: &[Treatment::SPECS, Scene::SPECS], ..Vocabulary::NONE };

pub(super) const CONDITION: Param = Param::new("condition", "condition", Holds::Condition);

actions! {
    pub(super) enum Treatment {
        Tend = ActionSpec::treatment("treat-disease", "A Heal check over the DC gives +4 on the next save")
            .also(&["disease"])
            .needs(Field::HEAL),
        Extraction = ActionSpec::treatment("extraction", "Cuts out a parasite, with a Heal check")
            .also(&["cut-out"])
            .needs(Field::HEAL),
        Flame = ActionSpec::treatment("flame", "Burns out a parasite or a growth").also(&["burn-out"]),
        Amputation = ActionSpec::treatment("cut-off", "Takes off the infected limb").called("cutting off the limb"),
        Arsenic = ActionSpec::treatment("arsenic", "A dose of the poison, survived"),
    }
}

actions! {
    pub(super) enum Scene {
        Dose = ActionSpec::scene("dose", "took the drug").asked("took the drug, which works for N minutes").takes(&[MINUTES]),
        Infested = ActionSpec::scene("infested", "picked up more parasites"),
        Mercy = ActionSpec::scene("mercy", "had a condition lifted by a paladin's mercy").takes(&[CONDITION]),
    }
}
