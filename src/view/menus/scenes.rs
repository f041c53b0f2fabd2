//! Things that happen in a scene.

use strum::VariantArray;

use super::{Choice, OnChoice, Subject};
use crate::campaign::{Command, CreatureCommand, Energy, Weapon};
use crate::rules::{Act, Measure, Scene, Verdict};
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
    for &scene in Scene::VARIANTS {
        let measure = Measure::Scene(scene);
        let deed = move |amount| CreatureCommand::Act {
            act: Act { amount, ..measure.into() },
            by: None,
            near: None,
        };
        let verdict = match scene.counts() {
            // Judged with a number in hand, since one will be asked for.
            Some(_) => subject.verdict_on(&Act { amount: Some(0), ..measure.into() }),
            None => subject.verdict(measure, None),
        };
        if verdict != Verdict::Unrelated {
            let action = match scene.counts() {
                Some(what) => subject.numbered(what, false, deed),
                None if scene == Scene::Aura => OnChoice::Line(format!("scene . {scene} near=")),
                None => subject.run(deed(None)),
            };
            choices.push(Choice::judged(
                measure.to_string().replace("a number of", "N"),
                verdict,
                action,
            ));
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
