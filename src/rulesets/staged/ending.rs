//! What a Staged disease leaves behind.

use super::{Aftermath, CaseState, Fate};
use crate::creature::{Ability, Bar, Body, Effect, Hurt, Lift, Revival, Until};
use crate::dice::Dice;
use crate::games::d35::condition;
use crate::rules::{CaseContext, Ending, Event};
use crate::words::Text;

pub fn blind(cx: &mut CaseContext) {
    let effect = match cx.roll("eyes lost, one on 1-10", &Dice::d(20)) {
        ..=10 => Effect::Note(Text::new_static("blind in one eye")),
        _ => Effect::Condition(condition::BLINDED),
    };
    cx.add_effect(effect, Until::Lifted(Lift::RemoveBlindness));
    cx.end(Ending::Spent);
}

/// The ability whose fall to 0 brings this aftermath.
pub fn watches(aftermath: &Aftermath) -> Option<Ability> {
    match aftermath {
        Aftermath::Drain { ability, .. } => Some(*ability),
        Aftermath::Lingering { .. } => None,
    }
}

pub fn leave(aftermath: &Aftermath, state: &CaseState, cx: &mut CaseContext) {
    match aftermath {
        Aftermath::Lingering { from, effect, lasts } if cx.info().worst >= *from => {
            let lasts = cx.time("the aftermath", lasts);
            cx.add_effect_for(effect.clone(), lasts);
        }
        Aftermath::Drain { ability, dice, crippling } if state.emptied.contains(ability) => {
            let host = cx.creature();
            let most =
                host.sheet.score(*ability).unwrap_or(0) - host.harm.total(Hurt::Drain(*ability));
            let points = cx.roll("lasting drain", dice).min(most - 1).max(0);
            cx.drain_instead(*ability, points);
            if *crippling {
                let crippled = Effect::Note(Text::new_static("crippled, with recurring fits"));
                if !cx.creature().has(&crippled) {
                    cx.add_effect(crippled, Until::Removed);
                }
                cx.add_effect(Effect::Bars(Bar::OwnDrain), Until::Lifted(Lift::Heal));
            }
        }
        _ => {}
    }
}

pub fn leave_corpse(fate: &Fate, cx: &mut CaseContext) {
    let Some(corpse) = cx.victim() else { return };
    corpse.relapses = true;
    match fate {
        Fate::Corpse => {}
        Fate::SoulHeld => {
            corpse.revival = Revival::SoulHeld;
            cx.remark(Revival::SoulHeld);
        }
        Fate::Dust(dc) => {
            corpse.destroy(Body::Dust);
            corpse.revival = Revival::Cursed(*dc);
            cx.log(|| Event::Remains(Body::Dust));
        }
        Fate::Slime => {
            corpse.destroy(Body::Slime);
            (corpse.revival, corpse.contagious) = (Revival::Never, true);
            cx.log(|| Event::Remains(Body::Slime));
        }
        Fate::Rises(rising) => rising.schedule(cx),
    }
}
