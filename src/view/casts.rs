//! A caster's day, in words.

use itertools::Itertools;

use super::{Ink, Phrase, Row};
use crate::campaign::{Patient, State};

/// "casts 1/3", for the roster. A pool counts by its uses.
pub fn left(caster: &Patient) -> Option<Phrase> {
    let uses =
        caster.casts().map(|(spell, it)| (it.left() / spell.cost(), it.daily / spell.cost()));
    let (left, daily) =
        uses.fold((0, 0), |sum, it| (sum.0 + u32::from(it.0), sum.1 + u32::from(it.1)));
    let ink = if left > 0 { Ink::Good } else { Ink::Faint };
    (daily > 0).then(|| Phrase::new(ink, format_args!("casts {left}/{daily}")))
}

/// What a creature has to cast and for whom, and what is cast on it each morning.
pub fn rows(state: &State, patient: &Patient) -> impl Iterator<Item = Row> {
    let own = patient.casts().map(|(spell, prepared)| {
        let present = prepared.assigned().iter().filter(|&&id| state.patient(id).is_some());
        let whom = match present.collect_vec()[..] {
            [] => String::new(),
            [one] => format!(" for {}", state.name_of(*one)),
            ref many => format!(" for the neediest of {}", many.len()),
        };
        Phrase::plain(format_args!("{spell} {}/{}{whom}", prepared.left(), prepared.daily))
    });
    let promised = state.prepared().filter(|(.., it)| it.is_assigned_to(patient.creature.id));
    let promised = promised
        .map(|(caster, spell, _)| Phrase::plain(format_args!("{spell} from {}", caster.name())));
    let rows = [("Casts", Phrase::dotted(own)), ("Daily", Phrase::dotted(promised))];
    rows.into_iter().filter_map(|(label, words)| Row::unless_empty(label, words))
}
