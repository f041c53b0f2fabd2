//! A disease's reference card.

use itertools::Itertools;

use super::course::SIGHT;
use super::{
    Catch, Clock, Healing, Lock, Nature, Ointment, Recovery, Rules, Spreads, Toll, Trigger,
};
use crate::games::fifth::Edition;
use crate::rules::CardRow;
use crate::text;
use crate::words::{Text, capitalised, counted};

impl Rules<'_> {
    pub(super) fn card(self) -> Vec<CardRow> {
        let dc = self.dc;
        let catch = match self.catch {
            Catch::Save => text!("Con DC {dc}"),
            Catch::NoSave => text!("None"),
            Catch::SaveHalves => {
                text!("Con DC {dc}; a pass takes half the damage and nothing else")
            }
        };
        let onset = if self.onset == Default::default() {
            text!("At once")
        } else {
            text!("{}", self.onset)
        };
        let mut rows = vec![CardRow::new("Save", catch), CardRow::new("Onset", onset)];
        let effects = self.first_effects();
        if !effects.is_empty() {
            rows.push(CardRow::new("Effects", capitalised(effects)));
        }
        rows.push(CardRow::said(&self.say));
        if let Some(clock) = self.clock {
            rows.push(CardRow::new("Course", self.course_words(clock)));
        }
        rows.extend(self.again.as_deref().map(CardRow::said));
        rows.extend(self.limits().map(|words| CardRow::new("Healing", words)));
        rows.extend(self.reminders().map(|(label, words)| CardRow::new(label, words)));
        rows.push(CardRow::new("Cure", self.cure_words()));
        rows
    }

    fn first_effects(self) -> String {
        let strike = self.strike.iter().map(|strike| {
            let floor = if strike.spares_last { ", leaving at least 1 hp" } else { "" };
            let max = if strike.lowers_max { ", and as much off max hp" } else { "" };
            format!("{} {}{floor}{max}", strike.dice, strike.kind)
        });
        let others = [
            (self.exhaustion > 0)
                .then(|| format!("{} of exhaustion", counted(self.exhaustion, "level"))),
            self.weakens
                .then(|| "disadvantage on saves of an ability that the caster picks".into()),
            self.blinds_at().map(|_| format!("-1 {SIGHT}")),
        ];
        let effects = self.effects.iter().map(ToString::to_string);
        strike.chain(effects).chain(others.into_iter().flatten()).join("; ")
    }

    pub(super) fn toll_words(self) -> Text {
        let words = self.toll.iter().map(|toll| match toll {
            Toll::Exhaustion => "+1 exhaustion".into(),
            Toll::MaxHp(dice) => format!("-{dice} max hp"),
            Toll::Damage(dice, kind) => format!("{dice} {kind}"),
            Toll::Sight(at) => format!("sight 1 worse, and blind at -{at}"),
        });
        text!("{}", words.format(" and "))
    }

    fn course_words(self, clock: Clock) -> String {
        let when = match clock {
            Clock::LongRest => "After each long rest".into(),
            Clock::Dawn => "Each dawn".into(),
            Clock::Turn => "At the end of each turn".into(),
            Clock::Every(gap) => capitalised(gap.every()),
            Clock::WhileDry(gap) => format!("{} while the skin is dry", capitalised(gap.every())),
        };
        if !self.saves {
            return format!("{when}, with no save: {}.", self.toll_words());
        }
        let dc = self.later_dc.map_or(text!("at the same DC"), |dc| text!("at DC {dc}"));
        let save = match self.catch {
            Catch::NoSave => {
                format!("{when}, a Con save at DC {}.", self.later_dc.unwrap_or(self.dc))
            }
            _ => format!("{when}, a Con save {dc}."),
        };
        let failure = (!self.toll.is_empty()).then(|| format!("A failure: {}.", self.toll_words()));
        let pass = match &self.recovery {
            Recovery::Never => "A pass does not cure it.".into(),
            Recovery::Passes(1) => "A pass cures it.".into(),
            Recovery::Passes(count) => format!("{count} passes in all cure it."),
            Recovery::Race(count) => {
                format!("{count} passes end it; {count} failures end the saves.")
            }
            Recovery::DcFalls(dice) => {
                format!("A pass lowers the DC by {dice}, and at 0 it is cured.")
            }
            Recovery::PassClearsExhaustion => {
                "A pass lifts a level, and cures it if none is left.".into()
            }
            Recovery::ExhaustionGone => {
                "A pass lifts a level. It is cured when none is left, by any means.".into()
            }
        };
        let mark = self
            .after_failures
            .iter()
            .map(|(count, mark)| format!("After {}: {mark}.", counted(*count, "failure")));
        [save].into_iter().chain(failure).chain([pass]).chain(mark).join(" ")
    }

    fn limits(self) -> Option<String> {
        let healing = match self.healing {
            Healing::Usual => None,
            Healing::Poor => Some("Long rests heal no hit points, and Hit Dice half."),
            Healing::MagicOnly => Some("Only magic restores hit points."),
            Healing::UnderWater => Some("Hit points return only under water."),
            Healing::Never => Some("Nothing restores hit points."),
        };
        let locks = self.locks.iter().map(|lock| match lock {
            Lock::Exhaustion => "Its exhaustion stays until the cure.",
            Lock::ExhaustionAtRest => "Long rests lift no exhaustion.",
            Lock::MaxHp => "Long rests do not restore the maximum.",
        });
        Some(healing.into_iter().chain(locks).join(" ")).filter(|words| !words.is_empty())
    }

    /// What the GM must keep in mind, each under its label on the card.
    pub(super) fn reminders(self) -> impl Iterator<Item = (&'static str, Text)> {
        let fit = self.fit.as_ref().map(|fit| {
            let on = match fit.on {
                Trigger::Stress => "A fight, damage, fear or a nightmare",
                Trigger::Damage => "Any damage but psychic",
            };
            text!("{on} calls for the same save, or {} psychic and incapacitated for up to a minute, with a save each turn.", fit.damage)
        });
        let reach = match self.spreads {
            Spreads::Never => None,
            Spreads::InFits => Some("within 10 feet during a fit"),
            Spreads::Near => Some("within 10 feet"),
            Spreads::Touch => Some("by skin contact"),
        };
        let kinds = self.spreads_to.iter().join(" or ");
        let kinds = if kinds.is_empty() { kinds } else { format!(" to any {kinds}") };
        let withers = self.toll.iter().any(|toll| matches!(toll, Toll::MaxHp(_)));
        let dies = withers && (self.kills_at_zero || self.edition == Edition::Revised);
        let wet = matches!(self.clock, Some(Clock::WhileDry(_)));
        let rows = [
            ("Fits", fit),
            (
                "Wounds",
                self.stuns.then(|| text!("Any damage stuns until the end of the next turn.")),
            ),
            (
                "Skin",
                wet.then(|| text!("The skin is taken to be wet until you give the order “dry”.")),
            ),
            (
                "Spreads",
                reach.map(|reach| {
                    text!("It passes{kinds} {reach}; a passed save is good for a day.")
                }),
            ),
            ("Death", dies.then(|| text!("A maximum of 0 hit points kills."))),
            ("The dead", self.dust.then(|| text!("A victim crumbles to dust."))),
        ];
        rows.into_iter().filter_map(|(label, words)| Some((label, words?)))
    }

    fn cure_words(self) -> String {
        let magic = match (self.nature, self.edition) {
            (Nature::Curse, _) => "Remove curse or greater restoration.",
            _ if self.clings => "Whatever ends the poisoned condition, if a Con save passes.",
            (Nature::Poison, _) => "Whatever ends the poisoned condition.",
            (_, Edition::Original) => "Whatever cures disease.",
            _ if self.restorable => "Lesser restoration, heal or an elixir of health.",
            _ => "Of magic, only an elixir of health.",
        };
        let others = [
            self.least_spell
                .map(|level| format!("After onset it takes a spell of level {level} or more.")),
            self.ointment.map(|ointment| match ointment {
                Ointment::Halts(doses) => {
                    format!("A dose of ointment stops the next worsening, and {doses} cure it.")
                }
                Ointment::Suppresses(doses) => format!(
                    "A dose of ointment suppresses it for a day, and {doses} such days cure it."
                ),
            }),
            self.lasts.as_ref().map(|lasts| format!("It ends by itself after {lasts}.")),
            self.immune_for.map(|lasts| format!("A survivor is immune for {lasts}.")),
        ];
        [magic.to_owned()].into_iter().chain(others.into_iter().flatten()).join(" ")
    }
}
