//! Picks a sheet out of a pasted 3.5 or Pathfinder stat block.

use itertools::Itertools;
use strum::VariantArray;

use super::{Ability, Edit, Field};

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

/// Whatever can be read with confidence. It is offered for review, so a miss costs nothing.
pub fn read(block: &str) -> Vec<Edit> {
    let lower = block.to_lowercase().replace(['–', '−', '—'], "-");
    let words = lower.split(|c: char| c.is_whitespace() || ",;:()*".contains(c));
    let words =
        words.map(|word| word.trim_end_matches('.')).filter(|word| !word.is_empty()).collect_vec();
    let after = |label: &'static str| {
        words.iter().tuple_windows().filter(move |(a, _)| **a == label).map(|(_, b)| *b)
    };
    let is_number = |word: &&str| word.chars().all(|c| c.is_ascii_digit());
    let before = |label: &str| {
        words.iter().tuple_windows().find(|(a, b)| **b == label && is_number(a)).map(|(a, _)| *a)
    };
    // A sign tells "Fort +3" from "Fort DC 12".
    let bonus = |label| after(label).find(|word| word.starts_with(['+', '-']) && word.len() > 1);
    let dice = hit_dice(&words);
    let level = dice.iter().map(|(count, _)| count).sum::<u32>();

    let mut found = vec![
        (Field::Name, name(block)),
        (Field::Level, before("hd").map(String::from).or((level > 0).then(|| level.to_string()))),
        (
            Field::Hp,
            before("hp")
                .filter(|_| lower.contains("hp)"))
                .or(after("hp").find(is_number))
                .map(String::from),
        ),
        (
            Field::HitDie,
            Some(dice.iter().map(|(count, sides)| format!("{count}d{sides}")).join("+")),
        ),
        (Field::Fort, bonus("fort").or(bonus("fortitude")).map(String::from)),
        (Field::Ref, bonus("ref").or(bonus("reflex")).map(String::from)),
        (Field::Will, bonus("will").map(String::from)),
        (Field::Heal, bonus("heal").map(String::from)),
        (Field::Kind, kind(&lower).map(String::from)),
        (Field::Cold, cold(&lower)),
    ];
    let caster =
        after("cl").chain(words.windows(3).filter(|w| w[..2] == ["caster", "level"]).map(|w| w[2]));
    found.push((
        Field::Cl,
        caster.map(|word| word.trim_end_matches(char::is_alphabetic).to_owned()).next(),
    ));
    // The scores are read as one run, since "1d3 Con" and the like stand elsewhere.
    let names =
        Ability::VARIANTS.iter().map(|ability| ability.to_string().to_lowercase()).collect_vec();
    if let Some(run) = words.windows(12).find(|run| run.iter().step_by(2).eq(&names)) {
        let scores = Ability::VARIANTS.iter().zip(run.iter().skip(1).step_by(2));
        found.extend(
            scores.map(|(&ability, score)| (ability.into(), Some(score.replace('ø', "-")))),
        );
    }
    let filled = found
        .into_iter()
        .filter_map(|(field, value)| Some((field, value.filter(|v| !v.is_empty())?)));
    filled.filter_map(|(field, value)| Edit::new(field, &value).ok()).collect()
}

/// The first line, less any challenge rating, unless it is already a statistic.
fn name(block: &str) -> Option<String> {
    let first = block
        .split(['\r', '\n'])
        .find(|line| !line.trim().is_empty())
        .filter(|line| !line.contains(':'))?;
    let name = first
        .split_whitespace()
        .take_while(|word| !matches!(word.trim_start_matches('('), "CR"))
        .join(" ");
    Some(name)
}

/// The dice that follow "Hit Dice" or "hp": `3d8+2d10+10` is three d8 and two d10.
fn hit_dice(words: &[&str]) -> Vec<(u32, u32)> {
    let start = words
        .windows(2)
        .position(|pair| pair == ["hit", "dice"])
        .or(words.iter().position(|word| *word == "hp"));
    let near = words.iter().skip(start.unwrap_or(words.len())).skip(1).take(8);
    let figures = near.take_while(|word| {
        matches!(**word, "dice" | "hd" | "plus") || word.starts_with(|c: char| !c.is_alphabetic())
    });
    let terms =
        figures.flat_map(|word| word.split(['+', '-'])).filter_map(|term| term.split_once('d'));
    terms
        .filter_map(|(count, sides)| Some((count.parse::<u16>().ok()?.into(), sides.parse().ok()?)))
        .take(20)
        .collect()
}

fn kind(lower: &str) -> Option<&'static str> {
    lower.split(['\r', '\n']).find_map(|line| {
        let typed = SIZES.iter().find_map(|size| line.split_once(&format!("{size} ")))?.1;
        TYPES.into_iter().find(|kind| typed.trim_start().starts_with(kind))
    })
}

fn cold(lower: &str) -> Option<String> {
    lower.split(['\r', '\n', ';']).find_map(|clause| {
        let (before, after) = clause.split_once("cold")?;
        let points: String = after.trim_start().chars().take_while(char::is_ascii_digit).collect();
        match (before.contains("resist") && !points.is_empty(), before.contains("immun")) {
            (true, _) => Some(points),
            (false, true) if !before.contains("vulnerab") && !after.starts_with(" iron") => {
                Some("immune".into())
            }
            _ => None,
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fields(block: &str) -> String {
        read(block).iter().map(|edit| format!("{}={}", edit.field(), edit.value())).join(" ")
    }

    #[test]
    fn a_3_5_block_fills_the_sheet() {
        let block = "Bog Hound\nSize/Type: Medium Magical Beast\nHit Dice: 4d10+8 (30 hp)\n\
            Attack: Bite +6 (1d6+3 plus disease, Fortitude DC 14, 1d3 Con)\n\
            Saves: Fort +6, Ref +5, Will –1\nAbilities: Str 15, Dex 13, Con 14, Int 2, Wis 7, Cha 6";
        assert_eq!(
            fields(block),
            "name=Bog Hound level=4 hp=30 hit-die=4d10 fort=+6 ref=+5 will=-1 kind=magical beast \
             str=15 dex=13 con=14 int=2 wis=7 cha=6"
        );
    }

    #[test]
    fn a_pathfinder_block_fills_the_sheet() {
        let block = "Crypt Abbot CR 5\r\nXP 1,600\r\nNE Medium undead\r\nhp 45 (6 HD; 2d8+4d10+12)\r\n\
            Fort +7, Ref +3, Will +9\r\nResist cold 10, fire 5\r\nSpells Prepared (CL 4th)\r\n\
            Str 13, Dex 15, Con —, Int 13, Wis 16, Cha 14\r\nSkills Heal +11, Stealth +7";
        assert_eq!(
            fields(block),
            "name=Crypt Abbot level=6 hp=45 hit-die=2d8+4d10 fort=+7 ref=+3 will=+9 heal=+11 kind=undead \
             cold=10 cl=4 str=13 dex=15 con=- int=13 wis=16 cha=14"
        );
    }
}
