//! What stands in a town by the party's word, and what more could.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::campaign::{Casting, Command, CreatureCommand, Order, Place, PlaceCommand, State};
use crate::creature::{CreatureId, Field};
use crate::rules::{ActionKind, ActionSet, Attendant, Common, Tone};
use crate::view::history::names;
use crate::view::menus::{Choice, OnChoice};
use crate::view::roster::Group;
use crate::view::{Ink, Phrase};
use crate::words::{Text, same, spaced};

/// The most carers on offer.
const CARERS: usize = 4;

/// One thing that could be ordered.
#[derive(Debug, Clone, PartialEq)]
pub struct Measure {
    pub label: String,
    pub commands: Vec<Command>,
}

fn place(state: &State, name: &str) -> Place {
    state.settings.places.named(name).cloned().unwrap_or_default()
}

fn ids<'a>(state: &'a State, group: &'a Group) -> impl Iterator<Item = CreatureId> + Clone {
    group.members.iter().map(|&index| state.roster[index].creature.id)
}

/// The best healers at hand: the watched, and anyone with the skill.
fn healers(state: &State) -> Vec<CreatureId> {
    let skill = Common::Care.spec().skill.unwrap_or(Field::HEAL);
    let at_hand = state
        .creatures()
        .filter(|it| (it.sheet.is_watched() || !it.sheet.assumes_heal()) && it.can_act());
    let ranked = at_hand.map(|it| (-Attendant::of(it).skill(skill), it.id));
    ranked.k_smallest(CARERS).map(|(_, id)| id).collect()
}

/// "Mirel casts remove disease, 2 a day", for each spell that is assigned to any of them.
fn casts(state: &State, group: &Group) -> Vec<String> {
    let assigned =
        state.prepared().filter(|(.., it)| ids(state, group).any(|id| it.is_assigned_to(id)));
    let words = assigned.map(|(caster, spell, prepared)| {
        format!(
            "{} casts {}, {} a day",
            caster.name(),
            spaced(spell.id.word()),
            prepared.daily / spell.cost()
        )
    });
    words.collect()
}

fn words(state: &State, place: Place, casts: Vec<String>) -> Phrase {
    let Place { quarantined, policies, well, .. } = place;
    let switches = [
        (quarantined, "quarantined"),
        (policies.isolate, "the sick isolated"),
        (policies.rest, "the sick in bed"),
    ];
    let switches = switches.into_iter().filter(|(on, _)| *on).map(|(_, words)| words.to_owned());
    let care = (!policies.carers.is_empty())
        .then(|| format!("tended by {}", names(state, &policies.carers)));
    let orders = switches.chain(care).chain(casts).map(|it| Phrase::new(Ink::Good, it));
    Phrase::dotted(well.map(|_| Phrase::new(Ink::Bad, "fouled well")).into_iter().chain(orders))
}

/// The orders that hold for a whole group, whether they are its own or its town's.
pub fn in_force(state: &State, group: &Group) -> Phrase {
    let policies = state.settings.places.policies(&group.name);
    words(state, Place { policies, ..place(state, &group.name) }, casts(state, group))
}

/// What sets a ward apart from the rest of its town.
pub fn of_ward(state: &State, ward: &Group) -> Phrase {
    words(state, place(state, &ward.name), Vec::new())
}

/// Whether anything could make its people ill: a case, a corpse or a well, here or next door.
pub fn is_threatened(state: &State, group: &Group) -> bool {
    let is_source = |index: usize| {
        let patient = &state.roster[index];
        !patient.cases().is_empty()
            || patient.creature.corpse.as_ref().is_some_and(|it| it.contagious)
    };
    let near = neighbourhood(state, &group.name);
    let near_groups = near.iter().filter_map(|place| state.groups().named(&place.name));
    let mut people = near_groups.flat_map(|it| &it.members).chain(&group.members);
    near.iter().any(|place| place.well.is_some()) || people.any(|&index| is_source(index))
}

/// Every place that can be reached from this one by wards and links.
fn neighbourhood<'a>(state: &'a State, name: &str) -> Vec<&'a Place> {
    let places = &state.settings.places;
    let (mut found, mut next) = (Vec::from_iter(places.named(name)), 0);
    let mut seen: BTreeSet<&Text> = found.iter().map(|place| &place.name).collect();
    let leads = |from: &Place, to: &Place| {
        from.within.iter().chain(&from.links).any(|it| same(it, &to.name))
    };
    while let Some(&here) = found.get(next) {
        let beside = places.all().iter().filter(|there| leads(here, there) || leads(there, here));
        found.extend(beside.filter(|there| seen.insert(&there.name)));
        next += 1;
    }
    found
}

