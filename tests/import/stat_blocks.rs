//! Stat blocks as books, sites and PDFs give them.

use itertools::Itertools;
use plaguebook::creature::Field;
use plaguebook::games::d35;
use plaguebook::import::stat_block::{OtherEdition, Reading, read};

fn sample(name: &str) -> String {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/import/samples");
    std::fs::read_to_string(format!("{folder}/paste-{name}.txt")).unwrap()
}

fn listed(reading: &Reading) -> String {
    reading.edits.iter().map(|edit| format!("{}={}", edit.field(), edit.value())).join(" ")
}

fn fields(block: &str) -> String {
    read(block).unwrap().iter().map(listed).join(" | ")
}

/// What a line adds to a block that has only hit points and a Fortitude save.
fn added(line: &str) -> String {
    fields(&format!("hp 9\nFort +1\n{line}")).replace("hp=9 fort=+1", "").trim().into()
}

#[test]
fn each_sample_is_read_whole() {
    for (name, right) in [
        ("hp-swallow", "level=7 hp=64"),
        ("base-slash-enhanced", "str=19 dex=12 con=18"),
        ("one-typo-in-scores", "str=9 dex=16 con=15 int=12 wis=8 cha=11"),
        ("unsigned-saves", "fort=5 ref=2 will=1"),
        ("cold-iron", "cold=15"),
        ("wrapped-resist", "cold=15"),
        ("flavour-first", "name=FEN EEL level=3"),
        ("race", "kind=humanoid,human "),
        ("unbracketed", "name=Wren Ashby level=3 hp=16"),
    ] {
        for line_end in ["\n", "\r\n", "\r"] {
            let readings = read(&sample(name).replace('\n', line_end)).unwrap();
            let reading = readings.iter().exactly_one().unwrap();
            assert!(listed(reading).contains(right), "{name}: {}", listed(reading));
            assert_eq!(reading.unread, [], "{name}");
        }
    }
}

#[test]
fn each_column_is_a_creature() {
    let block = sample("two-columns");
    assert_eq!(
        fields(&block),
        "name=Bog Hound level=2 hp=11 hit-die=2d8 fort=+4 ref=+4 will=+1 kind=animal \
         str=12 dex=13 con=13 int=2 wis=12 cha=5 | \
         name=Bog Hound Alpha level=6 hp=45 hit-die=6d8 fort=+8 ref=+6 will=+3 kind=animal \
         str=20 dex=13 con=17 int=2 wis=12 cha=8"
    );
    // With its tabs lost, a line of words cannot be parted.
    let spaced = block.replace('\t', " ") + "Special Qualities: Scent Resistance to cold 5";
    let alpha = &read(&spaced).unwrap()[1];
    assert_eq!([Field::HP, Field::CON].map(|field| alpha.value(field)), [Some("45"), Some("17")]);
    assert_eq!(alpha.unread, [Field::NAME, Field::KIND, d35::COLD]);
}

#[test]
fn blocks_in_a_row_are_not_mixed() {
    let (first, second) = (sample("race"), sample("wrapped-resist"));
    assert_eq!(fields(&format!("{first}{second}")), [fields(&first), fields(&second)].join(" | "));
}

#[test]
fn what_could_not_be_read_is_named() {
    let block = sample("hp-swallow").replace("hp 64", "hp ??").replace("Con 18", "Con l8");
    let reading = &read(&(block.replace("+6", "six") + "Resist cold")).unwrap()[0];
    assert_eq!(reading.unread, [Field::LEVEL, Field::HP, Field::REF, d35::COLD, Field::CON]);
}

#[test]
fn other_editions_are_refused() {
    assert_eq!(read(&sample("5e")), Err(OtherEdition::Fifth));
    assert_eq!(read(&sample("pf2")), Err(OtherEdition::Pf2));
}

#[test]
fn cold_is_read_only_where_it_is_resisted() {
    for (line, cold) in [
        ("SQ resistance to cold and fire 10", "cold=10"),
        ("SQ immunity to fire, cold resistance 5", "cold=5"),
        ("Resist acid 5, cold\n20", "cold=20"),
        ("DR 5/cold iron; Immune acid,\ncold, poison", "cold=immune"),
        ("SQ immunity to poison, resistance to acid 5, cold 15", "cold=15"),
        ("SQ immunity to fire, vulnerability to acid and cold", ""),
        ("SQ immunity to sleep, cone of cold", ""),
        ("SQ spell resistance 12, damage reduction 5/cold iron", ""),
    ] {
        assert_eq!(added(line), cold, "{line}");
    }
}

#[test]
fn typesetting_changes_no_figure() {
    assert_eq!(
        fields("Old WyrmCR 25\nhp 1,024 (48d12 + 712)\nFort+41, Ref + 26, Will −2"),
        "name=Old Wyrm level=48 hp=1024 hit-die=48d12 fort=+41 ref=+26 will=-2"
    );
    let block = sample("race");
    let flavour = "This large animal handler smells of\nwet straw.\n";
    let calm = "Base Statistics Str 10, Dex 12, Con 10, Int 10, Wis 10, Cha 9\nStr 14";
    assert_eq!(fields(&format!("{flavour}{}", block.replace(" CR 1", ""))), fields(&block));
    assert_eq!(fields(&block.replace("Str 14", calm)), fields(&block));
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
    for opening in ["Brother Tam: Male dwarf Clr5/Ftr2;", "Brother Tam, male dwarf Clr5/Ftr2:"] {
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
        assert_eq!(added(line), immune, "{line}");
    }
}

#[test]
fn a_pf1_block_fills_the_sheet() {
    let block = "Crypt Abbot CR 5\r\nXP 1,600\r\nNE Medium undead\r\nhp 45 (6 HD; 2d8+4d10+12)\r\n\
            Fort +7, Ref +3, Will +9\r\nResist cold 10, fire 5\r\nSpells Prepared (CL 4th)\r\n\
            Str 13, Dex 15, Con —, Int 13, Wis 16, Cha 14\r\nSkills Heal +11, Stealth +7";
    assert_eq!(
        fields(block),
        "name=Crypt Abbot level=6 hp=45 hit-die=2d8+4d10 fort=+7 ref=+3 will=+9 heal=+11 kind=undead \
             cold=10 cl=4 str=13 dex=15 con=- int=13 wis=16 cha=14"
    );
}
