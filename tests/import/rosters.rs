//! Rows and columns of a roster that are not what their place suggests.

use itertools::Itertools;
use plaguebook::creature::Sheet;
use plaguebook::games::GameId;
use plaguebook::import::roster::{self, Roster, RosterError};
use plaguebook::rulesets;

fn read(text: &str) -> Result<Roster, RosterError> {
    roster::read(text, rulesets::catalog(GameId::D35).fields())
}

/// The names, with a star on each NPC.
fn cast(text: &str) -> String {
    let sheets = read(text).unwrap().sheets.into_iter().map(|edits| Sheet::with(&edits));
    sheets.map(|sheet| format!("{}{}", sheet.name, if sheet.is_npc() { "*" } else { "" })).join(" ")
}

#[test]
fn a_section_or_a_column_says_who_is_an_npc() {
    for text in [
        "Name,Level\nHroald,5\n,\nNPCs,\nCultist,3\n",
        "Name,Level\nThe party:\nHroald,5\n--- Monsters ---\nCultist,3\n",
        "Name,Level\nHroald,5\n\nNPCs,Level\nCultist,3\n",
        "Name\nHroald\nNPCs\nCultist\n",
        "Name,Type\nHroald,PC\nCultist,npc\n",
        "Name,Player\nHroald,Sam\nCultist,NPC\n",
        "Name,Kind\nHroald,\nCultist,NPC\n",
        "NPCs\nName,NPC,Level\nHroald,no,5\nCultist,,3\n",
    ] {
        assert_eq!(cast(text), "Hroald Cultist*", "{text}");
    }
}

#[test]
fn footers_and_fences_are_nobody() {
    for text in [
        "```csv\nName,Level\nHroald,5\n```\n",
        "| Name | Level |\n|---|---:|\n| Hroald | 5 |\n",
        "Name,Level\nHroald,5\nExported 4 May\n",
        "Name,Level\nHroald,5\n\nAsk Sam before changing this\n",
    ] {
        assert_eq!(cast(text), "Hroald", "{text}");
    }
    let caveat = read("Name,Level\nHroald,5\n1 rows\n").unwrap().caveat();
    assert_eq!(caveat.unwrap(), "skipped the note in row 3 (“1 rows”)");
}

#[test]
fn a_name_alone_is_a_creature_unless_it_is_set_apart_like_a_heading() {
    assert_eq!(cast("Name,Level\nHroald,5\nPippa,\n"), "Hroald Pippa");
    let text = "Name,Level\nHroald,5\n\nThe cult,\nCultist,3\n";
    assert_eq!(read(text), Err(RosterError::Unclear(4, "The cult".into())));
}
