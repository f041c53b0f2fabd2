//! Elixirs, and the skill of a healer.

use strum::{VariantArray, VariantNames};

use super::condition::{self, SICKENED};
use super::magic::AGAINST;
use super::{MEDICINE, TOOLKIT};
use crate::creature::{ActiveEffect, Creature, Effect, Save, Until};
use crate::dice::Dice;
use crate::params::{Args, Holds, Param};
use crate::rules::{
    ActionRequest, ActionSpec, Attendant, CaseContext, CheckKind, CheckSpec, CreatureContext,
    Healing, Verdict,
};
use crate::time::{Duration, Instant};
use crate::words::{Text, Word};
use crate::{actions, text};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Antiplague {
    #[default]
    Lesser,
    Moderate,
    Greater,
    Major,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
enum Elixir {
    #[default]
    Minor,
    Lesser,
    Moderate,
    Greater,
    Major,
    True,
}

const GRADE: Param =
    Param::new("grade", "grade", Holds::Choice(<Antiplague as VariantNames>::VARIANTS));
const ELIXIR_GRADE: Param =
    Param::new("grade", "grade", Holds::Choice(<Elixir as VariantNames>::VARIANTS));

actions! {
    pub enum Remedy {
        TreatDisease = ActionSpec::treatment("treat-disease", "Medicine, for a bonus to the next save")
            .called("Treat Disease")
            .also(&["disease", "medicine"])
            .takes(&[AGAINST])
            .needs(MEDICINE)
            .once(),
        LegendaryMedic = ActionSpec::treatment("legendary-medic", "Medicine to end a disease, once a day")
            .called("Legendary Medic")
            .takes(&[AGAINST])
            .needs(MEDICINE)
            .once(),
        Antiplague = ActionSpec::treatment("antiplague", "A day's item bonus to Fort against disease")
            .takes(&[GRADE.usual(), AGAINST])
            .once(),
        ElixirOfLife = ActionSpec {
            suggested: false,
            ..ActionSpec::treatment("elixir-of-life", "Heals, with 10 minutes' item bonus against disease")
                .takes(&[ELIXIR_GRADE.usual()])
        },
        Panacea = ActionSpec {
            suggested: false,
            ..ActionSpec::treatment("panacea", "Tries to counteract every disease and curse")
        },
    }
}

actions! {
    pub enum Order {
        Care = ActionSpec::order("care", "Treat Disease before each save")
            .called("a carer")
            .logged("is tended by", "has no carer")
            .takes(&[Param::BY.about("carer"), Param::HEAL])
            .needs(MEDICINE)
            .verb(),
        Antiplague = ActionSpec::order("antiplague", "A dose each morning, unless sickened")
            .called("daily antiplague")
            .logged("starts on daily antiplague", "stops taking antiplague")
            .suggested()
            .takes(&[GRADE]),
    }
}

const ANTIPLAGUE: Word = Word("antiplague");
const ELIXIR: Word = Word("elixir-of-life");

/// A day, and a moment more so that a daily save falls within it.
const DOSE_LASTS: Duration = Duration::from_seconds(Duration::DAY.seconds() + 1);
const ELIXIR_LASTS: Duration = Duration::minutes(10);

impl Antiplague {
    pub fn of(args: &Args) -> Self {
        args.choice(GRADE).unwrap_or_default()
    }

    fn ordered(creature: &Creature) -> Option<Self> {
        creature.orders.get(Order::Antiplague).map(Self::of)
    }

    fn bonus(self) -> i32 {
        match self {
            Self::Lesser => 2,
            Self::Moderate => 3,
            Self::Greater | Self::Major => 4,
        }
    }

    /// What a dose drunk `now` leaves on the drinker.
    pub fn dose(self, now: Instant) -> ActiveEffect {
        let effect = Effect::Token(ANTIPLAGUE, self.bonus(), Text::new_static("antiplague"));
        ActiveEffect::new(effect, Until::Time(now + DOSE_LASTS), &None)
    }

    pub fn drink<C>(self, cx: &mut CaseContext<C>) {
        let ActiveEffect { effect, until, .. } = self.dose(cx.now());
        cx.remove_quietly(&effect);
        cx.add_quietly(effect, until);
        cx.remark(format_args!("has {:+} to Fort against disease for a day", self.bonus()));
    }
}

impl Elixir {
    fn of(args: &Args) -> Self {
        args.choice(ELIXIR_GRADE).unwrap_or_default()
    }

    /// What it heals, and its bonus against disease.
    fn figures(self) -> (Dice, i32) {
        match self {
            Self::Minor => (Dice::d(6), 1),
            Self::Lesser => (Dice::new(3, 6, 6), 1),
            Self::Moderate => (Dice::new(5, 6, 12), 2),
            Self::Greater => (Dice::new(7, 6, 18), 2),
            Self::Major => (Dice::new(8, 6, 21), 3),
            Self::True => (Dice::new(10, 6, 27), 4),
        }
    }
}

pub fn can_swallow(creature: &Creature) -> bool {
    creature.value_of(SICKENED) == 0
}

pub fn cannot_swallow() -> Verdict {
    Verdict::unfit("cannot be swallowed by someone who is sickened")
}

fn drunk(creature: &Creature, elixir: Word) -> i32 {
    let bonuses = creature.effects().filter_map(|effect| match *effect {
        Effect::Token(word, bonus, _) if word == elixir => Some(bonus),
        _ => None,
    });
    bonuses.max().unwrap_or(0)
}

/// The best item bonus to a save against disease, and what gives it.
pub fn item_bonus(creature: &Creature, save: Save) -> (&'static str, i32) {
    // The order counts from the moment that it is given, and not from the next morning.
    let ordered = match Antiplague::ordered(creature) {
        Some(grade) if can_swallow(creature) => grade.bonus(),
        _ => 0,
    };
    let antiplague = if save == Save::Fort { drunk(creature, ANTIPLAGUE).max(ordered) } else { 0 };
    let elixir = drunk(creature, ELIXIR);
    if elixir > antiplague { ("elixir of life", elixir) } else { ("antiplague", antiplague) }
}

/// Gives the first dose of a new order, which must be down before any sickness sets in.
pub fn first_dose<C>(cx: &mut CaseContext<C>) {
    if let Some(grade) = Antiplague::ordered(cx.creature())
        && drunk(cx.creature(), ANTIPLAGUE) == 0
        && can_swallow(cx.creature())
    {
        grade.drink(cx);
    }
}

pub(super) fn morning_dose(cx: &mut CreatureContext) {
    match Antiplague::ordered(cx.creature()) {
        Some(grade) if can_swallow(cx.creature()) => grade.drink(cx),
        Some(_) => cx.remark("is sickened, and cannot swallow the day's antiplague"),
        None => {}
    }
}

/// A healer's Medicine check.
pub fn medicine(healer: &Attendant, dc: i32, why: &'static str) -> CheckSpec {
    let own = healer.creature();
    let bonus = own.map_or(healer.heal, |it| it.sheet.heal() + condition::on_the_mind(it));
    let check = healer.check(CheckKind::Heal, bonus, dc, why);
    check.assumed(own.is_some_and(|it| it.sheet.assumes_heal()))
}

pub fn treat_disease(healer: &Attendant, dc: i32) -> CheckSpec {
    let toolkit = healer.creature().and_then(|it| it.sheet.number(TOOLKIT));
    medicine(healer, dc, "to Treat Disease").plus("toolkit", toolkit.unwrap_or(0))
}

pub(super) fn judge(act: &ActionRequest, creature: &Creature) -> Verdict {
    match (act.among(), act.among()) {
        (Some(Remedy::Antiplague | Remedy::ElixirOfLife), _) if !can_swallow(creature) => {
            cannot_swallow()
        }
        (Some(Remedy::Antiplague), _) => {
            Verdict::helps(text!("{:+} to Fort for a day", Antiplague::of(&act.args).bonus()))
        }
        (Some(Remedy::ElixirOfLife), _) => {
            let (heals, bonus) = Elixir::of(&act.args).figures();
            Verdict::helps(text!("heals {heals}, and {bonus:+} to saves for 10 minutes"))
        }
        (_, Some(Order::Antiplague)) => {
            let bonus = Antiplague::of(&act.args).bonus();
            Verdict::helps(text!("{bonus:+} to Fort, on any day not sickened"))
        }
        _ => Verdict::Unrelated,
    }
}

pub(super) fn give(act: &ActionRequest, cx: &mut CreatureContext) {
    match act.among() {
        Some(Remedy::Antiplague) => Antiplague::of(&act.args).drink(cx),
        Some(Remedy::ElixirOfLife) => {
            let (heals, bonus) = Elixir::of(&act.args).figures();
            if cx.creature().has_healable_hp() {
                let points = cx.roll("the elixir", &heals);
                cx.heal_hp(points, Healing::Cure);
            }
            let effect = Effect::Token(ELIXIR, bonus, Text::new_static("elixir of life"));
            cx.add_effect_for(effect, ELIXIR_LASTS);
        }
        _ => {}
    }
}
