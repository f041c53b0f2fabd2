//! Rosters as spreadsheets save them.

use crate::desk::{Desk, encodings, holds};

const PARTY: &str = "Name,Level,HP,Con,Fort\nÉowyn,5,42,14,+6\nZoë Núñez,3,20,12,-1\n";

fn typed_in() -> String {
    let desk = Desk::new();
    let zoe = r#"add "Zoë Núñez" level=3 hp=20 con=12 fort=-1"#;
    desk.ok(&["do", "add Éowyn level=5 hp=42 con=14 fort=6", zoe]);
    desk.ok(&["export", "roster"])
}

fn imported(bytes: impl AsRef<[u8]>) -> String {
    let desk = Desk::new();
    desk.write("party.csv", bytes);
    desk.ok(&["import", "party.csv"]);
    desk.ok(&["export", "roster"])
}

#[test]
fn every_encoding_gives_the_same_party() {
    let expected = typed_in();
    for (encoding, bytes) in encodings(PARTY) {
        assert_eq!(imported(bytes), expected, "{encoding}");
    }
}

#[test]
fn short_western_rosters_keep_their_accents() {
    for name in [
        "Zoë",
        "Björn",
        "Søren",
        "Ælfric",
        "Þóra",
        "Niño",
        "Drizzt Do’Urden",
        "Lúthien",
        "Anaïs",
        "Michèle",
    ] {
        let text = format!("Name,Level\r\n{name},3\r\n");
        holds(&imported(encoding_rs::WINDOWS_1252.encode(&text).0), &[name]);
    }
}

#[test]
fn rosters_in_other_scripts_are_recognised() {
    let rosters =
        [(encoding_rs::WINDOWS_1251, "Добрыня Никитич"), (encoding_rs::SHIFT_JIS, "さくらの騎士")];
    for (encoding, name) in rosters {
        holds(&imported(encoding.encode(&format!("Name,Level\r\n{name},3\r\n")).0), &[name]);
    }
}

#[test]
fn every_layout_gives_the_same_party() {
    let layouts = [
        PARTY.replace(',', ";"),
        PARTY.replace(',', "\t"),
        PARTY.replace(',', " ,  "),
        PARTY.replace('\n', "\r"),
        PARTY.replace('\n', "\n,,,,\n\n"),
        PARTY.replace('\n', ",,\n"),
        PARTY.replace(",42,", ",42.00,").replace("-1", "−1"),
        PARTY.replace(",14,", ",14 (+2),").replace(",12,", ",12(1),"),
        PARTY.replace(",42,", ",42/42,").replace(",20,", ",-3 / 20,"),
        PARTY.replace("Fort", "Fort,Heal,Group").replace("+6", "+6,—,-"),
        PARTY.replace("HP", "HP,Max HP").replace(",42,", ",7,42,").replace(",20,", ",down,20,"),
        format!("sep=;\n{}", PARTY.replace(',', ";")),
        format!("The Abbey party, spring,,,\n\n{PARTY}"),
        format!("{PARTY}Total,8,62,26,5\n"),
        "FORTITUDE,hit points,Character,HD,Constitution\n6,42,Éowyn,5,14\n-1,20,Zoë Núñez,3,12"
            .into(),
    ];
    let expected = typed_in();
    for layout in layouts {
        assert_eq!(imported(&layout), expected, "{layout:?}");
    }
}

#[test]
fn hit_dice_give_the_level_and_the_die() {
    let expected = imported("Name,Level,Hit Die\nOgre,4,4d8\nRat,1,1d8\nTam,7,5d8+2d10\n");
    let dice = "Name,Hit Dice\nOgre,4d8+11\nRat,1/4 d8\nTam,5d8+15 plus 2d10+6 (58 hp)\n";
    assert_eq!(imported(dice), expected);
    assert_eq!(imported("Name,Hit Die,HD\nA,12,4d8\n"), imported("Name,Hit Die,HD\nA,12,4\n"));
}

