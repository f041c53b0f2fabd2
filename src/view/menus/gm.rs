//! The GM's own powers: hidden saves, what the players know, and overruling.

use itertools::Itertools;
use strum::VariantArray;

use super::{Choice, OnChoice, Subject};
use crate::campaign::parse::quote;
use crate::campaign::{Campaign, Case, Command, CreatureCommand, Overrule, Patient, Revision};
use crate::creature::{Ability, CreatureId, Effect, Field, Helper, Hurt};
use crate::rules::{Event, Knowledge, Tone, Verdict};
use crate::view::log;

/// Of a long action's rolls, the latest that are listed.
const ROLLS: usize = 100;

impl Subject<'_> {
    /// One case of each disease among the patients.
    fn cases(&self) -> impl Iterator<Item = (&Patient, &Case)> {
        let cases = self
            .patients
            .iter()
            .flat_map(|&patient| patient.cases().iter().map(move |case| (patient, case)));
        cases.unique_by(|(_, case)| case.disease.id())
    }
}

pub fn saves(subject: &Subject) -> Vec<Choice> {
    let state = subject.state;
    let due = subject.cases().map(|(patient, case)| {
        let report = case.report(&patient.creature, &state.staff(&patient.creature), state.now());
        let verdict = match report.next.and_then(|next| next.check) {
            Some(check) => {
                Verdict::fits(Tone::Neutral, "its schedule restarts from now").on(&check)
            }
            None => Verdict::unfit("no save is due"),
        };
        let action = subject.run(CreatureCommand::SaveNow(Some(case.disease.id().clone())));
        Choice::judged(format_args!("{}: its next save, now", case.disease.name), verdict, action)
    });
    let plain = subject.terms().saves.iter().map(|&(save, name)| {
        let bonus = subject
            .patients
            .iter()
            .exactly_one()
            .map(|one| format!("{:+}", one.creature.save(save)));
        let action =
            subject.with_number("DC", move |dc| CreatureCommand::Save { save, dc, bonus: 0 });
        Choice::new(format_args!("{name} against DC"), bonus.unwrap_or_default(), action).number("")
    });
    let (due, idle): (Vec<_>, Vec<_>) = due.partition(|choice| choice.tone.is_some());
    due.into_iter().chain(plain).chain(idle).collect()
}

pub fn secrets(subject: &Subject) -> Vec<Choice> {
    let mut choices = Vec::new();
    let unnamed =
        |case: &Case| case.info.symptoms.is_some() && case.info.knowledge != Knowledge::Diagnosed;
    if let Some((_, case)) = subject.cases().find(|(_, case)| unnamed(case)) {
        for by in subject.healers(3, Field::HEAL) {
            let Some(healer) = subject.state.attendant(by) else { continue };
            let check = healer.heal_check(case.info.params.dc, "");
            let label = format_args!("diagnose, by {}", subject.state.helper_name(by));
            choices.push(Choice::judged(
                label,
                Verdict::helps("names it").on(&check),
                subject.run(CreatureCommand::Diagnose(Some(by))),
            ));
        }
        let hired = subject.with_number("healer's bonus", |bonus| {
            CreatureCommand::Diagnose(Some(Helper::Bonus(bonus)))
        });
        choices.push(Choice::new("diagnose, by a healer at", "", hired).bonus());
    }
    for (_, case) in subject.cases() {
        let (name, info) = (case.disease.name_in_prose(), &case.info);
        let disease = || Some(case.disease.id().clone());
        if info.knowledge != Knowledge::Diagnosed {
            let reveal = subject.run(CreatureCommand::Reveal { disease: disease(), named: true });
            choices.push(Choice::new(
                format_args!("reveal {name}"),
                "the players learn its name",
                reveal,
            ));
        }
        if matches!(info.knowledge, Knowledge::Concealed | Knowledge::Diagnosed) {
            let show = subject.run(CreatureCommand::Reveal { disease: disease(), named: false });
            choices.push(Choice::new(format_args!("show only the symptoms of {name}"), "", show));
        }
        if info.knowledge != Knowledge::Concealed {
            let hide = subject.run(CreatureCommand::Hide(disease()));
            choices.push(Choice::new(
                format_args!("hide {name}"),
                "symptoms, harm and all, until you reveal it",
                hide,
            ));
        }
    }
    let well = subject.patients.iter().filter(|patient| patient.cases().is_empty());
    let past = well.flat_map(|patient| patient.records()).filter(|record| record.last.is_some());
    for disease in past.map(|record| &record.disease).unique() {
        choices.push(Choice::new(
            format_args!("reveal {}", subject.state.settings.disease_name(disease)),
            "the players learn what it was",
            subject.run(CreatureCommand::Reveal { disease: Some(disease.clone()), named: true }),
        ));
    }
    choices
}

