//! The spells, treatments, orders and scenes: those of both editions, then those of each.

use super::Edition;
use crate::actions;
use crate::creature::Field;
use crate::params::{Holds, Param};
use crate::rules::{ActionSet, ActionSpec, Tone};
use crate::time::Duration;

/// Which of several cases a cure that ends only one is meant for.
pub const AGAINST: Param = Param::new("against", "disease to end", Holds::Text);
pub const WEAKENS: Param = Param::new(
    "ability",
    "ability whose saves suffer",
    Holds::Choice(&["str", "dex", "con", "int", "wis", "cha"]),
);
pub(super) const AMOUNT: Param = Param::new("amount", "hit points rolled", Holds::POINTS);
pub(super) const COUNT: Param =
    Param::new("count", "Hit Dice", Holds::Number(1, 99)).bare().usual();
pub(super) const SLOT: Param = Param::new("slot", "spell level", Holds::Number(1, 9));
pub(super) const ENDS: Param =
    Param::new("ends", "what it ends", Holds::Choice(&["curse", "exhaustion", "maximum", "mark"]));

/// A spell of this level, which a caster has at twice that, less one.
const fn spell(word: &'static str, level: i32) -> ActionSpec {
    ActionSpec::spell(word, 2 * level - 1)
}

/// A treatment that few parties have at hand, and that the pane does not urge.
const fn rarity(word: &'static str, about: &'static str) -> ActionSpec {
    ActionSpec { suggested: false, ..ActionSpec::treatment(word, about) }
}

pub(super) fn of(edition: Edition) -> &'static [&'static [ActionSpec]] {
    match edition {
        Edition::Original => &[
            Reworded::SPECS,
            Spell::SPECS,
            Treatment::SPECS,
            Order::SPECS,
            Scene::SPECS,
            Of2014::SPECS,
        ],
        Edition::Revised => &[
            Reworded::SPECS,
            Spell::SPECS,
            Treatment::SPECS,
            Order::SPECS,
            Scene::SPECS,
            Of2024::SPECS,
        ],
    }
}

actions! {
    pub enum Spell {
        LesserRestoration = spell("lesser-restoration", 2).takes(&[AGAINST, SLOT]).once().suggested(),
        ProtectionFromPoison = spell("protection-from-poison", 2).idle("there is no poison at work"),
        RemoveCurse = spell("remove-curse", 3).idle("there is no curse to break").suggested(),
        Heal = spell("heal", 6).takes(&[AMOUNT]).suggested(),
        GreaterRestoration = spell("greater-restoration", 5)
            .idle("there is nothing that it can restore")
            .takes(&[ENDS, AGAINST])
            .once()
            .suggested(),
        CureWounds = spell("cure-wounds", 1)
            .idle("there is no wound that it can close")
            .takes(&[AMOUNT.required()]),
        DetectPoisonAndDisease = spell("detect-poison-and-disease", 1).also(&["detect"]),
        HeroesFeast = spell("heroes-feast", 6).for_many(),
        MassHeal = spell("mass-heal", 9).for_many().takes(&[AMOUNT]),
        RaiseDead = spell("raise-dead", 5),
        Resurrection = spell("resurrection", 7),
        TrueResurrection = spell("true-resurrection", 9),
    }
}

impl Spell {
    pub(super) fn level(self) -> i32 {
        (self.spec().least_level + 1) / 2
    }

    /// For a spell that revives, how long ago the creature may have died.
    pub(super) fn reach(self) -> Option<Duration> {
        match self {
            Self::RaiseDead => Some(Duration::days(10)),
            Self::Resurrection => Some(Duration::YEAR * 100),
            Self::TrueResurrection => Some(Duration::YEAR * 200),
            _ => None,
        }
    }
}

actions! {
    pub enum Treatment {
        Stabilise = ActionSpec::treatment("stabilise", "A Medicine check of 10 ends the death saves")
            .called("first aid")
            .also(&["stabilize", "first-aid"])
            .needs(Field::HEAL),
        LayOnHands = ActionSpec::treatment("lay-on-hands", "5 points from a paladin's pool")
            .draws(5)
            .takes(&[AGAINST])
            .once(),
    }
}

actions! {
    pub enum Order {
        Sleepless = ActionSpec::order("sleepless", "No long rests until it ends")
            .called("no long rests")
            .logged("goes without long rests", "takes long rests again"),
        Unfed = ActionSpec::order("unfed", "In 2014, long rests lift no exhaustion")
            .called("no food or drink")
            .logged("goes without food or drink", "eats and drinks again"),
        Periapt = ActionSpec::order("periapt", "Wears a periapt of health")
            .called("a periapt of health")
            .logged("puts on a periapt of health", "takes off the periapt of health"),
    }
}

actions! {
    pub enum Scene {
        NoLongRest = ActionSpec::scene("no-long-rest", "gets no long rest tonight").also(&["no-rest", "vigil"]),
        HitDice = ActionSpec::scene("hit-dice", "spent Hit Dice").asked("spent N Hit Dice").takes(&[COUNT, AMOUNT]),
    }
}

actions! {
    pub(super) enum Of2014 {
        Contagion = spell("contagion", 5)
            .always(Tone::Harms, "inflicts one of six diseases, on a hit")
            .takes(&[Param::DISEASE, Param::DC]),
        Harm = spell("harm", 6)
            .always(Tone::Harms, "14d6 necrotic, and as much off max hp")
            .takes(&[Param::DC.usual()])
            .inflicts("5e/harm"),
        RestorativeOintment = rarity("restorative-ointment", "Cures disease and poison, and heals 2d8+2"),
        HealingTouch = rarity("healing-touch", "Of an angel, a unicorn or a hag's heartstone")
            .called("a healing touch"),
    }
}

actions! {
    pub(super) enum Of2024 {
        Contagion = spell("contagion", 5)
            .always(Tone::Harms, "11d8 necrotic, and poisons")
            .takes(&[Param::DC.usual(), WEAKENS])
            .inflicts("5e-2024/contagion"),
        Elixir = ActionSpec::treatment("elixir-of-health", "Cures every contagion").also(&["elixir"]),
        Psychic = ActionSpec::scene("psychic", "took psychic damage")
            .asked("took N hp of psychic damage")
            .takes(&[AMOUNT.about("damage").bare().required()])
            .quiet(),
    }
}

actions! {
    /// The common orders, as they work in this game.
    enum Reworded {
        Rest = ActionSpec::order("rest", "Every third day, a save to recuperate from a disease")
            .called("bed rest")
            .logged("is put on bed rest", "gets up from bed rest")
            .verb(),
        Care = ActionSpec::order("care", "Diagnoses and gives first aid")
            .called("a carer")
            .logged("is tended by", "has no carer")
            .takes(&[Param::BY.about("carer"), Param::HEAL])
            .needs(Field::HEAL)
            .verb(),
    }
}
