//! The fields, orders and scenes that Chronic brings.

use strum::VariantArray;

use crate::actions;
use crate::creature::{Ability, Condition, Creature, Field, Helper, Hurt, OwnKind};
use crate::params::{Args, Holds, Param};
use crate::rules::{ActionSet, ActionSpec, Vocabulary};
use crate::words::Word;

pub(super) const VOCABULARY: Vocabulary = Vocabulary {
    actions: &[Order::SPECS, Scene::SPECS],
    fields: &[END, MEDICINE, ALCHEMY, SP, ESSENCE],
    conditions: &[CHILLED, Condition::new("disoriented"), SUFFOCATING],
    harms: &[("death-points", DEATH_POINTS)],
};

pub(super) const END: Field =
    Field::own("end", "Endurance bonus for Chronic; Fort by default", OwnKind::Bonus)
        .also(&["endurance"]);
pub(super) const MEDICINE: Field = Field::own(
    "medicine",
    "Medicine bonus for Chronic; Heal by default",
    OwnKind::Skill(Ability::Int),
);
pub(super) const ALCHEMY: Field = Field::own(
    "alchemy",
    "Alchemy bonus for Chronic; none by default",
    OwnKind::Skill(Ability::Int),
);
pub(super) const SP: Field =
    Field::own("sp", "Maximum spell points for Chronic; none by default", OwnKind::Pool(SP_POOL));
pub(super) const ESSENCE: Field = Field::own(
    "essence",
    "Maximum Essence for Chronic; none by default",
    OwnKind::Pool(ESSENCE_POOL),
);
pub(super) const SP_POOL: &str = "SP";
pub(super) const ESSENCE_POOL: &str = "Essence";

pub(super) const CHILLED: Condition = Condition::new("chilled");
pub(super) const SUFFOCATING: Condition = Condition::new("suffocating");
pub(super) const DEATH_POINTS: Hurt = Hurt::Tally(Word("death-points"));

pub(super) const POINTS: Param = Param::new("points", "Death Points", Holds::POINTS).bare().usual();
const BREWER: Param = Param::new("brewer", "brewer", Holds::Helper);
const DRUG: Param =
    Param::new("drug", "medicine", Holds::Choice(&["herbs", "antibiotics", "penicillin"]));
const BUDGET: Param = Param::new("budget", "budget in silver", Holds::Number(0, i32::MAX));

actions! {
    pub(super) enum Order {
        Course = ActionSpec::order("course", "A doctor's daily course of treatment")
            .called("a doctor's course")
            .logged("starts a course of treatment under", "stops the course of treatment")
            .takes(&[Param::BY.about("doctor"), Param::HEAL, BREWER, DRUG, BUDGET])
            .needs(MEDICINE)
            .suggested()
            .verb(),
        Masks = ActionSpec::order("masks", "Plague masks are worn in company")
            .logged("starts wearing a plague mask", "stops wearing a plague mask"),
        Sunlight = ActionSpec::order("sunlight", "Living in sunlight")
            .logged("now lives in sunlight", "no longer lives in sunlight"),
        WarmAir = ActionSpec::order("warm-air", "Living in warm, dry air")
            .logged("now lives in warm, dry air", "no longer lives in warm, dry air")
            .stops(&["damp"]),
        GoodFood = ActionSpec::order("good-food", "Enough to eat")
            .logged("now eats well", "no longer eats well")
            .stops(&["hunger"]),
        CleanQuarters = ActionSpec::order("clean-quarters", "Clean, airy quarters")
            .logged("moves into clean quarters", "leaves the clean quarters")
            .stops(&["crowding"]),
        Damp = ActionSpec::order("damp", "Living in the cold or damp")
            .logged("now lives in the cold and damp", "is out of the cold and damp")
            .stops(&["warm-air"]),
        Hunger = ActionSpec::order("hunger", "Too little to eat")
            .logged("now goes hungry", "no longer goes hungry")
            .stops(&["good-food"]),
        Crowding = ActionSpec::order("crowding", "Cramped or crowded quarters")
            .logged("moves into crowded quarters", "leaves the crowded quarters")
            .stops(&["clean-quarters"]),
        Comfortable = ActionSpec::order("comfortable", "Sun, warmth, food and clean quarters")
            .called("comfortable living")
            .logged("lives in comfort", "no longer lives in comfort")
            .stands_for(COMFORTS)
            .stops(HARDSHIPS)
            .suggested(),
        Squalid = ActionSpec::order("squalid", "Damp, hunger and crowding")
            .called("squalid living")
            .logged("lives in squalor", "no longer lives in squalor")
            .stands_for(HARDSHIPS)
            .stops(COMFORTS),
    }
}

pub(super) const COMFORTS: &[&str] = &["sunlight", "warm-air", "good-food", "clean-quarters"];
pub(super) const HARDSHIPS: &[&str] = &["damp", "hunger", "crowding"];

actions! {
    pub(super) enum Scene {
        Outbreak = ActionSpec::scene("outbreak", "coughed among others").takes(&[Param::NEAR]),
        DeathPoints = ActionSpec::scene("death-points", "gained Death Points").asked("gained N Death Points").takes(&[POINTS]).quiet(),
    }
}

/// The particulars of a doctor's course.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Regimen {
    pub doctor: Helper,
    /// Who prepares the doses, if not the doctor.
    pub brewer: Option<Helper>,
    pub drug: Drug,
    /// The most that the case may cost in all, in silver.
    pub budget: Option<i32>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, VariantArray)]
pub(super) enum Drug {
    #[default]
    Herbs,
    Antibiotics,
    Penicillin,
}

impl Regimen {
    pub fn of(args: &Args) -> Option<Self> {
        let (brewer, drug) = (args.helper(BREWER), args.choice(DRUG).unwrap_or_default());
        Some(Self { doctor: args.doer()?, brewer, drug, budget: args.number(BUDGET) })
    }

    /// The one that the patient is under.
    pub fn ordered(patient: &Creature) -> Option<Self> {
        Self::of(patient.orders.get(Order::Course)?)
    }
}
