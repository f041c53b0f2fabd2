//! What spells do in each stage.

use super::fever::Degrees;
use super::toll::ENDURED;
use super::{CaseState, Definition, Stage, Timer, harm};
use crate::games::d35;
use crate::games::d35::Spell;
use crate::rules::{CaseContext, CaseView, Ending, Tone, Verdict};
use crate::text;
use crate::time::Duration;

impl CaseState {
    pub(super) fn judge_spell(&self, spell: Spell, view: &CaseView) -> Verdict {
        let closes_wounds = spell.cure_dice(0).is_some();
        match (self.stage, spell) {
            (Stage::Carrier, _) if spell.heals() => Verdict::helps("clears the carrier"),
            (Stage::Carrier, _) if spell.cures() => {
                Verdict::unfit("is too weak for a carrier, who needs heal or wish")
            }
            (Stage::Incubation, _) if spell.cures() => Verdict::helps("cures"),
            (Stage::Incubation, _) if closes_wounds => {
                Verdict::fits(Tone::Neutral, "each spare point puts off symptoms by an hour")
            }
            (Stage::Active, _) if spell.cures() => Verdict::helps("begins recovery"),
            (Stage::Active, _) if closes_wounds && harm::is_barred(view) => {
                let tone =
                    if view.creature.has_healable_hp() { Tone::Neutral } else { Tone::Harms };
                Verdict::fits(tone, "costs Relief; disease damage cannot heal today")
            }
            (Stage::Active, _) if closes_wounds => {
                Verdict::fits(Tone::Neutral, "half heals, and half comes off Relief")
            }
            (Stage::Recovery, _) if closes_wounds && view.creature.has_healable_damage() => {
                let die = d35::hit_die(view.creature);
                Verdict::helps(text!("heals, then every {die} spare restores an ability point"))
            }
            (Stage::Recovery, _) if spell.removes_disease() => {
                Verdict::unfit("has nothing left to remove")
            }
            (Stage::Lingering, _) if spell.cures() => Verdict::unfit("cannot end a coma"),
            (_, Spell::EndureElements) if self.is_ill() => {
                Verdict::helps(text!("raises the fever threshold {} for a day", Degrees(ENDURED)))
            }
            (_, Spell::ChillMetal) if self.heat() > 0 => {
                Verdict::fits(Tone::Neutral, text!("cools {} a hit point taken", Degrees(1)))
            }
            _ => Verdict::Unrelated,
        }
    }

    /// Other spells that fit reach the case through the healing, cold or effect that they bring.
    pub(super) fn cast(&mut self, rules: &Definition, spell: Spell, cx: &mut CaseContext) {
        match self.stage {
            _ if !spell.cures() => {}
            Stage::Active => self.recover(rules, cx),
            _ => cx.end(Ending::Cured),
        }
    }

    pub(super) fn absorb_cure(&mut self, points: i32, cx: &mut CaseContext) -> i32 {
        let surplus = (points - harm::missing_hp(&cx.view())).max(0);
        match (self.stage, self.agenda.due(Timer::Onset)) {
            (Stage::Incubation, Some(onset)) if surplus > 0 => {
                let delay = Duration::HOUR * surplus;
                self.agenda.set(Timer::Onset, onset + delay);
                cx.remark(format_args!("has the symptoms put off by {delay}"));
                points
            }
            (Stage::Active, _) => {
                self.set_back(points - points / 2, cx);
                if harm::is_barred(&cx.view()) && harm::sickness(&cx.view()) > 0 {
                    cx.remark("can heal no disease damage until a save is passed");
                }
                points / 2
            }
            (Stage::Recovery, _) => {
                let die = d35::hit_die(cx.creature());
                points - die * harm::mend_abilities(surplus / die, cx)
            }
            _ => points,
        }
    }

    /// The share of a cure that heals the disease in place of its host.
    fn set_back(&mut self, points: i32, cx: &mut CaseContext) {
        let short = points > self.struggle.relief.get();
        self.struggle.relief -= points;
        let left = self.struggle.relief;
        cx.remark(format_args!("loses {points} of the cure to the disease, leaving Relief {left}"));
        if short {
            self.shift_countdown(1, "the cure", cx);
        }
    }
}