/// The commands that take back every order that bears on a group.
pub fn lifted(state: &State, group: &Group) -> Vec<Command> {
    let mut commands = Vec::new();
    for Place { name, quarantined, policies, .. } in neighbourhood(state, &group.name) {
        let undone = [
            (*quarantined, PlaceCommand::Quarantine(false)),
            (policies.isolate, PlaceCommand::Isolate(false)),
            (policies.rest, PlaceCommand::Rest(false)),
            (!policies.carers.is_empty(), PlaceCommand::Care(Vec::new())),
        ];
        commands.extend(
            undone
                .into_iter()
                .filter(|(on, _)| *on)
                .map(|(_, it)| Command::Place(name.clone(), it)),
        );
    }
    for (caster, spell, prepared) in state.prepared() {
        if ids(state, group).any(|id| prepared.is_assigned_to(id)) {
            let stop =
                Casting::Assign { spell: spell.id, to: prepared.assigned().to_vec(), args: None };
            commands.push(Command::to([caster.id], CreatureCommand::Casts(stop)));
        }
    }
    let living =
        group.members.iter().map(|&index| &state.roster[index].creature).filter(|it| it.is_alive());
    for spec in state.settings.catalog().actions(ActionKind::Order) {
        let under = living
            .clone()
            .filter(|it| it.orders.standing(spec).is_some())
            .map(|it| it.id)
            .collect_vec();
        if !under.is_empty() {
            commands.push(Command::to(under, CreatureCommand::Order(Order::switch(spec, false))));
        }
    }
    commands
}

/// Things as they stand, each measure that is not yet taken, and then all of those together.
pub fn untried(state: &State, group: &Group) -> Vec<Measure> {
    let (name, places) = (&group.name, &state.settings.places);
    let (own, policies) = (place(state, name), places.policies(name));
    let at = |place: &Place, command| Command::Place(place.name.clone(), command);
    let here = |is_open: bool, command| {
        Vec::from_iter(is_open.then(|| Command::Place(name.clone(), command)))
    };
    let wards =
        places.all().iter().filter(|it| it.within.as_ref().is_some_and(|outer| same(outer, name)));
    let open_wards =
        wards.filter(|ward| !ward.quarantined).map(|it| at(it, PlaceCommand::Quarantine(true)));
    let wells =
        places.all().iter().filter(|it| it.well.is_some() && places.is_within(&it.name, name));
    let has_way_out = own.within.is_some() || !own.links.is_empty();
    let free = healers(state).into_iter().filter(|id| !policies.carers.contains(id)).collect_vec();
    let carers = own.policies.carers.iter().chain(&free).copied().collect();
    let measures = [
        ("clean the well".into(), wells.map(|it| at(it, PlaceCommand::Cleanse)).collect()),
        (
            format!("quarantine {name}"),
            here(has_way_out && !own.quarantined, PlaceCommand::Quarantine(true)),
        ),
        ("quarantine each ward".into(), open_wards.collect()),
        ("isolate the sick".into(), here(!policies.isolate, PlaceCommand::Isolate(true))),
        ("put the sick to bed".into(), here(!policies.rest, PlaceCommand::Rest(true))),
        (
            format!("care by {}", names(state, &free)),
            here(!free.is_empty(), PlaceCommand::Care(carers)),
        ),
    ];
    let measures = measures.into_iter().map(|(label, commands)| Measure { label, commands });
    let mut measures = measures.filter(|it| !it.commands.is_empty()).collect_vec();
    if measures.len() > 1 {
        let commands = measures.iter().flat_map(|it| it.commands.clone()).collect();
        measures.push(Measure { label: "all of these".into(), commands });
    }
    measures.insert(0, Measure { label: "as things stand".into(), commands: Vec::new() });
    measures
}

/// The rows of a group's orders menu that are for the place itself.
pub fn switches(state: &State, name: &Text) -> Vec<Choice> {
    let Place { quarantined, policies, well, .. } = place(state, name);
    let row = |label: String, note: &str, command| Choice {
        label,
        blank: None,
        note: Phrase::new(Ink::Faint, note),
        tone: Some(Tone::Neutral),
        action: OnChoice::Run(Command::Place(name.clone(), command)),
    };
    let ticked = |on: bool, label: &str| format!("[{}] {label}", if on { 'x' } else { ' ' });
    let later = "whoever shows symptoms, now or later";
    let mut rows = vec![
        row(
            ticked(quarantined, "quarantine"),
            "no contact across the group's edge",
            PlaceCommand::Quarantine(!quarantined),
        ),
        row(
            ticked(policies.isolate, "policy: isolate"),
            later,
            PlaceCommand::Isolate(!policies.isolate),
        ),
        row(ticked(policies.rest, "policy: rest"), later, PlaceCommand::Rest(!policies.rest)),
    ];
    for carer in healers(state).into_iter().chain(policies.carers.iter().copied()).unique() {
        let on = policies.carers.contains(&carer);
        let others = policies.carers.iter().copied().filter(|other| *other != carer);
        let carers = others.chain((!on).then_some(carer)).collect();
        let label = ticked(on, &format!("policy: care by {}", state.name_of(carer)));
        rows.push(row(label, "the worst cases first", PlaceCommand::Care(carers)));
    }
    rows.extend(well.map(|_| {
        row("    clean the well".into(), "it exposes everyone here daily", PlaceCommand::Cleanse)
    }));
    rows
}
