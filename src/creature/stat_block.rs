//! Picks a sheet out of a pasted 3.5 or Pathfinder stat block.

use itertools::Itertools;
use strum::VariantArray;

use super::{Ability, Edit, Field, Immune};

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
/// The shares of a Hit Die that the smallest creatures have.
const FRACTIONS: [&str; 7] = ["1/2", "1/3", "1/4", "1/6", "1/8", "½", "¼"];

/// Whatever can be read with confidence. It is offered for review, so a miss costs nothing.
pub fn read(block: &str) -> Vec<Edit> {
    let lower = block.to_lowercase().replace(['–', '−', '—'], "-");
    let lower = FRACTIONS.iter().fold(lower, |text, share| {
        text.replace(&format!("{share} d"), "1d").replace(&format!("{share}d"), "1d")
    });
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
        (Field::Level, (level > 0).then(|| level.to_string()).or(before("hd").map(String::from))),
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
        (Field::Immune, immunity(&lower).map(|immune| immune.to_string())),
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

/// The level and the hit die that a figure such as `4d8+11` gives, if it is one.
pub fn read_hit_dice(figure: &str) -> Vec<Edit> {
    let mut found = read(&format!("Hit Dice: {figure}"));
    found.retain(|edit| matches!(edit.field(), Field::Level | Field::HitDie));
    found
}

/// The first line, less any challenge rating, unless it is already a statistic.
fn name(block: &str) -> Option<String> {
    let line = block.split(['\r', '\n']).find(|line| !line.trim().is_empty())?;
    // A block in one paragraph runs "Name: what it is; CR 7; HD 5d8; …".
    let paragraph = line.contains(';')
        && block.split(';').skip(1).any(|clause| clause.split_whitespace().next() == Some("HD"));
    let first = match paragraph {
        true => line.split([':', ',', ';']).next(),
        false => Some(line).filter(|line| !line.contains(':')),
    }?;
    let name = first
        .split_whitespace()
        .take_while(|word| !matches!(word.trim_start_matches('('), "CR"))
        .join(" ");
    Some(name)
}

/// The dice that follow "Hit Dice", "HD" or "hp".
fn hit_dice(words: &[&str]) -> Vec<(u32, u32)> {
    let starts = words.windows(2).position(|pair| pair == ["hit", "dice"]).into_iter();
    let starts = starts
        .chain(["hp", "hd"].iter().flat_map(|label| words.iter().position(|word| word == label)));
    starts
        .map(|start| leading_dice(&words[start + 1..]))
        .find(|dice| !dice.is_empty())
        .unwrap_or_default()
}

/// `3d8+2d10+10` is three d8 and two d10.
fn leading_dice(words: &[&str]) -> Vec<(u32, u32)> {
    let near = words.iter().take(8);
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

/// Disease must be a whole item of a list of immunities, since a monster's own is often named too.
fn immunity(lower: &str) -> Option<Immune> {
    let lists = lower.split(['\r', '\n', ';', '.']).filter_map(|clause| clause.split_once("immun"));
    let items = lists.flat_map(|(_, list)| list.split(',').flat_map(|item| item.split(" and ")));
    let filler = |word: &&str| ["", "e", "ity", "ities", "to", "all"].contains(word);
    let mut listed = items.filter_map(|item| {
        let words = item.split(|c: char| !c.is_alphabetic()).filter(|word| !filler(word));
        match words.map(|word| word.trim_end_matches('s')).collect_vec()[..] {
            ["disease"] => Some(Immune::All),
            ["disease", "except", ..] | ["mundane" | "natural" | "nonmagical", "disease"] => {
                Some(Immune::Mundane)
            }
            _ => None,
        }
    });
    listed.next().or(lower.contains("divine health").then_some(Immune::All))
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
    fn a_block_in_one_paragraph_fills_the_sheet() {
        let rest = "CR 7; Medium humanoid; HD 5d8+15 plus 2d10+6; hp 58; Init +0; Atk +8 (1d8+2)";
        for opening in ["Brother Tam: Male dwarf Clr5/Ftr2;", "Brother Tam, male dwarf Clr5/Ftr2:"]
        {
            assert_eq!(
                fields(&format!("{opening} {rest}")),
                "name=Brother Tam level=7 hp=58 hit-die=5d8+2d10 kind=humanoid"
            );
        }
        assert_eq!(fields("Rat: CR 1; HD 2d8; hp 9"), "name=Rat level=2 hp=9 hit-die=2d8");
    }

    #[test]
    fn part_of_a_hit_die_is_level_1() {
        for dice in ["1/4 d8", "1/2d8", "½ d8+1"] {
            assert_eq!(fields(&format!("Hit Dice: {dice} (1 hp)")), "level=1 hp=1 hit-die=1d8");
        }
    }

    #[test]
    fn immunity_to_disease_is_told_from_a_disease_that_is_carried() {
        for (line, immune) in [
            ("Immune disease, fear; SR 12", "immune=all"),
            ("Immunities: poison, sleep, and disease", "immune=all"),
            ("SQ aura of courage, divine health", "immune=all"),
            ("She is immune to disease.", "immune=all"),
            ("Immunity to all diseases except supernatural ones", "immune=mundane"),
            ("Immune poison; Special Attacks disease", ""),
            ("SQ immunity to poison, disease (filth fever)", ""),
            ("Creatures immune to disease are unaffected.", ""),
        ] {
            assert_eq!(fields(&format!("Speed: 30 ft\n{line}")), immune, "{line}");
        }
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
