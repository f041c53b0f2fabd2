//! Harm as these rules count it: what kills, and the order in which it mends.

use crate::creature::{Ability, Creature, Hurt};
use crate::rules::{CaseContext, CaseView, Healing};

pub const MENDING_ORDER: [Ability; 6] =
    [Ability::Int, Ability::Cha, Ability::Wis, Ability::Con, Ability::Dex, Ability::Str];

/// What the strain's die is multiplied by: once for every two levels, or part of two.
pub fn multiplier(creature: &Creature) -> i32 {
    (creature.sheet.level() + 1) / 2
}

/// The points of this kind that the disease has dealt, and that have not yet healed.
pub fn own(view: &CaseView, hurt: Hurt) -> i32 {
    view.creature.harm.from(view.cause, hurt)
}

pub fn sickness(view: &CaseView) -> i32 {
    own(view, Hurt::Sickness)
}

pub fn ability_damage(view: &CaseView) -> i32 {
    MENDING_ORDER.iter().map(|&ability| own(view, Hurt::Damage(ability))).sum()
}

/// Whether the last save failed, so that disease damage cannot heal.
pub fn is_barred(view: &CaseView) -> bool {
    view.creature.is_barred(Hurt::Sickness, view.cause)
}

/// All the hit points that a cure could restore.
pub fn missing_hp(view: &CaseView) -> i32 {
    view.creature.harm.total(Hurt::Sickness) + view.creature.healable_wounds()
}

/// For when damage has just landed, since nothing else kills.
pub fn die_if_spent(cx: &mut CaseContext) {
    let left = cx.creature().hp_in_full();
    if left <= 0 && cx.creature().is_alive() {
        cx.remark(format_args!("is at {left} hit points, with all disease damage counted"));
        cx.kill();
    }
}

/// The same for an ability, with what fever has already taken counted against it.
pub fn die_if_drained(ability: Ability, cx: &mut CaseContext) {
    let burnt = cx.creature().lowered(ability);
    if cx.creature().is_alive() && cx.creature().natural(ability).is_some_and(|left| left <= burnt)
    {
        cx.remark(format_args!("has no {ability} left"));
        cx.kill();
    }
}

/// Real damage, from a healer or from hunger.
pub fn wound(points: i32, cx: &mut CaseContext) {
    if cx.harm_by(Hurt::Hp, points) > 0 {
        die_if_spent(cx);
    }
}

/// Natural healing. The wounds that the case itself brought about may be left `open`.
pub fn mend_hp(resting: bool, open: bool, cx: &mut CaseContext) {
    let view = cx.view();
    let kept = if open { own(&view, Hurt::Hp) } else { 0 };
    let room = missing_hp(&view) - kept - if is_barred(&view) { sickness(&view) } else { 0 };
    if room > 0 && cx.heals_naturally() {
        let level = cx.creature().sheet.level();
        let (points, doubled) =
            if resting { (2 * level, ", doubled by rest") } else { (level, "") };
        cx.fold(|cx| cx.remark(format_args!("can heal {points}: level {level}{doubled}")));
        cx.heal_hp(if kept > 0 { points.min(room) } else { points }, Healing::Rest);
    }
}

/// Restores up to `points` of ability damage, in order, and returns how many it did.
pub fn mend_abilities(points: i32, cx: &mut CaseContext) -> i32 {
    if !cx.creature().has_healable_damage() {
        return 0;
    }
    let mend = |done, &ability| done + cx.heal(Hurt::Damage(ability), points - done);
    MENDING_ORDER.iter().fold(0, mend)
}

/// The one point that comes back each day, unless an older case rules the host's healing.
pub fn mend_daily_point(cx: &mut CaseContext) {
    if cx.governs().abilities && cx.heals_naturally() {
        mend_abilities(1, cx);
    }
}
