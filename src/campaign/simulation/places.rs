//! The GM's word on places: how they lie, the orders that stand there, and fouled wells.

use std::sync::Arc;

use itertools::Itertools;

use super::Simulation;
use super::contagion::{FIRST_CONTACT, Source};
use super::queue::Owner;
use crate::campaign::{Households, Place, PlaceCommand, Refusal, Well};
use crate::creature::CreatureId;
use crate::rules::{Exposure, Manner};
use crate::text;
use crate::time::Duration;
use crate::words::{Text, same};

impl Simulation<'_> {
    fn place_mut(&mut self, name: &str) -> &mut Place {
        Arc::make_mut(&mut self.state.settings.places).entry(name)
    }

    pub(super) fn arrange(&mut self, name: &Text, command: &PlaceCommand) -> Result<(), Refusal> {
        let refused = |why: Text| Err(Refusal::About(name.clone(), why));
        let either = |on: bool, starts: &str, stops: &str| if on { starts } else { stops }.into();
        let news: Text = match command {
            PlaceCommand::Nest(Some(outer)) => {
                if same(name, outer) || self.state.settings.places.is_within(outer, name) {
                    return refused(text!("cannot lie within itself"));
                }
                self.place_mut(outer);
                self.place_mut(name).within = Some(outer.clone());
                text!("is now part of {outer}")
            }
            PlaceCommand::Nest(None) => match self.place_mut(name).within.take() {
                Some(outer) => text!("is no longer part of {outer}"),
                None => return refused(text!("is not part of another group")),
            },
            PlaceCommand::Link(other, on) => {
                if same(name, other) {
                    return refused(text!("cannot be linked to itself"));
                }
                if !on && !self.place_mut(name).links.iter().any(|link| same(link, other)) {
                    return refused(text!("is not linked to {other}"));
                }
                for (here, there) in [(name, other), (other, name)] {
                    let links = &mut self.place_mut(here).links;
                    links.retain(|link| !same(link, there));
                    links.extend(on.then(|| there.clone()));
                }
                text!("{} traffic with {other}", if *on { "has" } else { "has no more" })
            }
            PlaceCommand::Pace(pace) => {
                self.place_mut(name).pace = Some(*pace);
                text!("mixes at a {pace} pace")
            }
            PlaceCommand::Quarantine(on) => {
                self.place_mut(name).quarantined = *on;
                either(*on, "is put under quarantine", "comes out of quarantine")
            }
            PlaceCommand::Isolate(on) => {
                self.place_mut(name).policies.isolate = *on;
                either(*on, "isolates whoever shows symptoms", "no longer isolates its sick")
            }
            PlaceCommand::Rest(on) => {
                self.place_mut(name).policies.rest = *on;
                either(*on, "puts whoever shows symptoms to bed", "no longer puts its sick to bed")
            }
            PlaceCommand::Care(carers) => {
                for &carer in carers {
                    self.index_of(carer)?;
                }
                self.place_mut(name).policies.carers.clone_from(carers);
                match carers[..] {
                    [] => text!("no longer has its sick tended"),
                    [_, _, _, _, ..] => text!("has its sick tended by {} carers", carers.len()),
                    _ => {
                        let names = carers.iter().map(|&id| self.state.name_of(id)).join(", ");
                        text!("has its sick tended by {names}")
                    }
                }
            }
            PlaceCommand::Foul { disease, dc } => {
                let disease = self.library.get(disease)?;
                let params = self.params(disease, &Exposure { dc: *dc, ..Exposure::default() });
                let next = self.shared.now + FIRST_CONTACT;
                self.place_mut(name).well =
                    Some(Well { disease: disease.id().clone(), params, next });
                text!("has its well fouled with {}", disease.name_in_prose())
            }
            PlaceCommand::Cleanse => match self.place_mut(name).well.take() {
                Some(_) => text!("has a clean well again"),
                None => return refused(text!("has no fouled well")),
            },
        };
        self.clerical(None, format_args!("{name} {news}"));
        Ok(())
    }

    /// Shares the last `people` on the roster out among homes of about `size`.
    pub(super) fn house(&mut self, people: usize, size: usize) {
        let Some(newcomer) = self.state.roster.len().checked_sub(people.max(1)) else { return };
        let (first, name) =
            (self.creature(newcomer).id, self.state.groups().of(newcomer).name.clone());
        let homes = ((people + size / 2) / size.max(1)).max(1);
        let households = Households { first, people: people as u32, homes: homes as u32 };
        self.place_mut(&name).households.push(households);
    }

    /// Takes those who have left the roster off every policy.
    pub(super) fn dismiss_carers(&mut self, has_left: impl Fn(CreatureId) -> bool) {
        for place in Arc::make_mut(&mut self.state.settings.places).all_mut() {
            place.policies.carers.retain(|&carer| !has_left(carer));
        }
    }

    pub(super) fn time_wells(&mut self) {
        let wells = self.state.settings.places.all().iter().filter_map(|it| it.well.as_ref());
        self.queue.set(Owner::Wells, wells.map(|well| well.next).min());
    }

    /// Exposes everyone who drinks from a well that is due. The isolated drink too.
    pub(super) fn draw_water(&mut self) {
        let (now, atlas) = (self.shared.now, self.atlas.clone());
        for (area, place) in self.state.settings.places.clone().all().iter().enumerate() {
            let Some(well) = place.well.as_ref().filter(|well| well.next <= now) else { continue };
            let next = Well { next: now + Duration::DAY, ..well.clone() };
            self.place_mut(&place.name).well = Some(next);
            let Ok(disease) = self.library.get(&well.disease) else {
                let (name, id) = (&place.name, &well.disease);
                self.clerical(None, format_args!("{name}'s well does nothing, as {id} is missing"));
                continue;
            };
            let source = Source::well(disease.clone(), well.params);
            for &index in &atlas.areas[area].everyone {
                self.meet(index, &source, Manner::ORDINARY);
            }
        }
    }
}
