//! Symptoms that wounds and scenes set off. None of their rolls moves the track.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::actions::{FEET, LAST, Scene};
use super::cycle::{ENTANGLED, challenge};
use super::state::half_hit_dice;
use super::{CaseState, Defence, Definition, Risk, Symptom, Timer};
use crate::creature::{Ability, Effect, Energy, Hurt, Roll, Save, Until, modifier};
use crate::params::Param;
use crate::rules::{
    ActionRequest, AreaEffect, CaseContext, CaseView, CheckKind, CheckSpec, Tone, Verdict,
};
use crate::text;
use crate::time::{Duration, Instant};
use crate::words::{Text, is_default};

/// The side of a square on the battle grid, in feet.
const SQUARE: i32 = 5;
/// The DC to break free, before half the carrier's challenge rating.
const ROPES_DC: i32 = 12;
/// Materials by hardness. Mithral and adamantine never burn.
pub(super) const MATERIALS: [(i32, &str); 6] = [
    (0, "paper, rope and ice"),
    (1, "glass"),
    (2, "leather"),
    (5, "wood"),
    (8, "stone, silver and crystal"),
    (10, "most metals"),
];

/// What a case remembers until the encounter ends.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Fight {
    /// All damage taken, whatever has been healed since.
    #[serde(skip_serializing_if = "is_default")]
    pub lost: i32,
    /// A percentage of maximum hit points that counts as lost besides.
    #[serde(skip_serializing_if = "is_default")]
    pub head_start: u8,
    /// The symptoms that damage has set off, by their place among those in force.
    #[serde(skip_serializing_if = "is_default")]
    fired: Vec<usize>,
    /// When a move was last reported, and its length in feet.
    #[serde(skip_serializing_if = "is_default")]
    moved: Option<(Instant, i32)>,
}

impl Fight {
    /// The feet that a move made `now` follows on from. A round with no move is a stop.
    pub fn momentum(&self, now: Instant) -> i32 {
        self.moved.filter(|(at, _)| now - *at <= Duration::ROUND).map_or(0, |(_, feet)| feet)
    }

    /// Each symptom that damage may yet set off: its place, and the least total that does so.
    pub fn pending<'a>(
        &self,
        symptoms: impl Iterator<Item = &'a Symptom>,
        max_hp: i32,
    ) -> impl Iterator<Item = (usize, &'a Symptom, i32)> {
        let unfired = symptoms.enumerate().filter(|(place, _)| !self.fired.contains(place));
        unfired.filter_map(move |(place, symptom)| {
            let percent = symptom.threshold()?.saturating_sub(self.head_start);
            Some((place, symptom, max_hp * i32::from(percent) / 100 + 1))
        })
    }
}

impl CaseState {
    pub(super) fn wound(&mut self, rules: &Definition, points: i32, cx: &mut CaseContext) {
        let symptoms = rules.symptoms(self.stage);
        self.fight.lost = self.fight.lost.saturating_add(points);
        let pending = self.fight.pending(symptoms, cx.creature().max_hp());
        let due = pending.filter(|(.., needs)| self.fight.lost >= *needs).collect_vec();
        for (place, symptom, _) in due {
            self.fight.fired.push(place);
            match symptom {
                _ if !cx.creature().can_act() => {}
                Symptom::Risk(risk) => self.run_risk(place, risk, None, cx),
                _ => frenzy(cx),
            }
        }
        // With no encounter to end, a wound is a fight of its own.
        if !cx.in_encounter() {
            self.fight = Fight::default();
        }
        if rules.has(self.stage, &Symptom::Chill)
            && self.agenda.due(Timer::Chill).is_none()
            && !cx.save(Save::Will, "against the chill")
        {
            cx.tell("is gripped by a deathly cold");
            self.agenda.set(Timer::Chill, cx.now() + Duration::ROUND);
        }
    }

