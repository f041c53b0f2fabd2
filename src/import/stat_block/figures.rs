//! A block's numbers. Each is read where it belongs, since the same labels recur in its prose.

use std::cmp::Reverse;

use itertools::Itertools;

use super::text::{Block, Word, is_signed, is_whole};

const ABILITIES: [&str; 6] = ["str", "dex", "con", "int", "wis", "cha"];
const SAVES: [&[&str]; 3] = [&["fort", "fortitude"], &["ref", "reflex"], &["will"]];

/// Words within which the rest of a row of scores or saves is looked for.
const ROW: usize = 30;

pub struct Vitals<'a> {
    pub level: Option<String>,
    pub hp: Option<&'a str>,
    pub dice: Option<String>,
}

/// From `Hit Dice: 4d8+8 (26 hp)`, `HD 4d8+8; hp 26` or `hp 26 (4 HD; 4d8+8)`.
pub fn vitals(block: &Block) -> Vitals<'_> {
    let labelled =
        |phrase| block.after(phrase).filter(|rest| rest.first().is_some_and(|w| !w.aside));
    let after_dice = labelled(&["hit", "dice"])
        .chain(labelled(&["hd"]))
        .map(figures)
        .find(|row| !dice(row).is_empty() || row.len() == 3 && counting(row, "hp").is_some());
    let after_hp = labelled(&["hp"]).chain(labelled(&["hit", "points"])).map(figures);
    let after_hp = { after_hp }.find(|row| row.first().is_some_and(|word| is_whole(&word.text)));
    let (after_dice, after_hp) = (after_dice.unwrap_or_default(), after_hp.unwrap_or_default());

    let dice = [after_dice, after_hp].map(dice).into_iter().find(|dice| !dice.is_empty());
    let thrown = dice.as_ref().map(|dice| dice.iter().map(|(count, _)| count).sum::<u32>());
    let bare = after_dice.first().map(|word| word.text.as_str()).filter(|word| is_whole(word));
    Vitals {
        level: (counting(after_hp, "hd").map(String::from))
            .or(thrown.map(|level| level.to_string()))
            .or(bare.map(String::from)),
        hp: counting(after_dice, "hp").or(after_hp.first().map(|word| word.text.as_str())),
        dice: dice
            .map(|dice| dice.iter().map(|(count, sides)| format!("{count}d{sides}")).join("+")),
    }
}

/// The run of figures that these words open with.
fn figures(words: &[Word]) -> &[Word] {
    let belongs = |word: &&Word| match word.text.as_str() {
        "plus" => true,
        "hd" | "hp" => word.aside,
        other => !other.starts_with(char::is_alphabetic),
    };
    &words[..words.iter().take(ROW).take_while(belongs).count()]
}

/// The 26 of `(26 hp)`.
fn counting<'a>(row: &'a [Word], unit: &str) -> Option<&'a str> {
    let mut pairs = row.iter().map(|word| word.text.as_str()).tuple_windows();
    pairs.find(|(count, word)| *word == unit && is_whole(count)).map(|(count, _)| count)
}

/// `3d8+2d10+10` is three d8 and two d10.
fn dice(row: &[Word]) -> Vec<(u32, u32)> {
    let terms = row.iter().flat_map(|word| word.text.split(['+', '-']));
    terms
        .filter_map(|term| term.split_once('d'))
        .filter_map(|(count, sides)| Some((count.parse::<u16>().ok()?.into(), sides.parse().ok()?)))
        .take(20)
        .collect()
}

/// The row of the block in which most of the labels have a value, and those values.
fn fullest_row<'a, const N: usize>(
    block: &'a Block,
    labels: [&[&str]; N],
    read: impl Fn(&'a str) -> Option<&'a str>,
) -> [Option<&'a str>; N] {
    let value = |row: &'a [Word], names: &[&str]| {
        let labelled = row.iter().take(ROW).tuple_windows().filter(|(word, _)| !word.aside);
        let mut values = labelled.filter(|(word, _)| names.contains(&word.text.as_str()));
        values.find_map(|(_, value)| read(&value.text))
    };
    let opens = |word: &Word| labels.iter().any(|names| names.contains(&word.text.as_str()));
    let rows =
        block.words.windows(2).positions(|pair| opens(&pair[0]) && read(&pair[1].text).is_some());
    let rows = rows.map(|start| (start, labels.map(|names| value(&block.words[start..], names))));
    let best = rows.min_by_key(|(start, values)| {
        let leads = labels[0].contains(&block.words[*start].text.as_str());
        Reverse((values.iter().flatten().count(), leads))
    });
    best.map_or([None; N], |(_, values)| values)
}

pub fn scores(block: &Block) -> [Option<&str>; 6] {
    let scores = fullest_row(block, ABILITIES.each_ref().map(std::slice::from_ref), |word| {
        // Of `14/18`, the second is the score with the creature's gear on.
        match word.rsplit('/').next()? {
            "-" | "--" | "ø" => Some("-"),
            score => is_whole(score).then_some(score),
        }
    });
    // One alone is prose: "a creature with Int 3 or more".
    if scores.iter().flatten().count() > 1 { scores } else { [None; 6] }
}

pub fn saves(block: &Block) -> [Option<&str>; 3] {
    let saves =
        fullest_row(block, SAVES, |word| (is_signed(word) || is_whole(word)).then_some(word));
    // Outside a row, only a sign tells a bonus from a DC.
    match saves.iter().flatten().count() {
        1 => saves.map(|save| save.filter(|save| is_signed(save))),
        _ => saves,
    }
}

pub fn heal(block: &Block) -> Option<&str> {
    let is_bonus = |word: &&str| {
        word.strip_prefix(['+', '-']).is_some_and(|rest| rest.starts_with(char::is_numeric))
    };
    block.next_words("heal").find(is_bonus)
}

pub fn caster_level(block: &Block) -> Option<&str> {
    let stated = block.after(&["cl"]).chain(block.after(&["caster", "level"]));
    let levels = stated.filter_map(<[Word]>::first);
    levels.map(|word| word.text.trim_end_matches(char::is_alphabetic)).find(|level| is_whole(level))
}