#[test]
fn a_modifier_is_not_taken_for_a_score() {
    let desk = Desk::new();
    desk.write("party.csv", "Name,Con\nAna,+2\n");
    holds(&desk.refused(&["import", "party.csv"]), &["row 2", "“+2”", "no sign"]);
    holds(&desk.refused(&["do", "add Ana con=+2"]), &["“+2”", "no sign"]);
    holds(&desk.refused(&["do", "add Ana str=-1"]), &["“-1”", "no sign"]);
}

#[test]
fn people_may_be_called_will_and_dex() {
    holds(&imported("Name,Level\nWill,3\nDex,4\n"), &["Will", "Dex"]);
}

#[test]
fn what_is_skipped_is_named() {
    let desk = Desk::new();
    desk.write("party.csv", "Name,Player,Level,Notes\nPippa,Sam,2,\"two\nlines\"\nTotal,,2\n");
    let ran = desk.run(&["import", "party.csv"]);
    holds(&ran.out, &["Added 1 creature"]);
    holds(&ran.err, &["Player, Notes", "totals in row 3"]);
    desk.write("party.csv", "Name,Max HP,HP\nPippa,9,2\n");
    holds(&desk.run(&["import", "party.csv"]).err, &["skipped the current hit points under HP"]);
}

#[test]
fn a_fault_is_placed_and_nothing_is_imported() {
    let faults: [(&str, &[&str]); 12] = [
        ("Name,HP,Con\nA,x,y\nB,z,9\nTotal,?,?\n", &["3 bad cells", "“x”", "“y”", "row 3"]),
        ("Name,HD,HP,Con\nA,d8,31/12,2 (14)\n", &["“d8”", "“31/12”", "“2 (14)”"]),
        (&format!("Name,HP\n{}", "A,x\n".repeat(20)), &["20 bad cells", "row 9", "and 12 more"]),
        ("Name,Ana,Will\nLevel,3,4\nHP,20,31\nCon,12,14\n", &["has a column", "transpose"]),
        ("Name,Hit Points\nA,5\n\nB,lots\n", &["row 4", "Hit Points", "“lots”"]),
        ("Name,Level\nA,1\n,2\n", &["row 3 has no name"]),
        ("Name,Level\nA,1\na,2\n", &["rows 2 and 3"]),
        ("Name,Level\nA,1\nHroald, the Bold,2\n", &["row 3", "quotes"]),
        ("Name,Level,HD\nA,1,2\n", &["“Level” and “HD”"]),
        ("Who,Level\nA,1\n", &["Name or Character"]),
        ("Name,Level\n", &["nobody"]),
        ("PK\x03\x04\x14\0\x06\0", &["save it as CSV"]),
    ];
    let desk = Desk::new();
    let before = desk.saved();
    for (text, said) in faults {
        desk.write("party.csv", text);
        let message = desk.refused(&["import", "party.csv"]);
        holds(&message, said);
        holds(&message, &["party.csv"]);
    }
    assert_eq!(desk.saved(), before);
}

#[test]
fn importing_again_updates_sheets_and_keeps_harm_and_cases() {
    let desk = Desk::fevered();
    desk.write("party.csv", "Name,Level,HP,Con,Fort\nHroald,6,50,16,\nPippa,1,6,10,0\n");
    holds(&desk.ok(&["import", "party.csv"]), &["Added 1 creature and updated 1"]);
    let hroald = &desk.creatures()[0];
    assert_eq!(hroald["abilities"]["con"], 16 - 2);
    assert_eq!(hroald["max_hp"], 50 - 6);
    assert_eq!(hroald["saves"]["fort"], 6 - 1);
    assert_eq!(hroald["cases"][0]["stage"], 2);
}

#[test]
fn a_file_past_the_limit_is_refused() {
    let desk = Desk::new();
    desk.write("party.csv", vec![b'x'; 5 << 20]);
    holds(&desk.refused(&["import", "party.csv"]), &["limit of 4 MB"]);
}
