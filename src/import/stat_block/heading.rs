//! A block's name and type, told from the flavour text around them.

use itertools::Itertools;

use crate::limits;

const SIZES: [&str; 9] =
    ["fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"];
/// Two-word types first, so that a monstrous humanoid is not taken for a humanoid.
const TYPES: [&str; 15] = [
    "monstrous humanoid",
    "magical beast",
    "aberration",
    "animal",
    "construct",
    "dragon",
    "elemental",
    "fey",
    "giant",
    "humanoid",
    "ooze",
    "outsider",
    "plant",
    "undead",
    "vermin",
];

/// What may stand just before the size: an alignment, or the row's label.
const BEFORE_SIZE: [&str; 12] =
    ["lg", "ng", "cg", "ln", "n", "nn", "cn", "le", "ne", "ce", "size/type:", "type:"];

/// The first words of the lines that come after the name.
const STATISTICS: [&str; 8] = ["xp", "cr", "init", "ac", "hp", "hd", "fort", "str"];

/// More words than this are a description.
const NAME_WORDS: usize = 8;

pub fn name(text: &str) -> Option<&str> {
    let lines = text
        .lines()
        .map(|line| line.trim_matches(|c: char| c.is_whitespace() || "#*_".contains(c)));
    let lines = lines.filter(|line| line.contains(char::is_alphanumeric)).collect_vec();
    let end = lines.iter().position(|line| is_statistic(line)).unwrap_or(lines.len());
    let (head, opening) = (&lines[..end], lines.get(end).copied().unwrap_or_default());
    if let Some(name) = opening.strip_prefix("Name:") {
        return Some(name);
    }
    // A block in one paragraph runs "Name: what it is; CR 7; HD 5d8; …".
    let has_hit_dice = text.split(';').skip(1).any(|clause| clause.trim_start().starts_with("HD "));
    if has_hit_dice && opening.contains(';') {
        let name = opening.split([':', ',', ';']).next().filter(|name| !is_statistic(name));
        if let Some(name) = name {
            return Some(title(name).unwrap_or(name));
        }
    }
    let is_name = |line: &&&str| !is_prose(line) && line.split_whitespace().count() <= NAME_WORDS;
    let after_flavour = head.iter().rposition(|line| is_prose(line)).map_or(0, |last| last + 1);
    let rated = head.iter().chain([&opening]).find_map(|line| title(line));
    rated.or_else(|| head.get(after_flavour).or(head.first()).filter(is_name).copied())
}

/// The name in a line such as `Fen Eel CR 2`.
pub fn title(line: &str) -> Option<&str> {
    let (name, rating) = line.rsplit_once("CR")?;
    let name = name.trim_end_matches(|c: char| c.is_whitespace() || "(,*-–—".contains(c));
    let is_rated = rating.trim_start().starts_with(|c: char| c.is_numeric() || "-–—".contains(c));
    (is_rated && !name.is_empty() && !name.contains([':', ';'])).then_some(name)
}

fn is_prose(line: &str) -> bool {
    line.ends_with(['.', '!', '?', '”', '"']) && line.split_whitespace().count() > 3
        || line.starts_with(char::is_lowercase) && line.ends_with('.')
}

fn is_statistic(line: &str) -> bool {
    let lower = line.to_lowercase();
    let first = lower.split_whitespace().next().unwrap_or_default();
    let is_labelled =
        line.split_once(':').is_some_and(|(label, _)| label.split_whitespace().count() < 4);
    STATISTICS.contains(&first)
        || line.contains("; ") && line.contains(char::is_numeric)
        || title(line).is_none() && (is_labelled && !is_prose(line) || type_in(&lower).is_some())
}

/// The type and its subtypes, as the sheet's `kind` lists them.
pub fn kind(text: &str) -> Option<String> {
    let lower = text.to_lowercase();
    // "Large Animal Skeleton CR 2" is a name.
    let clauses = text.split(['\n', ';']).zip(lower.split(['\n', ';']));
    let mut clauses = clauses.filter(|(clause, _)| title(clause).is_none());
    let (kind, rest) = clauses.find_map(|(_, clause)| type_in(clause))?;
    let subtypes =
        rest.trim_start().strip_prefix(['(', '[']).and_then(|rest| rest.split([')', ']']).next());
    let subtypes = subtypes.into_iter().flat_map(|list| list.split(',')).map(str::trim);
    Some(subtypes.filter(|subtype| !subtype.is_empty()).fold(
        kind.into(),
        |kinds: String, subtype| {
            if kinds.len() + subtype.len() < limits::NAME {
                format!("{kinds},{subtype}")
            } else {
                kinds
            }
        },
    ))
}

/// The type in `ng medium humanoid (human)`, and what follows it.
fn type_in(clause: &str) -> Option<(&'static str, &str)> {
    let mut sizes = SIZES.iter().filter_map(|size| clause.split_once(size));
    sizes.find_map(|(before, after)| {
        let after = after.trim_start_matches("-size").trim_start();
        let kind = TYPES.into_iter().find(|kind| after.starts_with(kind))?;
        let rest = &after[kind.len()..];
        let is_aligned =
            before.split_whitespace().last().is_some_and(|word| BEFORE_SIZE.contains(&word));
        let stands_alone = !rest.trim_start().starts_with(char::is_alphabetic)
            && !before.split_whitespace().any(|word| ["a", "an", "the", "this"].contains(&word));
        (is_aligned || stands_alone).then_some((kind, rest))
    })
}
