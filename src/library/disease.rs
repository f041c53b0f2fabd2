//! A disease as its file states it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::creature::{Ability, Cause, Creature, DiseaseId, Immune};
use crate::rules::{Carrier, Fault, Faults, Route, Transmission};
use crate::rulesets::Rules;
use crate::words::{Text, is_default, slug};
use crate::{limits, rulesets, text};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Disease {
    /// Follows from the ruleset and the name; see [`Disease::validated`].
    #[serde(skip)]
    id: DiseaseId,
    #[serde(skip)]
    cause: Cause,
    pub name: Text,
    #[serde(default, skip_serializing_if = "is_default")]
    pub nicknames: Vec<Text>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub about: Text,
    /// What an onlooker sees of someone who shows it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seen: Text,
    #[serde(default, skip_serializing_if = "is_default")]
    pub routes: Vec<Route>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub carriers: Vec<Carrier>,
    /// A supernatural disease gets past a monk's immunity.
    #[serde(default, skip_serializing_if = "is_default")]
    pub supernatural: bool,
    /// The only kinds of creature that catch it, if it is choosy.
    #[serde(default, skip_serializing_if = "is_default")]
    pub only: Vec<Text>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub spares: Vec<Text>,
    /// Whether the Contagion spell can inflict it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub conjurable: bool,
    /// Where the card departs from its source, or fills a gap in it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub house_rulings: Vec<Text>,
    /// What the disease does that is left to the GM.
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: Text,
    pub rules: Rules,
}

impl Disease {
    /// Gives the disease its id, or every reason why it is not fit for the library.
    pub fn validated(self) -> Result<Self, Vec<Fault>> {
        let catalog = rulesets::catalog(self.rules.ruleset().game());
        let faults = Faults::of_file(&self.name, catalog);
        self.checked(faults)
    }

    /// The same for a campaign's own copy, which need only run: no wording locks a GM out.
    pub fn runnable(self) -> Result<Self, Vec<Fault>> {
        self.checked(Faults::default())
    }

    fn checked(mut self, mut faults: Faults) -> Result<Self, Vec<Fault>> {
        let named = !slug(&self.name).is_empty() && self.name.chars().count() <= limits::NAME;
        faults.require(named, "name", format_args!("needs 1 to {} letters", limits::NAME));
        faults.shown("seen", &self.seen);
        for (index, carrier) in self.carriers.iter().enumerate() {
            faults.within(format_args!("carriers[{index}]"), |faults| {
                faults.dc("dc", carrier.dc.unwrap_or(1));
                faults.range("cr", carrier.cr.unwrap_or(0), -1..=999);
                faults.range("modifier", carrier.modifier.unwrap_or(0), -99..=99);
            });
        }
        faults.within("rules", |faults| self.rules.validate(faults));
        self.rules
            .learn_routes(Transmission { routes: &self.routes, supernatural: self.supernatural });
        self.id = DiseaseId(text!("{}/{}", self.rules.ruleset(), slug(&self.name)));
        self.cause = Some(self.id.clone());
        faults.verdict().map(|()| self)
    }

    pub fn id(&self) -> &DiseaseId {
        &self.id
    }

    /// The name within a sentence: "filth fever". One that holds a proper name keeps its capital.
    pub fn name_in_prose(&self) -> Text {
        let owned = self.name.contains(['\'', '’']);
        let proper = owned || self.name.chars().skip(1).any(char::is_uppercase);
        if proper { self.name.clone() } else { self.name.to_lowercase().into() }
    }

    /// The id, as harm records it.
    pub fn cause(&self) -> &Cause {
        &self.cause
    }

    /// Whether `slug` spells its name or a nickname.
    pub fn is_called(&self, wanted: &str) -> bool {
        self.id.slug() == wanted || self.nicknames.iter().any(|nickname| slug(nickname) == wanted)
    }

    /// Why the creature's nature keeps it safe, if it does.
    pub fn cannot_take(&self, creature: &Creature) -> Option<&'static str> {
        let sheet = &creature.sheet;
        let among = |kinds: &[Text]| kinds.iter().any(|kind| sheet.is_kind(kind));
        match sheet.immune() {
            _ if sheet.score(Ability::Con).is_none() => {
                Some("has no Con score, and cannot catch it")
            }
            Immune::All if self.rules.is_disease() => Some("is immune to disease"),
            Immune::Mundane if !self.supernatural && self.rules.is_disease() => {
                Some("is immune to mundane disease")
            }
            _ if among(&self.spares) || !(self.only.is_empty() || among(&self.only)) => {
                Some("is not of a kind that catches it")
            }
            _ => None,
        }
    }
}
