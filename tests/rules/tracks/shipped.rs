//! The shipped diseases against figures typed out separately.

use plaguebook::creature::Roll::{AbilityChecks, AbilityDcs, Ac, Attack, Damage, Skills, Will};
use plaguebook::games::d35::condition;
use plaguebook::library::Library;
use plaguebook::rules::Route::{Contact, Ingested, Inhaled, Injury};
use plaguebook::rules::{Exposure, Ruleset};
use plaguebook::rulesets::{Rules, RulesetId};

use super::ill;
use crate::support::{FIGHTER, Table};

fn at(disease: &str, stage: u8) -> Table {
    ill(FIGHTER, &format!("{disease} stage={stage}"))
}

#[test]
fn the_table_of_diseases() {
    // Stages, cycle, route, contagious stages, DC, and whether Contagion can inflict it.
    let rows = [
        ("blinding-sickness", 4, "8 hours", Ingested, Some(1..=1), 13, true),
        ("cackle-fever", 4, "4 hours", Inhaled, Some(3..=3), 13, true),
        ("demon-fever", 2, "1 day", Injury, None, 15, false),
        ("devil-chills", 4, "1 day", Injury, None, 25, false),
        ("filth-fever", 5, "1 day", Contact, Some(3..=3), 9, true),
        ("mindfire", 4, "1 day", Inhaled, Some(2..=3), 9, true),
        ("mummy-rot", 6, "1 day", Injury, None, 11, false),
        ("red-ache", 30, "1 day", Injury, Some(3..=30), 12, true),
        ("shakes", 3, "1 day", Injury, None, 10, true),
        ("slimy-doom", 4, "1 hour", Injury, None, 11, true),
    ];
    let tracks = Library::builtin().diseases().filter(|d| d.rules.ruleset() == RulesetId::Tracks);
    assert_eq!(tracks.clone().count(), rows.len());
    for (disease, (name, last, cycle, route, contagious, dc, conjurable)) in tracks.zip(rows) {
        let Rules::Tracks(rules) = &disease.rules else { unreachable!() };
        assert_eq!((disease.id().slug(), rules.stages(), rules.dc), (name, 1..=last, dc));
        assert_eq!((rules.cycle.to_string(), disease.conjurable), (cycle.into(), conjurable));
        assert_eq!(disease.routes, [route], "{name}");
        let spreads = (1..=last).filter(|&stage| at(name, stage).case().status().spread.is_some());
        assert!(spreads.eq(contagious.into_iter().flatten()), "{name}");
    }
}

#[test]
fn each_carriers_dc_follows_from_its_cr_and_modifier() {
    let expected = [
        ("demon-fever", "night hag", 15),
        ("devil-chills", "pit fiend", 25),
        ("filth-fever", "dire rat", 8),
        ("filth-fever", "otyugh", 10),
        ("mummy-rot", "mummy", 11),
        ("mummy-rot", "mummy lord", 17),
    ];
    for (disease, name, dc) in expected {
        let disease = Library::builtin().find(disease, Some(RulesetId::Tracks)).unwrap();
        let carrier = disease.carriers.iter().find(|carrier| carrier.name == name).unwrap();
        let unstated = Exposure { dc: None, ..Exposure::from_carrier(carrier) };
        let derived = disease.rules.params(&unstated, &mut |sides| sides).dc;
        assert_eq!((carrier.dc, derived), (Some(dc), dc), "{name}");
    }
}

#[test]
fn the_total_penalties_at_each_stage() {
    let rolls = [Attack, AbilityDcs, Ac, Will, Skills, AbilityChecks, Damage];
    let rows: [(&str, &[[i32; 7]]); 6] = [
        ("blinding-sickness", &[[1, 0, 0, 0, 0, 0, 0], [2, 0, 0, 0, 0, 0, 0]]),
        ("cackle-fever", &[[0, 0, 2, 0, 0, 0, 0]]),
        ("devil-chills", &[[2, 2, 0, 0, 0, 0, 0], [2, 2, 0, 2, 2, 2, 0]]),
        (
            "filth-fever",
            &[
                [1, 1, 0, 0, 0, 0, 0],
                [1, 1, 1, 1, 1, 1, 0],
                [2, 2, 1, 1, 1, 1, 0],
                [2, 2, 2, 2, 2, 2, 0],
            ],
        ),
        ("mindfire", &[[0; 7], [0, 0, 1, 1, 0, 0, 0], [0, 0, 2, 2, 0, 0, 0]]),
        ("slimy-doom", &[[0; 7], [0, 0, 0, 0, 0, 0, 4]]),
    ];
    for (disease, totals) in rows {
        for stage in at(disease, 1).case().disease.rules.stages() {
            // The last row given holds for all later stages.
            let expected = totals[usize::from(stage).min(totals.len()) - 1];
            let table = at(disease, stage);
            assert_eq!(rolls.map(|roll| -table.modifier_to(roll)), expected, "{disease} {stage}");
        }
    }
}

#[test]
fn skill_penalties_and_conditions() {
    let skills = [
        ("blinding-sickness", 1, "-1 Search and Spot"),
        ("blinding-sickness", 2, "-2 Search and Spot"),
        ("cackle-fever", 1, "-4 Concentration"),
        ("cackle-fever", 3, "-4 social skills"),
        ("mindfire", 1, "-2 Int skills"),
        ("shakes", 3, "-4 Dex checks and skills"),
    ];
    for (disease, stage, total) in skills {
        let totals = at(disease, stage).pat().totals();
        assert!(totals.iter().any(|effect| effect.to_string() == total), "{disease}: {totals:?}");
    }
    let conditions = [
        ("cackle-fever", 4, condition::STAGGERED),
        ("devil-chills", 2, condition::SHAKEN),
        ("filth-fever", 5, condition::IMMOBILIZED),
        ("filth-fever", 5, condition::PRONE),
    ];
    for (disease, stage, condition) in conditions {
        assert!(at(disease, stage).is(condition) && !at(disease, stage - 1).is(condition));
    }
}