pub fn overrules(subject: &Subject, campaign: &Campaign) -> Vec<Choice> {
    let rule = |overrule| subject.run(CreatureCommand::Overrule(overrule));
    let (mut choices, mut harms) = (Vec::new(), Vec::new());
    for (_, case) in subject.cases() {
        let (name, id) = (case.disease.name_in_prose(), case.disease.id().clone());
        let (stages, held) = (case.disease.rules.stages(), case.held.is_some());
        let set = |stage: bool| {
            let disease = Some(id.clone());
            move |number: i32| {
                let (stage, dc) =
                    (stage.then(|| number.clamp(0, 255) as u8), (!stage).then_some(number));
                CreatureCommand::Overrule(Overrule::Case {
                    disease: disease.clone(),
                    stage,
                    dc,
                    successes: None,
                    incubation: None,
                })
            }
        };
        let range = format_args!("{} to {}", stages.start(), stages.end());
        let hold = if held { "let it run again" } else { "hold it where it is" };
        choices.extend([
            Choice::new(
                format_args!("{name}: stage"),
                range,
                subject.with_number("stage", set(true)),
            )
            .number(""),
            Choice::new(
                format_args!("{name}: DC"),
                format_args!("now {}", case.info.params.dc),
                subject.with_number("DC", set(false)),
            )
            .number(""),
            Choice::new(
                format_args!("{name}: {hold}"),
                "",
                rule(Overrule::Hold(Some(id.clone()), !held)),
            ),
            Choice::new(
                format_args!("{name}: end it"),
                "with no aftermath",
                rule(Overrule::End(Some(id.clone()))),
            ),
        ]);
    }
    for patient in subject.patients.first().iter().filter(|patient| patient.creature.is_alive()) {
        let creature = &patient.creature;
        for hurt in creature.harm.iter().map(|loss| loss.hurt).dedup() {
            let points = creature.harm.total(hurt);
            let take = move |typed: Option<i32>| {
                CreatureCommand::Overrule(Overrule::Harm(hurt, -typed.unwrap_or(points).abs()))
            };
            choices.push(Choice::new(
                format_args!("remove {points} {hurt}"),
                "or a typed number",
                subject.numbered("points", true, take),
            ));
        }
        let lift = |effect: &Effect| {
            Choice::new(
                format_args!("lift: {effect}"),
                "",
                rule(Overrule::Lift(Some(effect.clone()))),
            )
        };
        choices.extend(creature.effects().map(lift));
        let kinds = subject.catalog.harms();
        let is_kept =
            |ability: &&Ability| kinds.iter().any(|(_, it)| *it == Hurt::Damage(**ability));
        harms.extend(Ability::VARIANTS.iter().filter(is_kept).map(|&ability| {
            let give = move |points| {
                CreatureCommand::Overrule(Overrule::Harm(Hurt::Damage(ability), points))
            };
            Choice::new("give", "", subject.with_number("points", give))
                .number(format_args!(" {ability} damage"))
        }));
        let name = if subject.who.len() == 1 { quote(creature.name()) } else { ".".into() };
        choices.extend([
            Choice::new(
                "give harm…",
                format_args!("{}…", kinds.iter().take(3).map(|(word, _)| word).join(", ")),
                OnChoice::Line(format!("harm {name} ")),
            ),
            Choice::new(
                "give a condition…",
                "blinded for=2h",
                OnChoice::Line(format!("condition {name} ")),
            ),
            Choice::judged(
                "kill",
                Verdict::fits(Tone::Kills, "kills outright"),
                rule(Overrule::Kill),
            ),
        ]);
    }
    if subject.patients.iter().any(|patient| !patient.creature.is_alive()) {
        choices.push(Choice::new("revive", "whatever the rules say", rule(Overrule::Revive)));
    }
    let (own, others): (Vec<_>, Vec<_>) =
        rolls(campaign).partition(|(who, _)| who.is_some_and(|who| subject.who.contains(&who)));
    let bare = |rolls: Vec<(_, Choice)>| rolls.into_iter().map(|(_, choice)| choice);
    // The roll that the GM wants to overrule is nearly always the selection's latest.
    let (mut own, others) = (bare(own), bare(others));
    own.by_ref()
        .take(4)
        .collect_vec()
        .into_iter()
        .chain(choices)
        .chain(own)
        .chain(others)
        .chain(harms)
        .collect()
}

/// A flip and a reroll for each roll of the last action, latest first.
fn rolls(campaign: &Campaign) -> impl Iterator<Item = (Option<CreatureId>, Choice)> {
    let count = campaign.last_rolls().count();
    let numbered = campaign.last_rolls().rev().zip((1..=count).rev()).take(ROLLS);
    numbered.flat_map(move |((_, entry), roll)| {
        let who = entry.who.map_or("", |who| campaign.state().name_of(who));
        let flip = match &entry.event {
            Event::Check(check) => {
                Some((if check.passed() { "make it fail" } else { "make it pass" }, Revision::Flip))
            }
            _ => None,
        };
        flip.into_iter().chain([("reroll", Revision::Reroll)]).map(move |(verb, revision)| {
            let action = OnChoice::Run(Command::Revise { roll: Some(roll), revision });
            (
                entry.who,
                Choice::new(
                    format_args!("{verb}: {who} {}", log::words(campaign.state(), entry)),
                    "",
                    action,
                ),
            )
        })
    })
}