    /// One round of the chill.
    pub(super) fn freeze(&mut self, cx: &mut CaseContext) {
        cx.hit(Energy::Cold, cx.dc());
        if cx.is_over() {
            return;
        }
        if cx.save(Save::Will, "to end the chill") {
            cx.tell("is free of the cold");
        } else {
            self.agenda.set(Timer::Chill, cx.now() + Duration::ROUND);
        }
    }

    pub(super) fn judge_scene(
        &self,
        rules: &Definition,
        scene: Scene,
        act: &ActionRequest,
        view: &CaseView,
    ) -> Verdict {
        let answers = |symptom: &&Symptom| symptom.scene() == Some(scene);
        let verdicts = rules.symptoms(self.stage).filter(answers);
        let verdicts = verdicts.map(|symptom| self.judge_symptom(symptom, act, view));
        let joined = verdicts.reduce(|first, second| match (first, second) {
            (Verdict::Fits(first), Verdict::Fits(mut second)) => {
                second.does = text!("{}; {}", first.does, second.does);
                (second.dc, second.chance) =
                    (second.dc.or(first.dc), second.chance.or(first.chance));
                Verdict::Fits(second)
            }
            (first, _) => first,
        });
        joined.unwrap_or_else(|| {
            let mut stages = (1..).zip(&rules.stages).skip(self.stage.into());
            match stages.find(|(_, stage)| stage.symptoms.iter().any(|symptom| answers(&symptom))) {
                Some((from, _)) => Verdict::unfit(text!("sets nothing off before stage {from}")),
                None => Verdict::Unrelated,
            }
        })
    }

    fn judge_symptom(&self, symptom: &Symptom, act: &ActionRequest, view: &CaseView) -> Verdict {
        let harms = |does| Verdict::fits(Tone::Harms, does);
        match symptom {
            Symptom::Risk(risk) => harms(text!("{} or {}", risk.roll, risk.fails))
                .on(&risk.check(act.args.number(Param::BONUS), view)),
            Symptom::Overstrain => harms(text!("{} damage", half_hit_dice(view.creature))),

            Symptom::Momentum => {
                match act.args.number(LAST).unwrap_or(self.fight.momentum(view.now)) {
                    last if least_move(last) > 0 => {
                        harms(text!("under {} ft deals {} cold", least_move(last), braking(last)))
                    }
                    _ => Verdict::fits(Tone::Neutral, "next round's move must be half as far"),
                }
            }
            Symptom::Flames => {
                harms(text!("{} fire and an exposure to the group, or to near=WHO", self.stage))
            }
            Symptom::Ropes => match break_free(act.args.number(Param::BONUS), view) {
                Some(check) => Verdict::helps("a Str check, as a move action").on(&check),
                None => Verdict::unfit("is not needed: nothing binds them"),
            },
            _ => Verdict::Unrelated,
        }
    }

    pub(super) fn play_scene(
        &mut self,
        rules: &Definition,
        scene: Scene,
        act: &ActionRequest,
        cx: &mut CaseContext,
    ) {
        let symptoms = rules.symptoms(self.stage).enumerate();
        for (place, symptom) in symptoms.filter(|(_, symptom)| symptom.scene() == Some(scene)) {
            match symptom {
                _ if cx.is_over() => return,
                Symptom::Risk(risk) => {
                    self.run_risk(place, risk, act.args.number(Param::BONUS), cx)
                }
                Symptom::Overstrain => {
                    cx.open_encounter();
                    cx.harm_by(Hurt::Hp, half_hit_dice(cx.creature()));
                }
                Symptom::Momentum => self.travel(act, cx),
                Symptom::Flames => {
                    cx.remark(format_args!(
                        "scorches objects within 5 ft: {}",
                        scorching(self.stage)
                    ));
                    cx.reach(AreaEffect::Burns(self.stage.into()));
                }
                Symptom::Ropes => struggle(act.args.number(Param::BONUS), cx),
                _ => {}
            }
        }
    }

    fn run_risk(&mut self, place: usize, risk: &Risk, bonus: Option<i32>, cx: &mut CaseContext) {
        if cx.check(risk.check(bonus, &cx.view())).passed() {
            return;
        }
        cx.tell(&risk.fails);
        if risk.next_turn {
            self.agenda.set(Timer::NextTurn(place), cx.now() + Duration::ROUND);
        } else {
            risk.add_effect(cx);
        }
    }

