//! A campaign at one moment, without its log.

mod atlas;
mod groups;
mod names;
mod paged;
mod places;
mod roster;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use atlas::Atlas;
pub use groups::Groups;
pub use paged::Paged;
pub use places::{Households, Pace, Place, Places, Policies, Well};
pub use roster::Roster;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Patient;
use super::redact::Redactions;
use crate::creature::{Creature, CreatureId, DiseaseId, Helper};
use crate::dice::Stream;
use crate::games::GameId;
use crate::library::Disease;
use crate::params::{Arg, Args};
use crate::rules::{Attendant, Catalog, Entry, EntryId, Staff};
use crate::rulesets;
use crate::rulesets::RulesetId;
use crate::time::{Almanac, Instant};
use crate::words::{Text, is_default, spaced};

#[derive(Debug, Clone, PartialEq)]
pub struct State {
    pub settings: Settings,
    pub roster: Roster,
}

/// All of the state that is not a patient.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    pub name: Text,
    pub game: GameId,
    pub now: Instant,
    #[serde(default, skip_serializing_if = "is_default")]
    pub preferred: Option<RulesetId>,
    pub contagion: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub places: Arc<Places>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub encounter: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub almanac: Option<Arc<Almanac>>,
    pub seed: u64,
    /// For the few rolls that belong to no one creature.
    pub dice: Stream,
    pub next_id: u32,
    /// In order of id.
    #[serde(default, skip_serializing_if = "is_default")]
    pub departed: Arc<Vec<Departed>>,
    /// The name of every disease that has come into the campaign, whatever has become of its file.
    #[serde(default, skip_serializing_if = "is_default")]
    disease_names: Arc<BTreeMap<DiseaseId, Text>>,
    /// The first and last lines of each stretch of the log that was entered late, in order.
    #[serde(default, skip_serializing_if = "is_default")]
    late: Arc<Vec<(EntryId, EntryId)>>,
}

impl Settings {
    /// A disease's name, as a sentence has it.
    pub fn disease_name(&self, id: &DiseaseId) -> Text {
        // Only a 0.1 file can speak of a disease whose name is lost.
        self.disease_names.get(id).cloned().unwrap_or_else(|| spaced(id.slug()).into())
    }

    /// Every word that the campaign understands.
    pub fn catalog(&self) -> &'static Catalog {
        rulesets::catalog(self.game)
    }

    /// The words to offer the GM: those of the game, the preferred ruleset and any other that has come up.
    pub fn offered(&self) -> Catalog {
        let has_come_up = |ruleset: RulesetId| {
            self.disease_names.keys().any(|id| id.ruleset() == ruleset.info().word)
        };
        let in_play =
            |ruleset: &RulesetId| self.preferred == Some(*ruleset) || has_come_up(*ruleset);
        rulesets::catalog_with(self.game, RulesetId::in_game(self.game).filter(in_play))
    }

    /// Whether a line was written after the time that it bears.
    pub fn is_late(&self, entry: &Entry) -> bool {
        let stretch = self.late.partition_point(|(_, last)| *last < entry.id);
        self.late.get(stretch).is_some_and(|(first, _)| *first <= entry.id)
    }

    /// Notes which of an action's lines are behind the clock, which stood at `now` as it began.
    pub(super) fn note_late<'a>(
        &mut self,
        mut now: Instant,
        lines: impl Iterator<Item = &'a Entry>,
    ) {
        for line in lines {
            now = now.max(line.at);
            if line.at < now {
                let late = Arc::make_mut(&mut self.late);
                match late.last_mut() {
                    Some((_, last)) if last.0 + 1 == line.id.0 => *last = line.id,
                    _ => late.push((line.id, line.id)),
                }
            }
        }
    }

    /// Keeps the name of a disease that has come into the campaign.
    pub fn learn_name(&mut self, disease: &Disease) {
        let name = disease.name_in_prose();
        if self.disease_names.get(disease.id()) != Some(&name) {
            Arc::make_mut(&mut self.disease_names).insert(disease.id().clone(), name);
        }
    }
}

