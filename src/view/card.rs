//! Reference cards. A disease's is made from the very data that the engine runs.

use std::sync::Arc;

use itertools::Itertools;

use super::{Ink, Phrase, Row};
use crate::campaign::State;
use crate::games::GameId;
use crate::library::{Disease, DiseaseFile, Library, Licence, Reference, Topic};
use crate::words::{capitalised, spaced};

#[derive(Debug, Clone)]
pub struct Card {
    pub title: String,
    /// The ruleset, or what sort of card it is.
    pub kind: String,
    /// What a search matches loosely: the title and any nicknames.
    pub names: String,
    /// What a search matches word for word: everything else, in lower case.
    pub text: String,
    pub rows: Vec<Row>,
    /// The games in which it holds.
    pub games: &'static [GameId],
    pub entry: Option<DiseaseFile>,
}

impl Card {
    /// Every card: the diseases, then the rulesets, spells and conditions.
    pub fn all(library: &Library) -> Vec<Self> {
        library
            .entries()
            .iter()
            .map(Self::of_disease)
            .chain(Reference::all().iter().map(Self::of_reference))
            .collect()
    }

    /// The diseases that the library has lost, but that running cases still hold.
    pub fn of_lost_diseases(state: &State, library: &Library) -> Vec<Self> {
        let held =
            state.roster.iter().flat_map(|patient| patient.cases()).map(|case| &case.disease);
        let lost = held
            .unique_by(|it| it.id())
            .filter(|it| !library.diseases().any(|known| known.id() == it.id()));
        let card = |disease: &Arc<Disease>| {
            let entry = DiseaseFile {
                disease: disease.clone(),
                text: "".into(),
                file: None,
                licence: None,
            };
            let mut card = Self::of_disease(&entry);
            let why = "Its file is gone, so this is the copy that a running case keeps.";
            card.rows.push(Row::new("Homebrew", Phrase::new(Ink::Faint, why)));
            card
        };
        lost.map(card).collect()
    }

    pub fn of_disease(entry: &DiseaseFile) -> Self {
        let disease = &entry.disease;
        let names = [&disease.name].into_iter().chain(&disease.nicknames).join(", ");
        let mut rows = disease_rows(disease);
        rows.extend(
            entry.file.iter().map(|file| Row::new("Homebrew", Phrase::new(Ink::Faint, file))),
        );
        if entry.licence == Some(Licence::OglSecondEdition) {
            rows.push(Row::new("Source", Phrase::new(Ink::Faint, "Legacy content, under the OGL")));
        }
        Self {
            entry: Some(entry.clone()),
            games: disease.rules.ruleset().games(),
            ..Self::new(&disease.name, disease.rules.ruleset().title().into(), names, rows)
        }
    }

    fn of_reference(reference: &'static Reference) -> Self {
        let (title, kind) = match reference.topic {
            Topic::Ruleset(ruleset) => (format!("The {} rules", ruleset.title()), "Ruleset"),
            Topic::Spell(spell) => (capitalised(spaced(spell)), "Spell"),
            Topic::Condition(condition) => (capitalised(condition), "Condition"),
        };
        let rows = reference.rows.iter().map(|(label, text)| Row::new(label, Phrase::plain(text)));
        Self {
            games: &reference.games,
            ..Self::new(&title, kind.into(), title.clone(), rows.collect())
        }
    }

    fn new(title: &str, kind: String, names: String, rows: Vec<Row>) -> Self {
        let text = format!("{names} {kind} {}", rows.iter().map(|row| &row.body).format(" "))
            .to_lowercase();
        Self {
            title: crate::words::plain(title).into_owned(),
            kind,
            names,
            text,
            rows,
            games: &[],
            entry: None,
        }
    }

    pub fn disease(&self) -> Option<&Arc<Disease>> {
        self.entry.as_ref().map(|entry| &entry.disease)
    }
}

fn disease_rows(disease: &Disease) -> Vec<Row> {
    let list = |label, items: &mut dyn Iterator<Item = String>| {
        Row::unless_empty(label, Phrase::plain(items.join(", ")))
    };
    let rating = disease.rules.ruleset().info().rating_word();
    let carriers = &mut disease.carriers.iter().map(|carrier| {
        let figures = [
            carrier.cr.map(|cr| format!("{rating} {cr}")),
            carrier.dc.map(|dc| format!("DC {dc}")),
        ];
        let names = carrier.names().join(" or ");
        match figures.into_iter().flatten().join(", ") {
            none if none.is_empty() => names,
            figures => format!("{names} ({figures})"),
        }
    });
    let nature = disease.supernatural.then(|| "supernatural".into());
    let facts = [
        Some(Row::from(Phrase::plain(&disease.about))).filter(|row| !row.body.is_empty()),
        Row::unless_empty("Looks", Phrase::new(Ink::Speech, &disease.seen)),
        list("Also called", &mut disease.nicknames.iter().map(ToString::to_string)),
        list("Route", &mut disease.routes.iter().map(ToString::to_string).chain(nature)),
        list("Carriers", carriers),
        list("Takes only", &mut disease.only.iter().map(ToString::to_string)),
        list("Spares", &mut disease.spares.iter().map(ToString::to_string)),
    ];
    let rules = disease.rules.card().into_iter().map(|row| {
        Row::new(
            &row.label,
            Phrase::new(if row.spoken { Ink::Speech } else { Ink::Plain }, row.text),
        )
    });
    let rulings =
        Row::unless_empty("House rules", Phrase::plain(disease.house_rulings.iter().join(" ")));
    let note = Row::unless_empty("Left to you", Phrase::plain(&disease.note));
    facts.into_iter().flatten().chain(rules).chain(note).chain(rulings).collect()
}
