//! The calls that read the library, or add to it.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use color_eyre::eyre::{Result, bail};
use itertools::Itertools;

use super::{Place, print, warn};
use crate::library::{Library, LookupError, Search};
use crate::rules::{Disease, System};
use crate::store::{self, homebrew};
use crate::view::card::Card;
use crate::view::json;
use crate::words::{counted, pick, plain, slug};

impl Place {
    /// Finds a disease, opening the campaign only if its preference is needed.
    pub(super) fn disease<'a>(
        &self,
        library: &'a Library,
        typed: &str,
    ) -> Result<&'a Arc<Disease>> {
        let preferred = match (library.find(typed, None), self.existing()?) {
            (Err(LookupError::Ambiguous(_)), Some(path)) => {
                store::read_campaign(&path)?.state.settings.preferred
            }
            _ => None,
        };
        Ok(library.find(typed, preferred)?)
    }

    pub(super) fn card<'a>(
        &self,
        library: &Library,
        cards: &'a [Card],
        typed: &str,
    ) -> Result<&'a Card> {
        let names = [slug(typed), slug(&format!("the {typed} rules"))];
        let reference =
            cards.iter().find(|card| card.volume.is_none() && names.contains(&slug(&card.title)));
        match (self.disease(library, typed), reference) {
            (Ok(disease), _) => {
                Ok(&cards[library.diseases().position(|d| Arc::ptr_eq(d, disease)).unwrap_or(0)])
            }
            (Err(_), Some(card)) => Ok(card),
            (Err(error), None) => Err(error),
        }
    }
}

pub fn list(
    place: &Place,
    query: &str,
    ruleset: Option<System>,
    json: bool,
    out: &mut impl Write,
) -> Result<()> {
    let library = place.library();
    let volumes = library
        .volumes()
        .iter()
        .filter(|volume| ruleset.is_none_or(|only| only == volume.disease.rules.system()));
    let (volumes, cards): (Vec<_>, Vec<_>) =
        volumes.map(|volume| (volume, Card::of_disease(volume))).unzip();
    let found =
        Search::new(query).rank(cards.iter().map(|card| (card.names.as_str(), card.text.as_str())));
    if json {
        return Ok(print::json(
            &found.iter().map(|&place| json::volume(volumes[place])).collect_vec(),
            out,
        )?);
    }
    if found.is_empty() {
        warn(format_args!("no disease matches “{query}”"));
    }
    for place in found {
        writeln!(out, "{:32} {}", volumes[place].disease.id().0, plain(&cards[place].names))?;
    }
    Ok(())
}

pub fn card(place: &Place, typed: &str, out: &mut impl Write) -> Result<()> {
    let library = place.library();
    let cards = Card::all(&library);
    let card = place.card(&library, &cards, typed)?;
    writeln!(out, "{} ({})\n", card.title, card.kind)?;
    Ok(print::rows(&card.rows, 0, out)?)
}

pub fn brew(place: &Place, from: &str, name: Option<&str>, out: &mut impl Write) -> Result<()> {
    let library = place.library();
    let seed = match pick::<System>("ruleset", from) {
        Ok(system) => homebrew::Seed::Template(system),
        Err(_) if slug(from) == "random" => homebrew::Seed::Random,
        Err(_) => homebrew::Seed::Copy(place.disease(&library, from)?.id().clone()),
    };
    Ok(writeln!(out, "{}", homebrew::start(&place.home, &library, &seed, name)?.display())?)
}

pub fn check(place: &Place, files: &[PathBuf], out: &mut impl Write) -> Result<()> {
    let own = homebrew::files(&place.home);
    let mut faulty = 0;
    for (path, faults) in homebrew::check(&place.home, if files.is_empty() { &own } else { files })
    {
        if faults.is_empty() {
            writeln!(out, "{}: ok", plain(&path.to_string_lossy()))?;
        }
        faulty += i64::from(!faults.is_empty());
        faults.iter().for_each(warn);
    }
    if faulty > 0 {
        bail!("{} at fault", counted(faulty, "file"));
    }
    Ok(())
}