/// What the log still needs of a creature that has left the roster.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Departed {
    pub id: CreatureId,
    pub name: Text,
    /// Whether the players had met them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) known: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) redactions: Redactions,
}

impl From<&Patient> for Departed {
    fn from(Patient { creature, redactions, .. }: &Patient) -> Self {
        let (name, known) = (creature.name().clone(), creature.sheet.is_known());
        Self { id: creature.id, name, known, redactions: redactions.clone() }
    }
}

impl State {
    pub fn new(name: &str, seed: u64) -> Self {
        let settings = Settings {
            name: crate::words::plain(name).as_ref().into(),
            game: GameId::default(),
            now: Instant::START,
            preferred: None,
            contagion: true,
            places: Arc::default(),
            encounter: false,
            almanac: None,
            seed,
            dice: Stream::new(seed),
            next_id: 1,
            departed: Arc::default(),
            disease_names: Arc::default(),
            late: Arc::default(),
        };
        Self { settings, roster: Roster::default() }
    }

    /// The campaign as it would be if no case that the GM has hidden had ever been.
    pub fn apparent(&self) -> Self {
        let mut apparent = self.clone();
        for (index, patient) in self.roster.iter().enumerate().filter(|(_, it)| it.deceives()) {
            *apparent.roster.slot_mut(index) = Arc::new(patient.apparent(self.now()).into_owned());
        }
        apparent
    }

    pub fn groups(&self) -> &Groups {
        self.roster.groups()
    }

    pub fn now(&self) -> Instant {
        self.settings.now
    }

    pub fn index_of(&self, id: CreatureId) -> Option<usize> {
        self.roster.position_of(&id, |patient| patient.creature.id)
    }

    pub fn patient(&self, id: CreatureId) -> Option<&Patient> {
        self.index_of(id).map(|index| &*self.roster[index])
    }

    pub fn creatures(&self) -> impl Iterator<Item = &Creature> + Clone {
        self.roster.iter().map(|patient| &patient.creature)
    }

    pub fn departed(&self, id: CreatureId) -> Option<&Departed> {
        let departed = &self.settings.departed;
        departed.binary_search_by_key(&id, |gone| gone.id).ok().map(|place| &departed[place])
    }

    pub fn name_of(&self, id: CreatureId) -> &str {
        let here = self.patient(id).map(|patient| patient.creature.name());
        here.or_else(|| Some(&self.departed(id)?.name)).map_or("someone", |name| name)
    }

    pub fn helper_name(&self, helper: Helper) -> Text {
        match helper {
            Helper::Member(id) => self.name_of(id).into(),
            Helper::Bonus(bonus) => crate::text!("a healer at {bonus:+}"),
        }
    }

    /// Who carries out an order and what was chosen for it, with `lead` before the name:
    /// " by Osric, with herbs".
    pub fn particulars(&self, lead: &str, args: &Args) -> String {
        let doer = args.doer().map(|doer| format!("{lead}{}", self.helper_name(doer)));
        let chosen = args.iter().filter_map(|(_, arg)| match arg {
            Arg::Word(word) => Some(format!(", with {}", spaced(word))),
            _ => None,
        });
        doer.into_iter().chain(chosen).collect()
    }

    /// The helper's figures, unless they are in no state to help.
    pub fn attendant(&self, helper: Helper) -> Option<Attendant> {
        match helper {
            Helper::Bonus(bonus) => Some(Attendant::bare(self.settings.game.rulebook(), bonus)),
            Helper::Member(id) => Some(&self.patient(id)?.creature)
                .filter(|member| member.can_act())
                .map(Attendant::of),
        }
    }

    pub fn staff(&self, patient: &Creature) -> Staff {
        let others = patient.orders.members().filter_map(|id| self.attendant(Helper::Member(id)));
        Staff {
            carer: patient.orders.carer.and_then(|carer| self.attendant(carer)),
            others: others.collect(),
        }
    }

    /// Those whom `carer` is under orders to tend.
    pub fn tended_by(&self, carer: CreatureId) -> impl Iterator<Item = &Creature> {
        self.creatures().filter(move |patient| patient.orders.carer == Some(Helper::Member(carer)))
    }
}
