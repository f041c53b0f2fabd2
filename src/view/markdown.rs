//! Recaps, bulletins and cards as Markdown.

use std::fmt::{self, Display, Write};

use itertools::Itertools;

use super::card::Card;
use super::gm::{self, Depth};
use super::players::{self, Bulletin, Hearsay, Scene};
use super::town::{self, Town};
use super::{Ink, Phrase, Row, clock, log};
use crate::campaign::Snapshot;
use crate::words::plain;

/// Text that no Markdown reader will take for markup, in the middle of a line or at its start.
fn literal(text: impl Display) -> String {
    let text = text.to_string();
    let text = plain(text.trim());
    let counts_off = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let marker = text.len() - counts_off.len();
    let mut escaped = String::with_capacity(text.len());
    for (place, c) in text.char_indices() {
        let starts_a_list =
            place == marker && if marker == 0 { "-+=".contains(c) } else { ".)".contains(c) };
        if starts_a_list || "\\`*_[]<>#|~&$".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

struct Recap<'a> {
    campaign: &'a str,
    date: String,
    /// Each creature's line, and its illnesses.
    creatures: Vec<Vec<Row>>,
    /// Each line with its date and its time of day.
    lines: Vec<(String, String, log::Line)>,
}

impl Display for Recap<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "# {}\n\n## How things stand, {}\n",
            literal(self.campaign),
            literal(&self.date)
        )?;
        for row in self.creatures.iter().flatten() {
            writeln!(f, "{}- {}", if row.label.is_some() { "  " } else { "" }, literal(&row.body))?;
        }
        for (date, lines) in &self.lines.iter().chunk_by(|(date, ..)| date) {
            writeln!(f, "\n## {}\n", literal(date))?;
            for (_, time, line) in lines {
                write!(f, "- {time} ")?;
                if !line.who.is_empty() {
                    write!(f, "**{}** ", literal(&line.who))?;
                }
                writeln!(
                    f,
                    "{}{}",
                    literal(&line.what),
                    if line.secret { " *(secret)*" } else { "" }
                )?;
            }
        }
        Ok(())
    }
}

/// The story from `since`, a day of the campaign, without the dice. A crowd is summed up by the week.
pub fn recap(snapshot: &Snapshot, since: i64, for_players: bool) -> String {
    let (state, settings) = (&snapshot.state, &snapshot.state.settings);
    let dated = |at: crate::time::Instant, line| {
        (clock::date(settings, at), at.time_of_day().to_string(), line)
    };
    let crowds = if for_players { players::crowds(state) } else { Town::crowds(state, |_| true) };
    let (left_out, whole) = (town::summed_up(&crowds), 0..snapshot.log.len());
    let hearsay = Hearsay::of(snapshot);
    let crowds = crowds.iter().map(|town| {
        let bulletin = Bulletin::of(state, town, &hearsay);
        let secrets = if for_players { Vec::new() } else { secrets(town) };
        bulletin.rows([bulletin.standing(), secrets, hearsay.weeks(state, town, since)].concat())
    });
    if for_players {
        let scene = Scene::apart_from_crowds(state);
        let lines = players::lines_without(snapshot, whole, &left_out)
            .filter(|seen| seen.at.day() >= since);
        let lines = lines.map(|seen| dated(seen.at, seen.line)).collect();
        let creatures = scene.creatures.iter().map(players::Seen::rows).chain(crowds).collect();
        return Recap { campaign: &scene.campaign, date: scene.date.clone(), creatures, lines }
            .to_string();
    }
    let scene = gm::Scene::of(state);
    let lines = town::lines_without(&snapshot.log, whole, &left_out)
        .flat_map(|line| gm::lines_among(snapshot, line..line + 1, Depth::Story));
    let lines =
        lines.filter(|known| known.at.day() >= since).map(|known| dated(known.at, known.line));
    let named =
        scene.creatures.iter().zip(state.creatures()).filter(|(_, it)| !left_out.contains(&it.id));
    let creatures = named.map(|(known, _)| known.rows()).chain(crowds).collect();
    Recap { campaign: &scene.campaign, date: scene.date.clone(), creatures, lines: lines.collect() }
        .to_string()
}

/// What is really abroad in a town.
fn secrets(town: &Town) -> Vec<Phrase> {
    let diseases = town::pane::diseases(town.people.iter().copied());
    diseases
        .into_iter()
        .map(|it| Phrase::plain("For the GM alone: ").then(it).and(Ink::Plain, "."))
        .collect()
}

/// The week's news of each outbreak. The GM's also has the places that the players do not know,
/// and what is really abroad in each.
pub fn bulletin(snapshot: &Snapshot, for_players: bool) -> String {
    let (state, hearsay) = (&snapshot.state, Hearsay::of(snapshot));
    let section = |town: &Town| {
        let bulletin = Bulletin::of(state, town, &hearsay);
        let secrets = if for_players { Vec::new() } else { secrets(town) };
        (bulletin.has_news() || !secrets.is_empty()).then(|| {
            let lines = bulletin
                .lines()
                .into_iter()
                .map(literal)
                .chain(secrets.iter().map(|it| format!("*{}*", literal(it))));
            format!("## {}\n\n{}\n", literal(town.name), lines.format("\n\n"))
        })
    };
    let towns = Town::all(state, |sheet| !for_players || sheet.is_known());
    let news = towns.iter().filter_map(section).join("\n");
    let news = if news.is_empty() { "There is no news of sickness.\n" } else { &news };
    format!("# Bulletin, {}\n\n{news}", literal(clock::date(&state.settings, state.now())))
}

pub fn cards<'a>(cards: impl IntoIterator<Item = &'a Card>) -> String {
    let card = |card: &Card| {
        let mut text = format!("## {} ({})\n", literal(&card.title), card.kind);
        for row in &card.rows {
            let label = row.label.iter().filter(|label| !label.trim().is_empty());
            let label = label.map(|label| format!("**{}.** ", literal(label))).join("");
            // Writing to a string cannot fail.
            _ = write!(text, "\n{label}{}\n", literal(&row.body));
        }
        text
    };
    cards.into_iter().map(card).join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_in_a_name_stays_text() {
        assert_eq!(literal("*x* <b>[a](b)"), r"\*x\* \<b\>\[a\](b)");
        assert_eq!(literal("1. Tom"), r"1\. Tom");
        assert_eq!(literal("- Tom, 2. floor"), r"\- Tom, 2. floor");
    }
}
