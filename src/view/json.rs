//! The JSON that other programs depend on.

use serde_json::{Map, Value, json};
use strum::VariantArray;

use super::gm::{self, KnownLine};
use super::players::{Scene, SeenLine};
use super::{Figures, log};
use crate::creature::{Ability, OwnKind, Slot};
use crate::forecast::{Fate, Tally};
use crate::games::GameId;
use crate::library::DiseaseFile;
use crate::rulesets;
use crate::time::Instant;

fn creature(game: GameId, name: &str, alive: bool, figures: &Figures, cases: Vec<Value>) -> Value {
    let terms = figures.terms;
    let abilities: Map<_, _> = (terms.abilities.iter())
        .map(|&ability| (ability.to_string().to_lowercase(), json!(figures.ability(ability))))
        .collect();
    let saves: Map<_, _> = terms
        .save_words
        .iter()
        .map(|&(save, word)| (word.into(), json!(figures.saves[save as usize])))
        .collect();
    let mut value = json!({ "name": name,
            "alive": alive,
            "hp": figures.hp,
            "max_hp": figures.max_hp,

            "abilities": abilities,
            "saves": saves,
            "conditions": figures.conditions.iter().map(ToString::to_string).collect::<Vec<_>>(),
            "effects": figures.effects.iter().map(ToString::to_string).collect::<Vec<_>>(),
    "cases": cases,
    });
    if figures.damage.iter().any(Option::is_some) {
        let damage = Ability::VARIANTS.iter().zip(figures.damage);
        let damage = damage.map(|(ability, points)| (ability.to_string().to_lowercase(), points));
        value["ability_damage"] = damage.collect();
    }
    if terms.nonlethal {
        value["nonlethal"] = json!(figures.nonlethal);
    }
    // Every pool of the game has its key, whether or not this sheet has the pool.
    for field in rulesets::catalog(game).fields() {
        if let Slot::Own(OwnKind::Pool(_)) = field.slot {
            let pool = figures.pools.iter().find(|(of, ..)| of == field);
            value[format!("max_{field}")] = json!(pool.map(|(.., most)| most));
        }
    }
    value
}

pub fn status(scene: &gm::Scene) -> Value {
    let creatures = scene.creatures.iter().map(|known| {
        let cases = known.cases.iter().filter(|case| case.running).map(|case| {
            let mut value = json!({ "disease": case.disease,
                "stage": case.stage,
                            "dc": case.info.params.dc,

                            "source": case.info.source,
                            "knowledge": case.info.knowledge.to_string(),
            });
            for variety in rulesets::varieties() {
                value[variety.word.0] = json!(case.info.params.variety);
            }
            value
        });
        let mut value =
            creature(scene.game, &known.name, known.alive, &known.figures, cases.collect());
        value["group"] = json!(known.group);
        let casts = known.casts.iter().map(|(spell, left, daily)| {
            (spell.id.word().to_string(), json!({ "left": left, "daily": daily }))
        });
        value["casts"] = Value::Object(casts.collect());
        value
    });
    json!({
        "campaign": scene.campaign,
        "date": scene.date,
        "elapsed_seconds": scene.elapsed.seconds(),
        "encounter": scene.encounter,
        "creatures": creatures.collect::<Vec<_>>(),
    })
}

pub fn players_status(scene: &Scene) -> Value {
    let creatures = scene.creatures.iter().map(|seen| {
        let cases = seen.cases.iter().map(|case| {
            let mut value = json!({ "stage": case.stage, "symptoms": case.symptoms });
            if let Some((id, _)) = &case.disease {
                value["disease"] = json!(id);
            }
            value
        });
        creature(scene.game, &seen.name, seen.alive, &seen.figures, cases.collect())
    });
    json!({
        "campaign": scene.campaign,
        "date": scene.date,
        "elapsed_seconds": scene.elapsed.seconds(),
        "creatures": creatures.collect::<Vec<_>>(),
    })
}

/// A struct, not a [`Value`], since a log may have a hundred thousand of them.
#[derive(Debug, serde::Serialize)]
pub struct LogLine<'a> {
    elapsed_seconds: i64,
    time: String,
    creature: Option<String>,
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    secret: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    disease: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    check: Option<CheckLine>,
}

#[derive(Debug, serde::Serialize)]
struct CheckLine {
    roll: String,
    die: i32,
    bonus: i32,
    dc: i32,
    passed: bool,
}

impl<'a> LogLine<'a> {
    fn new(at: Instant, line: log::Line) -> Self {
        Self {
            elapsed_seconds: (at - Instant::START).seconds(),
            time: line.when,
            creature: Some(line.who).filter(|who| !who.is_empty()),
            text: line.what.to_string(),
            secret: None,
            disease: None,
            check: None,
        }
    }

    pub fn known(KnownLine { at, line, disease, check }: KnownLine<'a>) -> Self {
        let check = check.map(|check| CheckLine {
            roll: check.kind.key(),
            die: check.die,
            bonus: check.bonus,
            dc: check.dc,
            passed: check.passed(),
        });
        let (secret, disease) = (Some(line.secret), disease.map(|id| id.0.as_str()));
        Self { secret, disease, check, ..Self::new(at, line) }
    }

    pub fn seen(seen: SeenLine) -> Self {
        Self::new(seen.at, seen.line)
    }
}

pub fn entry(entry: &DiseaseFile) -> Value {
    let disease = &entry.disease;
    json!({
        "id": disease.id(),
        "name": disease.name,
        "ruleset": disease.rules.ruleset().to_string(),
        "games": disease.rules.ruleset().games().iter().map(|game| game.word()).collect::<Vec<_>>(),
    "nicknames": disease.nicknames,
        "homebrew": entry.file.is_some(),
    })
}

pub fn forecast(tally: &Tally, stages: u8) -> Value {
    json!({
        "runs": tally.runs,
        "days": tally.days,
        "margin": tally.margin(),
        "infected": tally.infected(),
        "recovered": tally.of(Fate::Recovered),
        "dead": tally.of(Fate::Dead),
        "transformed": tally.of(Fate::Transformed),
        "ongoing": tally.of(Fate::Ongoing),
        "lasting_harm": tally.lasting_harm(),
        "reached": (1..=stages).map(|stage| tally.reached(stage)).collect::<Vec<_>>(),
        "mean_days": tally.mean_days().map(|days| (days * 1e4).round() / 1e4),
    })
}
