//! The calls that read the library, or add to it.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use color_eyre::eyre::{Result, bail};
use itertools::Itertools;
use strum::VariantArray;

use super::{Place, print, warn};
use crate::campaign::State;
use crate::library;
use crate::library::{Disease, Library, LookupError, Search};
use crate::rulesets::RulesetId;
use crate::store::{self, homebrew};
use crate::tui::Config;
use crate::view::card::Card;
use crate::view::json;
use crate::words::{Unknown, counted, nearest, pick, plain, slug};

impl Place {
    /// Finds a disease, opening the campaign only if its preference is needed.
    pub(super) fn disease<'a>(
        &self,
        library: &'a Library,
        typed: &str,
    ) -> Result<&'a Arc<Disease>> {
        let anywhere = library::find_among(library.diseases(), "disease", typed, None);
        let state = match (anywhere, self.existing()?) {
            (Err(LookupError::Ambiguous(_)), Some(_)) => self.state()?,
            _ => None,
        };
        let Some(State { settings, .. }) = state else { return Ok(library.find(typed, None)?) };
        match library.find_in(settings.game, typed, settings.preferred) {
            Err(LookupError::OtherGame(..)) => Ok(library.find(typed, None)?),
            found => Ok(found?),
        }
    }

    /// The current campaign, if there is one. It is read once, however many lookups want it.
    fn state(&self) -> Result<Option<&State>> {
        if self.state.get().is_none()
            && let Some(path) = self.existing()?.filter(|path| path.exists())
        {
            _ = self.state.set(store::read_campaign(&path)?.state);
        }
        Ok(self.state.get())
    }

    /// A disease's card, or else a spell's, a condition's or a ruleset's.
    pub(super) fn card(&self, library: &Library, typed: &str) -> Result<Card> {
        if let Some(card) = self.lost_card(library, typed) {
            return Ok(card);
        }
        let miss = match self.disease(library, typed) {
            Ok(disease) => return Ok(Card::of_disease(library.entry(disease.id())?)),
            Err(miss) => miss,
        };
        let names = [slug(typed), slug(&format!("the {typed} rules"))];
        let cards = Card::all(library);
        let is_it = |card: &&Card| card.entry.is_none() && names.contains(&slug(&card.title));
        let mut namesakes = cards.iter().filter(is_it).collect_vec();
        if namesakes.len() > 1 {
            let game = self.state()?.map(|state| state.settings.game).unwrap_or_default();
            namesakes.sort_by_key(|card| !card.games.contains(&game));
        }
        match (namesakes.first(), miss.downcast_ref()) {
            (Some(card), _) => Ok(Card::clone(card)),
            (None, Some(LookupError::Unknown(_))) if !typed.contains('/') => {
                Err(Unknown::among("card", typed, cards.iter().map(|card| &card.title)).into())
            }
            (None, _) => Err(miss),
        }
    }

    /// The card of a deleted disease, from a case of it in the current campaign, if that opens.
    fn lost_card(&self, library: &Library, typed: &str) -> Option<Card> {
        let state = self.state().ok()??;
        let cards = Card::of_lost_diseases(state, library);
        let diseases = cards.iter().filter_map(Card::disease);
        let found =
            library::find_among(diseases, "disease", typed, state.settings.preferred).ok()?;
        cards.iter().find(|card| card.disease() == Some(found)).cloned()
    }
}

pub fn list(
    place: &Place,
    query: &str,
    ruleset: Option<RulesetId>,
    json: bool,
    out: &mut impl Write,
) -> Result<()> {
    let library = place.library();
    let entries = library
        .entries()
        .iter()
        .filter(|entry| ruleset.is_none_or(|only| only == entry.disease.rules.ruleset()));
    let (entries, cards): (Vec<_>, Vec<_>) =
        entries.map(|entry| (entry, Card::of_disease(entry))).unzip();
    let found =
        Search::new(query).rank(cards.iter().map(|card| (card.names.as_str(), card.text.as_str())));
    if json {
        return Ok(print::json(
            &found.iter().map(|&place| json::entry(entries[place])).collect_vec(),
            out,
        )?);
    }
    if found.is_empty() {
        warn(format_args!("no disease matches “{query}”"));
    }
    for place in found {
        writeln!(out, "{:32} {}", entries[place].disease.id().0, plain(&cards[place].names))?;
    }
    Ok(())
}

pub fn card(place: &Place, typed: &str, out: &mut impl Write) -> Result<()> {
    let card = place.card(&place.library(), typed)?;
    writeln!(out, "{} ({})\n", card.title, card.kind)?;
    Ok(print::rows(&card.rows, 0, out)?)
}

pub fn brew(place: &Place, from: &str, name: Option<&str>, out: &mut impl Write) -> Result<()> {
    let library = place.library();
    let seed = match pick::<RulesetId>("ruleset", from) {
        Ok(ruleset) => homebrew::Seed::Template(ruleset),
        Err(_) if slug(from) == "random" => homebrew::Seed::Random,
        Err(unknown) if is_slip(from, &library) => return Err(unknown.into()),
        Err(_) => homebrew::Seed::Copy(place.disease(&library, from)?.id().clone()),
    };
    Ok(writeln!(out, "{}", homebrew::start(&place.home, &library, &seed, name)?.display())?)
}

/// Whether `typed` is no disease, and looks meant for a ruleset.
fn is_slip(typed: &str, library: &Library) -> bool {
    let rulesets = RulesetId::VARIANTS.iter().map(ToString::to_string).collect_vec();
    let unknown = matches!(library.find(typed, None), Err(LookupError::Unknown(_)));
    unknown && !typed.contains('/') && nearest(typed, &rulesets).is_some()
}

pub fn check(place: &Place, files: &[PathBuf], out: &mut impl Write) -> Result<()> {
    let own = homebrew::files(&place.home);
    if files.is_empty() && own.is_empty() {
        warn("you have no files of your own yet; `plaguebook brew staged` starts one");
    }
    let mut faulty = 0;
    let files = if files.is_empty() { &own } else { files };
    for (path, faults) in homebrew::check(&place.home, files, |path| Config::load(path).err()) {
        if faults.is_empty() {
            writeln!(out, "{}: ok", plain(&path.to_string_lossy()))?;
        }
        faulty += i64::from(!faults.is_empty());
        faults.iter().for_each(warn);
        for (line, duration) in homebrew::lookalikes(&path) {
            warn(format_args!("{}: line {line}: {duration}", path.display()));
        }
    }
    if faulty > 0 {
        bail!("{} at fault", counted(faulty, "file"));
    }
    Ok(())
}
