//! What a block says of cold and of disease.

use itertools::Itertools;

use super::text::{Block, is_whole};
use crate::creature::Immune;

/// What else stands in a list of resistances.
const LISTED: [&str; 9] =
    ["acid", "cold", "electricity", "fire", "sonic", "negative", "positive", "energy", "and"];

/// The points resisted or "immune", and empty text for a resistance with no figure.
pub fn cold(block: &Block) -> Option<&str> {
    let resisted = block.prose.split(['\n', ';', '.']).find_map(resistance);
    let immune =
        immunities(block).any(|item| item == ["cold"]) || block.prose.contains("cold immunity");
    if immune { Some("immune") } else { resisted }
}

/// From `resist acid 5, cold 15`, `resistance to cold and fire 15` or `cold resistance 15`.
fn resistance(clause: &str) -> Option<&str> {
    let words = clause.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let words = words.collect_vec();
    let is_label = |word: &str| ["resist", "resistance", "resistances"].contains(&word);
    let is_listed = |word: &&&str| LISTED.contains(word) || **word == "to" || is_whole(word);
    words.iter().positions(|word| *word == "cold").find_map(|place| {
        let (before, after) = (&words[..place], &words[place + 1..]);
        let list = before.iter().rev().take_while(is_listed);
        let in_list = before.iter().rev().nth(list.clone().count()).is_some_and(|w| is_label(w));
        match after {
            ["iron", ..] => None,
            [label, points, ..] if is_label(label) && is_whole(points) => Some(*points),
            _ if in_list => {
                // "Resistance 10 to cold" gives its figure first.
                let opening = list.last().filter(|word| is_whole(word));
                let own = after.iter().take_while(is_listed).find(|word| is_whole(word));
                Some(opening.or(own).copied().unwrap_or_default())
            }
            _ => None,
        }
    })
}

pub fn disease(block: &Block) -> Option<Immune> {
    let mut listed = immunities(block).filter_map(|item| match item[..] {
        ["disease"] => Some(Immune::All),
        ["disease", "except", ..] | ["mundane" | "natural" | "nonmagical", "disease"] => {
            Some(Immune::Mundane)
        }
        _ => None,
    });
    listed.next().or(block.prose.contains("divine health").then_some(Immune::All))
}

/// The words of each item in a list of immunities. An item is taken whole, since a monster's own
/// disease or cone of cold is often named in the same list.
fn immunities(block: &Block) -> impl Iterator<Item = Vec<&str>> {
    let lists = block.prose.split(['\n', ';', '.']).filter_map(|clause| clause.split_once("immun"));
    let items = lists.flat_map(|(_, list)| {
        let items = list.split(',').flat_map(|item| item.split(" and "));
        items.take_while(|item| {
            !["resistance to", "vulnerab", "weakness"].iter().any(|other| item.contains(other))
        })
    });
    let filler = |word: &&str| ["", "e", "ity", "ities", "immunity", "to", "all"].contains(word);
    items.map(move |item| {
        let words = item.split(|c: char| !c.is_alphanumeric()).filter(|word| !filler(word));
        words.map(|word| word.trim_end_matches('s')).collect()
    })
}
