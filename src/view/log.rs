//! Log entries as the GM reads them.

use std::fmt::Display;

use itertools::Itertools;

use super::{Ink, Phrase, clock};
use crate::campaign::{Snapshot, State};
use crate::creature::{Body, Hurt, Rulebook};
use crate::dice::Degree;
use crate::rules::{ActionId, CheckRecord, Ending, Entry, Event, Source, Visibility};
use crate::rulesets;
use crate::words::{counted, plain};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Line {
    pub when: String,
    pub secret: bool,
    /// Empty for a line about nobody in particular.
    pub who: String,
    pub what: Phrase,
}

impl Line {
    pub fn of(snapshot: &Snapshot, entry: &Entry) -> Self {
        let state = &snapshot.state;
        let secret = !snapshot.is_public(entry);
        let mut what = match entry.event {
            // The players learn that it is over, but not what it was.
            Event::Ended(_) if !secret => {
                felt(&entry.event).and(Ink::Secret, format_args!(" († {})", words(state, entry)))
            }
            _ => words(state, entry),
        };
        if entry.visibility == Visibility::Apparent {
            what = felt(&entry.event).and(Ink::Secret, " († as the players believe)");
        }
        // With two diseases in one creature, a bare roll could belong to either.
        if let (
            Some(disease),
            Event::Check(_) | Event::Rolled(..) | Event::Timed(..) | Event::Remark(_),
        ) = (&entry.disease, &entry.event)
        {
            what =
                what.and(Ink::Faint, format_args!(" · {}", state.settings.disease_name(disease)));
        }
        Self {
            when: clock::stamp(&state.settings, entry.at),
            secret,
            who: entry.who.map(|who| plain(state.name_of(who)).into_owned()).unwrap_or_default(),
            what: marked(what, state, entry),
        }
    }

    /// Who and what.
    pub fn sentence(&self) -> Phrase {
        Phrase::joined([Phrase::new(Ink::Strong, &self.who), self.what.clone()], " ")
    }
}

impl Display for Line {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let sight = if self.secret { "secret" } else { "      " };
        write!(f, "{}  {sight}  {}", self.when, self.sentence())
    }
}

/// Says so if a line is out of its order.
pub(super) fn marked(what: Phrase, state: &State, entry: &Entry) -> Phrase {
    if state.settings.is_late(entry) { what.and(Ink::Faint, " (entered late)") } else { what }
}

/// What happened, worded to follow the creature's name.
pub fn words(state: &State, entry: &Entry) -> Phrase {
    let disease =
        entry.disease.as_ref().map(|id| state.settings.disease_name(id)).unwrap_or_default();
    let ink = |ink, text: &dyn Display| Phrase::new(ink, text);
    match &entry.event {
        Event::Check(check) => check_words(check, state.settings.game.rulebook()),
        Event::Rolled(what, dice, total) => Phrase::plain(format_args!("{what}: {dice} = {total}")),
        Event::Timed(what, span, length) => {
            Phrase::plain(format_args!("{what}: {span} = {length}"))
        }
        Event::Infected(source) => {
            let from = source.iter().map(|source| format!(" from {source}")).join("");
            ink(Ink::Bad, &format_args!("catches {disease}{from}"))
        }
        Event::Stage(_, name) => ink(Ink::Warning, &format_args!("{disease}: {name}")),
        Event::Remark(text) | Event::Clerical(text) => Phrase::plain(text),
        Event::Tally(name, value, target) => {
            Phrase::plain(format_args!("{name}: {value} of {target}"))
        }
        Event::Harmed(_, _, Some(dice)) => {
            felt(&entry.event).and(Ink::Faint, format_args!(" ({dice})"))
        }
        Event::Gained(_, Some(lasts)) => {
            felt(&entry.event).and(Ink::Plain, format_args!(" for {lasts}"))
        }
        Event::Countdown(left) => ink(Ink::Bad, &format_args!("will die in {left}")),
        Event::Ended(ending) => ink(Ink::Good, &ending_words(*ending, &disease)),
        Event::Done(_, Some(by)) => felt(&entry.event).and(Ink::Plain, format_args!(" from {by}")),
        Event::Overruled(what) => ink(Ink::Warning, &"by the GM's word: ").and(Ink::Plain, what),
        Event::Unmasked => ink(Ink::Warning, &"now shows the players the harm that was hidden"),
        Event::EncounterEnded => ink(Ink::Faint, &"The encounter ends"),
        other => felt(other),
    }
}

pub(super) fn ending_words(ending: Ending, disease: &str) -> String {
    match ending {
        Ending::Resisted => format!("throws off {disease}"),
        Ending::Recovered => format!("recovers from {disease}"),
        Ending::Cured => format!("is cured of {disease}"),
        Ending::Spent => format!("is left with what {disease} has done"),
        Ending::Died | Ending::Dismissed => format!("no longer has {disease}"),
    }
}

