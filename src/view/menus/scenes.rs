//! Things that happen in a scene.

use super::{Choice, OnChoice, Subject};
use crate::campaign::{Command, CreatureCommand, Weapon};
use crate::creature::Energy;
use crate::rules::{ActionKind, Verdict};
use crate::time::Duration;

pub fn scenes(subject: &Subject) -> Vec<Choice> {
    let alive = subject.patients.iter().any(|patient| patient.creature.is_alive());
    let hit = |energy| {
        subject.with_number("damage", move |points| CreatureCommand::Damage { points, energy })
    };
    let mut choices = Vec::new();
    if alive {
        choices.extend([
            Choice::new(
                "took N hp of damage",
                "lost in any way; rolls any save that it sets off",
                hit(None),
            ),
            Choice::new("took N hp of cold damage", "before resistance", hit(Some(Energy::Cold))),
            Choice::new(
                "took N hp of fire damage",
                "before any that a disease resists",
                hit(Some(Energy::Fire)),
            ),
            Choice::new(
                "was healed N hp",
                "by other than a cure spell",
                subject.with_number("hit points", CreatureCommand::Heal),
            ),
            Choice::new(
                "stands now at N hp",
                "a correction, which sets nothing off",
                subject.with_number("hit points", CreatureCommand::Hp),
            ),
        ]);
    }
    for scene in subject.catalog.actions(ActionKind::Scene) {
        let verdict = subject.verdict(scene, None);
        if verdict != Verdict::Unrelated {
            let label = scene.asked.unwrap_or(scene.about);
            choices.push(Choice::judged(label, verdict, subject.perform(scene, None)));
        }
    }
    let weapon = |weapon| subject.run(CreatureCommand::Weapon(weapon));
    if subject.patients.iter().any(|patient| patient.coating.is_some()) {
        let preserve = |days| CreatureCommand::Weapon(Weapon::Preserve(Duration::DAY * days));
        choices.extend([
            Choice::new(
                "drew the coated weapon",
                "a contact disease may infect the wielder",
                weapon(Weapon::Wield),
            ),
            Choice::new(
                "wounded with the coated weapon…",
                "exposes the target",
                OnChoice::Line("strike . ".into()),
            ),
            Choice::new("preserved the coating N days", "", subject.with_number("days", preserve)),
            Choice::new("cleaned the weapon", "", weapon(Weapon::Clean)),
        ]);
    }
    if alive {
        choices.push(Choice::new(
            "coated a weapon…",
            "with filth, or a disease",
            OnChoice::Line("coat . filth".into()),
        ));
    }
    if subject.state.settings.encounter {
        let end = OnChoice::Run(Command::Encounter(false));
        choices.push(Choice::new("the encounter ended", "clears damage tallies", end));
    }
    choices
}
