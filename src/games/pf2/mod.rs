//! The PF2 rules that hold for every creature: conditions, rest, dying, remedies and spells.

pub mod condition;
pub mod dying;
mod feat;
mod figures;
pub mod magic;
pub mod remedy;
mod rest;

pub use feat::Feat;
pub use magic::Spell;
pub use remedy::{Order, Remedy};

use crate::creature::{Ability, Condition, Creature, Effect, Field, Hurt, OwnKind, Slot};
use crate::rules::{
    ActionRequest, ActionSet, Covers, CreatureContext, Game, Inflicted, PatientView, Verdict,
    Vocabulary, WholePatient,
};
use crate::time::Duration;

#[derive(Debug)]
pub struct Pf2;

const CON: Field = Field {
    slot: Slot::Modifier(Ability::Con),
    ..Field::CON.about("Constitution, as +2 or as 14; +0 by default")
};
const MEDICINE: Field =
    Field::HEAL.about("Medicine modifier; +0 by default").also(&["medicine", "healskill"]);
const TOOLKIT: Field = Field::own(
    "toolkit",
    "Item bonus to Treat Disease, if not counted in heal; 0 by default",
    OwnKind::Bonus,
);
const COUNTERACT: Field = Field::own(
    "counteract",
    "A caster's counteract modifier; usual for the level by default",
    OwnKind::Bonus,
);

const FIELDS: &[Field] = &[
    Field::LEVEL.about("Level; 1 by default"),
    Field::HP,
    CON,
    Field::FORT,
    Field::REF,
    Field::WILL,
    MEDICINE,
    TOOLKIT,
    COUNTERACT,
    Feat::FIELD,
    Field::IMMUNE.about("no, mundane (all but magical diseases) or all"),
    Field::KIND,
];

impl Game for Pf2 {
    fn vocabulary(&self) -> Vocabulary {
        Vocabulary {
            actions: &[Remedy::SPECS, Order::SPECS, Spell::SPECS],
            fields: FIELDS,
            conditions: condition::ALL,
            harms: &[("hp", Hurt::Hp)],
        }
    }

    fn awaits_morning(&self, creature: &Creature, _: Covers) -> bool {
        rest::would_help(creature) || creature.orders.has(Order::Antiplague)
    }

    fn rest_for_a_day(&self, _: Covers, cx: &mut CreatureContext) {
        rest::night(cx);
        remedy::morning_dose(cx);
    }

    /// The table runs a fight. Whoever is still dying well after it is rolled for.
    fn awaits_hour(&self, creature: &Creature) -> bool {
        creature.value_of(condition::DYING) > 0
    }

    fn rest_for_an_hour(&self, cx: &mut CreatureContext) {
        dying::roll_out(cx);
    }

    fn most_tended(&self, carer: &Creature) -> usize {
        Feat::ward(carer)
    }

    fn allows_self_care(&self) -> bool {
        true
    }

    fn takes_a_value(&self, condition: Condition) -> bool {
        condition::takes_a_value(condition)
    }

    fn give_condition(&self, effect: Effect, lasts: Option<Duration>, cx: &mut CreatureContext) {
        condition::give(effect, lasts, cx);
    }

    fn inflict(&self, _: &ActionRequest, _: u8) -> Result<Inflicted, &'static str> {
        Err("an exposure at the caster's DC in place of the spell")
    }

    fn judge(&self, act: &ActionRequest, patient: &PatientView) -> Verdict {
        match act.among() {
            Some(spell) => magic::judge(spell, act, patient.creature),
            None if patient.creature.is_alive() => remedy::judge(act, patient.creature),
            None => Verdict::Unrelated,
        }
    }

    fn apply(&self, act: &ActionRequest, patient: &mut dyn WholePatient) {
        match act.among() {
            Some(spell) => magic::cast(spell, patient),
            None => remedy::give(act, &mut patient.context()),
        }
    }
}