/// The part of an event that the table could see: no dice, no timers, no names.
/// Anything else has no words here.
pub(super) fn felt(event: &Event) -> Phrase {
    let ink = |ink, text: &dyn Display| Phrase::new(ink, text);
    match event {
        Event::Say(say) => ink(Ink::Speech, &format_args!("“{say}”")),
        Event::Tell(seen) => Phrase::plain(seen),
        Event::Harmed(Hurt::Exhaustion, levels, _) => {
            ink(Ink::Bad, &format_args!("gains {} of exhaustion", counted(*levels, "level")))
        }
        Event::Healed(Hurt::Exhaustion, levels) => {
            ink(Ink::Good, &format_args!("sheds {} of exhaustion", counted(*levels, "level")))
        }
        Event::Harmed(Hurt::Maximum, points, _) => {
            ink(Ink::Bad, &format_args!("loses {points} max hp"))
        }
        Event::Healed(Hurt::Maximum, points) => {
            ink(Ink::Good, &format_args!("regains {points} max hp"))
        }
        Event::Harmed(hurt, points, _) => ink(Ink::Bad, &format_args!("takes {points} {hurt}")),
        Event::Healed(Hurt::Hp, points) => ink(Ink::Good, &format_args!("regains {points} hp")),
        Event::Healed(hurt, points) => ink(Ink::Good, &format_args!("heals {points} {hurt}")),
        Event::Effects(effects) if effects.is_empty() => {
            ink(Ink::Good, &"has no more penalties from the illness")
        }
        Event::Effects(effects) => {
            ink(Ink::Warning, &format_args!("now: {}", effects.iter().format(", ")))
        }
        Event::Gained(effect, _) if effect.condition().is_some() => {
            ink(Ink::Warning, &format_args!("is {effect}"))
        }
        Event::Gained(effect, _) => ink(Ink::Warning, &format_args!("gains: {effect}")),
        Event::Lost(effect) if effect.condition().is_some() => {
            ink(Ink::Good, &format_args!("is no longer {effect}"))
        }
        Event::Lost(effect) => ink(Ink::Good, &format_args!("loses: {effect}")),
        Event::Ended(_) | Event::Subsided => ink(Ink::Good, &"is over the illness"),
        Event::Diagnosed(name) => ink(Ink::Strong, &format_args!("is diagnosed: {name}")),
        Event::Died => ink(Ink::Bad, &"dies"),
        Event::Remains(Body::Risen(form)) => ink(Ink::Bad, &format_args!("rises as {form}")),
        Event::Remains(body) => ink(Ink::Bad, &format_args!("is now {body}")),
        Event::Revived => ink(Ink::Good, &"lives again"),
        Event::Done(scene @ ActionId::Scene(_), _) => {
            Phrase::plain(format_args!("— {}", rulesets::action_name(*scene)))
        }
        Event::Done(action, _) => {
            Phrase::plain("receives ").and(Ink::Strong, rulesets::action_name(*action))
        }
        Event::Note(note) => ink(Ink::Speech, note),
        _ => Phrase::default(),
    }
}

fn check_words(check: &CheckRecord, game: Rulebook) -> Phrase {
    let CheckRecord { kind, why, die, bonus, dc, .. } = check;
    let by = check.by.iter().map(|by| format!(" by {by}")).join("");
    let total = die.saturating_add(*bonus);
    let sum = match check.source {
        Source::Called => format!("{total}"),
        _ => format!("{die}{bonus:+} = {total}"),
    };
    let mut asides =
        check.modifiers.iter().map(|(name, by)| format!("{by:+} {name}")).collect_vec();
    asides.extend(match (game.two_dice(check.mode), check.dropped) {
        (Some(mode), Some(dropped)) => Some(format!("{mode}: {die} and {dropped}")),
        (Some(mode), None) => Some(mode.into()),
        (None, _) => check.mode.advantage.then(|| "advantage and disadvantage cancel".into()),
    });
    asides.extend(check.assumed.then(|| "bonus assumed".into()));
    asides.extend(match check.source {
        Source::Called => Some("called out".into()),
        Source::Rerolled => Some("rerolled by the GM".into()),
        Source::Overruled => Some("by the GM's word".into()),
        Source::Rolled => {
            let critical =
                matches!(check.degree, Degree::CriticalFailure | Degree::CriticalSuccess);
            let told = critical || check.passed() != (total >= *dc);
            (told && matches!(die, 1 | 20)).then(|| format!("natural {die}"))
        }
    });
    let (ink, result) = match check.degree {
        Degree::CriticalSuccess => (Ink::Good, "passes critically"),
        Degree::Success => (Ink::Good, "passes"),
        Degree::Failure => (Ink::Bad, "fails"),
        Degree::CriticalFailure => (Ink::Bad, "fails critically"),
    };
    let asides =
        if asides.is_empty() { String::new() } else { format!(" ({})", asides.join(", ")) };
    Phrase::plain(format_args!("{kind}{by} {sum} vs DC {dc}, "))
        .and(ink, result)
        .and(Ink::Plain, if why.is_empty() { "" } else { " " })
        .and(Ink::Plain, why)
        .and(Ink::Faint, asides)
}
