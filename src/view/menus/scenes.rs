//! Things that happen in a scene.

use super::{Choice, OnChoice, Subject};
use crate::campaign::{Command, CreatureCommand, Weapon};
use crate::creature::{Energy, OwnKind, Slot};
use crate::rules::{ActionKind, Verdict};
use crate::rulesets::RulesetId;
use crate::time::Duration;

pub fn scenes(subject: &Subject) -> Vec<Choice> {
    let alive = subject.patients.iter().any(|patient| patient.creature.is_alive());
    let hit = |energy| {
        subject.with_number("damage", move |points| CreatureCommand::Damage { points, energy })
    };
    let mut choices = Vec::new();
    if alive {
        choices.extend([Choice::new(
            "took",
            "lost in any way; rolls any save that it sets off",
            hit(None),
        )
        .number(" hp of damage")]);
        // Without a resistance on the sheet, the kind of damage changes nothing.
        if subject.catalog.fields().iter().any(|it| it.slot == Slot::Own(OwnKind::Resistance)) {
            choices.extend([
                Choice::new("took", "before resistance", hit(Some(Energy::Cold)))
                    .number(" hp of cold damage"),
                Choice::new("took", "before any that a disease resists", hit(Some(Energy::Fire)))
                    .number(" hp of fire damage"),
            ]);
        }
        choices.extend([
            Choice::new(
                "was healed",
                "by other than a cure spell",
                subject.with_number("hit points", CreatureCommand::Heal),
            )
            .number(" hp"),
            Choice::new(
                "stands now at",
                "a correction, which sets nothing off",
                subject.with_number("hit points", CreatureCommand::Hp),
            )
            .number(" hp"),
        ]);
    }
    for scene in subject.catalog.actions(ActionKind::Scene) {
        let verdict = subject.verdict(scene, None);
        if verdict != Verdict::Unrelated {
            let action = subject.perform(scene, None);
            choices.push(match scene.asked {
                Some((before, after)) => Choice::judged(before, verdict, action).number(after),
                None => Choice::judged(scene.about, verdict, action),
            });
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
            Choice::new("preserved the coating", "", subject.with_number("days", preserve))
                .number(" days"),
            Choice::new("cleaned the weapon", "", weapon(Weapon::Clean)),
        ]);
    }
    let mut rulesets = RulesetId::in_game(subject.state.settings.game);
    if alive && rulesets.any(|ruleset| ruleset.info().coats_weapons) {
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