    fn travel(&mut self, act: &ActionRequest, cx: &mut CaseContext) {
        let last = act.args.number(LAST).unwrap_or(self.fight.momentum(cx.now()));
        let feet = act.args.number(FEET).unwrap_or(0);
        self.fight.moved = Some((cx.now(), feet));
        cx.open_encounter();
        cx.remark(format_args!("moves {feet} ft, after {last} ft the round before"));
        if feet < least_move(last) {
            cx.tell("slows too fast, and the cold bites");
            cx.hit(Energy::Cold, braking(last));
        }
        if least_move(feet) > 0 && !cx.is_over() {
            cx.tell(format_args!("must move at least {} ft next round", least_move(feet)));
        }
    }
}

impl Risk {
    /// `bonus` is the total on the sheet for Balance, and an extra for a save.
    fn check(&self, bonus: Option<i32>, view: &CaseView) -> CheckSpec {
        let (host, dc) = (view.creature, view.dc() + self.harder);
        let save = match self.roll {
            Defence::Fort => Save::Fort,
            Defence::Reflex => Save::Ref,
            Defence::Will => Save::Will,
            Defence::Balance => {
                let printed = bonus.unwrap_or(modifier(host.sheet.score(Ability::Dex)));
                let total = host.skill(printed, Ability::Dex);
                return CheckSpec::new(host, CheckKind::other("Balance"), total, dc, "to stay up")
                    .assumed(bonus.is_none());
            }
        };
        view.save_against(save, dc, "to keep control").plus("circumstance", bonus.unwrap_or(0))
    }

    pub(super) fn add_effect(&self, cx: &mut CaseContext) {
        self.effects.iter().for_each(|effect| cx.add_effect_for(effect.clone(), Duration::ROUND));
    }
}

fn frenzy(cx: &mut CaseContext) {
    cx.tell("flies into a frenzy");
    cx.add_effect_for(Effect::Modifier(Roll::Damage, cx.creature().sheet.level()), Duration::ROUND);
    cx.add_effect_for(Effect::Note(Text::new_static("pounce")), Duration::ROUND);
}

/// The check that ends this disease's entanglement, while there is one.
pub(super) fn break_free(bonus: Option<i32>, view: &CaseView) -> Option<CheckSpec> {
    let mut own = view.creature.active_effects.iter().filter(|held| held.cause == *view.cause);
    own.any(|held| held.effect == ENTANGLED && held.until == Until::Cure).then(|| {
        let dc = ROPES_DC + challenge(view) / 2;
        CheckSpec::ability(view.creature, Ability::Str, dc, "to break free")
            .plus("circumstance", bonus.unwrap_or(0))
    })
}

fn struggle(bonus: Option<i32>, cx: &mut CaseContext) {
    if break_free(bonus, &cx.view()).is_some_and(|check| cx.check(check).passed()) {
        cx.lift_own(|held| held.effect == ENTANGLED && held.until == Until::Cure);
    } else {
        cx.tell("strains, and is still held");
    }
}

/// The shortest safe move after one of `last` feet: half, made up to whole squares.
pub(super) fn least_move(last: i32) -> i32 {
    if last <= SQUARE { 0 } else { (last / 2 + SQUARE - 1) / SQUARE * SQUARE }
}

/// The cold dealt for slowing too fast after a move of `last` feet.
fn braking(last: i32) -> i32 {
    2 * (last / SQUARE)
}

/// What a round of the flames at `stage` deals to each material that it harms at all.
pub(super) fn scorching(stage: u8) -> String {
    let dealt = MATERIALS.iter().map(|(hardness, name)| (i32::from(stage) / 2 - hardness, name));
    let harmed = dealt.filter(|(points, _)| *points > 0);
    let list = harmed.map(|(points, name)| format!("{points} to {name}")).join("; ");
    if list.is_empty() { "no damage".into() } else { list }
}
