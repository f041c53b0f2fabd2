//! Spells on the dead, and what comes back with them.

use strum::VariantArray;

use crate::campaign::{Case, PatientContext};
use crate::creature::{Ability, Body, Corpse, Harm, Hurt, Revival};
use crate::rules::{Act, Event, Exposure, Ruleset, RulesetId, Spell, Tone, Verdict};
use crate::text;
use crate::time::Instant;

pub(super) fn verdict(spell: Spell, act: &Act, corpse: &Corpse, now: Instant) -> Verdict {
    let whole_enough = match corpse.body {
        Body::Intact => true,
        Body::Burned | Body::Rotted | Body::Risen(_) | Body::Slain(_) => spell != Spell::RaiseDead,
        Body::Destroyed | Body::Dust | Body::Slime => spell == Spell::TrueResurrection,
    };
    let (level, reach) = (act.caster_level(), spell.reach(act.caster_level()));
    match corpse.revival {
        Revival::Cursed(dc) if spell.breaks_curses() => {
            Verdict::helps("allows true resurrection").on(&act.caster_check(dc))
        }
        _ if !spell.revives() => Verdict::unfit("does nothing for the dead"),
        _ if matches!(corpse.body, Body::Risen(_)) => Verdict::unfit(text!(
            "fails: the body has {}, and must be destroyed first",
            corpse.body
        )),
        Revival::Possible | Revival::TrueResurrection if !whole_enough => {
            Verdict::unfit(text!("is too weak for a body that is {}", corpse.body))
        }
        Revival::TrueResurrection if spell != Spell::TrueResurrection => {
            Verdict::unfit(text!("is too weak: the victim {}", corpse.revival))
        }
        Revival::Possible | Revival::TrueResurrection if now - corpse.since > reach => {
            Verdict::unfit(text!("reaches back only {reach} at caster level {level}"))
        }
        Revival::Possible if corpse.relapses => {
            Verdict::fits(Tone::Helps, "revives, with a save against relapse")
        }
        Revival::Possible | Revival::TrueResurrection => Verdict::helps("revives"),
        bar => Verdict::unfit(text!("fails: the victim {bar}")),
    }
}

impl Case {
    /// A magical disease or a curse, which raise dead leaves in place.
    pub fn outlasts_death(&self) -> bool {
        self.disease.supernatural || self.state.resists_healing().is_some()
    }
}

impl PatientContext<'_> {
    pub(super) fn cast_on_corpse(&mut self, spell: Spell, act: &Act) {
        let Some(corpse) = self.patient.creature.corpse.clone() else { return };
        let Revival::Cursed(dc) = corpse.revival else { return self.bring_back(spell, &corpse) };
        let mut cx = self.context();
        if cx.check(act.caster_check(dc)).passed {
            let revival = Revival::TrueResurrection;
            cx.creature.corpse = Some(Box::new(Corpse { revival, ..*corpse }));
            cx.remark(format_args!("is free of the curse, and {revival}"));
        }
    }

    /// Brings the dead back free of disease, with a hit point a level and every score at 1 or more.
    pub fn revive(&mut self) {
        for case in std::mem::take(&mut self.patient.cases) {
            // Dying of it is not getting over it.
            self.patient.record_mut(case.disease.id()).safe_until = None;
        }
        let creature = &mut self.patient.creature;
        creature.corpse = None;
        Ability::VARIANTS.iter().for_each(|&ability| creature.spare_last_point(ability));
        for hurt in [Hurt::Hp, Hurt::Sickness, Hurt::Nonlethal, Hurt::Starvation, Hurt::DeathPoints]
        {
            creature.harm.remove(hurt, i32::MAX, |_| true);
        }
        creature.clip_hp();
        creature.harm.add(Hurt::Hp, (creature.hp() - creature.sheet.level()).max(0), &None);
        self.context().log(|| Event::Revived);
    }

    fn bring_back(&mut self, spell: Spell, corpse: &Corpse) {
        let cases = self.patient.cases.clone();
        self.revive();
        if spell != Spell::RaiseDead {
            self.patient.creature.harm = Harm::default();
            self.patient.creature.afflictions.clear();
        }
        for case in cases {
            let killed = corpse.cause == *case.disease.cause();
            let stays = spell == Spell::RaiseDead && case.outlasts_death();
            let terms = case.facts.terms;
            let relapse = Exposure::from_case(terms, "a relapse".into());
            if killed && corpse.relapses {
                self.expose(&case.disease, &relapse, terms);
            } else if stays && killed && case.disease.rules.ruleset() != RulesetId::Srd {
                // Such a course has run to its end, so it starts again.
                self.expose(&case.disease, &Exposure { forced: true, ..relapse }, terms);
            } else if stays {
                self.resume(case, corpse);
            }
        }
    }

    /// Takes a case up where death left it.
    fn resume(&mut self, mut case: Case, corpse: &Corpse) {
        if case.held.is_none() {
            case.disease.rules.delay(&mut case.state, self.shared.now - corpse.since);
        }
        (case.fatal, case.spreads, case.mingles) = (false, None, None);
        let effects = corpse.dormant.iter().filter(|effect| effect.cause == *case.disease.cause());
        self.patient.creature.afflictions.extend(effects.cloned());
        self.patient.record_mut(case.disease.id()).last = None;
        self.patient.cases.push(case);
        self.with_case(self.patient.cases.len() - 1, |_, _, cx| {
            cx.remark("is still afflicted: raise dead leaves a magical disease");
        });
    }
}
