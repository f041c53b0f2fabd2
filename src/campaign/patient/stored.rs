//! A patient as a file holds them: apart from their game, and from the definitions of their cases.

use std::collections::BTreeMap;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Case, Casts, OwnTimers, Patient, Record};
use crate::campaign::redact::Redactions;
use crate::creature::{
    ActiveEffect, Corpse, Creature, CreatureId, DiseaseId, FieldError, Harm, Immunity, Orders,
    Sheet,
};
use crate::dice::Stream;
use crate::games::GameId;
use crate::library::Disease;
use crate::rules::{CaseInfo, Coating};
use crate::rulesets::{self, StoredState};
use crate::time::Instant;
use crate::words::{Text, Unknown, is_default};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StoredPatient {
    pub id: CreatureId,
    /// Each field that is set, as the GM would type it.
    sheet: BTreeMap<Text, Text>,
    #[serde(default, skip_serializing_if = "is_default")]
    harm: Harm,
    #[serde(default, skip_serializing_if = "is_default")]
    spared_hp: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    effects: Vec<ActiveEffect>,
    #[serde(default, skip_serializing_if = "is_default")]
    orders: Orders,
    #[serde(default, skip_serializing_if = "is_default")]
    immunities: Vec<(DiseaseId, Immunity)>,
    #[serde(default, skip_serializing_if = "is_default")]
    corpse: Option<Box<Corpse>>,
    #[serde(default, skip_serializing_if = "is_default")]
    cases: Vec<StoredCase>,
    #[serde(default, skip_serializing_if = "is_default")]
    coating: Option<Box<Coating>>,
    #[serde(default, skip_serializing_if = "is_default")]
    records: Vec<Record>,
    #[serde(default, skip_serializing_if = "is_default")]
    timers: OwnTimers,
    #[serde(default, skip_serializing_if = "is_default")]
    casts: Casts,
    #[serde(default, skip_serializing_if = "is_default")]
    redactions: Redactions,
    #[serde(default, skip_serializing_if = "is_default")]
    apparent: Option<Box<StoredPatient>>,
    seed: u64,
    dice: Stream,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct StoredCase {
    /// Its place among the file's definitions.
    disease: usize,
    info: CaseInfo,
    state: StoredState,
    #[serde(default, skip_serializing_if = "is_default")]
    held: Option<Instant>,
    #[serde(default, skip_serializing_if = "is_default")]
    fatal: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    spreads: Option<Instant>,
    #[serde(default, skip_serializing_if = "is_default")]
    mingles: Option<Instant>,
    dice: Stream,
}

/// What is wrong with a stored patient, which anyone may have edited.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum StoredFault {
    #[error(transparent)]
    Field(#[from] FieldError),
    #[error(transparent)]
    Unknown(#[from] Unknown),
    #[error("a creature needs a name")]
    Nameless,
    #[error("a case does not match any disease in the file")]
    NoDisease,
}

impl Patient {
    /// `place_of` numbers each definition.
    pub fn stored(
        &self,
        game: GameId,
        place_of: &mut impl FnMut(&Arc<Disease>) -> usize,
    ) -> StoredPatient {
        let creature = self.creature.clone();
        let fields = rulesets::catalog(game).fields().iter();
        let sheet = fields
            .filter_map(|&field| Some((Text::new_static(field.word), creature.sheet.read(field)?)));
        let cases = self.cases.iter().map(|case| StoredCase {
            disease: place_of(&case.disease),
            info: case.info.clone(),
            state: case.illness.stored(),
            held: case.held,
            fatal: case.fatal,
            spreads: case.spreads,
            mingles: case.mingles,
            dice: case.dice.clone(),
        });
        StoredPatient {
            id: creature.id,
            sheet: sheet.collect(),
            harm: creature.harm,
            spared_hp: creature.spared_hp,
            effects: creature.active_effects,
            orders: creature.orders,
            immunities: creature.immunities,
            corpse: creature.corpse,
            cases: cases.collect(),
            coating: self.coating.clone(),
            records: self.records.clone(),
            timers: self.timers,
            casts: self.casts.clone(),
            redactions: self.redactions.clone(),
            apparent: self.apparent.as_ref().map(|it| Box::new(it.stored(game, place_of))),
            seed: self.seed,
            dice: self.dice.clone(),
        }
    }
}

impl StoredPatient {
    /// Holds the sheet to the same limits as a typed one, and joins each case to its definition.
    pub fn restore(self, game: GameId, diseases: &[Arc<Disease>]) -> Result<Patient, StoredFault> {
        let mut sheet = Sheet::default();
        for (word, value) in &self.sheet {
            sheet.set(rulesets::catalog(game).field(word)?, value)?;
        }
        if sheet.name.is_empty() {
            return Err(StoredFault::Nameless);
        }
        let case = |case: StoredCase| {
            let StoredCase { disease, info, state, held, fatal, spreads, mingles, dice } = case;
            let disease = diseases.get(disease)?.clone();
            let illness = disease.rules.resume(state)?;
            Some(Case { disease, info, illness, held, fatal, spreads, mingles, dice, ending: None })
        };
        let cases = self.cases.into_iter().map(case).collect::<Option<_>>();
        let apparent = self.apparent.map(|it| it.restore(game, diseases)).transpose()?;
        Ok(Patient {
            creature: Creature {
                id: self.id,
                game: game.rulebook(),
                sheet: Arc::new(sheet),
                harm: self.harm,
                spared_hp: self.spared_hp,
                active_effects: self.effects,
                orders: self.orders,
                immunities: self.immunities,
                corpse: self.corpse,
            },
            cases: cases.ok_or(StoredFault::NoDisease)?,
            coating: self.coating,
            records: self.records,
            timers: self.timers,
            casts: self.casts,
            redactions: self.redactions,
            apparent: apparent.map(Box::new),
            seed: self.seed,
            dice: self.dice,
        })
    }
}
