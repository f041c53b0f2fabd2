//! The user's own diseases, calendars and config.

use plaguebook::rulesets::RulesetId;
use std::fs;
use strum::VariantArray;

use itertools::Itertools;
use plaguebook::campaign::parse::{Scope, parse};
use plaguebook::campaign::{Campaign, RunOptions};
use plaguebook::dice::Loaded;
use plaguebook::library::Library;
use plaguebook::rules::DiceOverrides;
use plaguebook::store::Home;
use plaguebook::store::export::Export;
use plaguebook::store::homebrew::{self, Seed};
use plaguebook::tui::keys::{Action, Key};
use plaguebook::tui::{Config, ThemeName};

use crate::desk::{Desk, HROALD, encodings, holds};

const BOG_ROT: &str = r#"( // From the fens.
    name: "Bog rot",
    about: "The fen’s own fever, naïvely called a chill.",
    rules: Srd(
        dc: 14,
        incubation: "1 day",
        damage: [(Dex, "1d4")],
        say: "Your toes have gone soft.",
    ),
)
"#;

const CALENDAR: &str = r#"(
    name: "Fen",
    week: 8,
    months: [
        (name: "Dégel", days: 30),
        (name: "Lantern Night", days: 1, festival: true),
        (name: "Reeds", days: 30),
    ],
)
"#;

#[test]
fn files_read_the_same_however_they_were_saved() {
    let desk = Desk::new();
    for (encoding, bytes) in encodings(BOG_ROT) {
        desk.write("diseases/bog.ron", bytes);
        holds(&desk.ok(&["card", "bog rot"]), &["The fen’s own fever, naïvely", "DC 14"]);
        assert_eq!(desk.json(&["list", "bog rot"])[0]["id"], "srd/bog-rot", "{encoding}");
    }
    for (_, bytes) in encodings(CALENDAR) {
        desk.write("calendars/fen.ron", bytes);
        holds(&desk.ok(&["do", "calendar fen date=\"30 Dégel 812\""]), &["30 Dégel 812"]);
        holds(&desk.ok(&["do", "advance 1d"]), &["Lantern Night 812"]);
    }
    for (encoding, bytes) in encodings("(\n  theme: Light,\n  keys: { \"day\": [\"é\"] },\n)\n") {
        desk.write("config.ron", bytes);
        let config = Config::load(&desk.path("config.ron")).unwrap();
        assert_eq!(config.theme, ThemeName::Light);
        assert_eq!(config.keys.action(Key::parse("é").unwrap()), Some(Action::Day), "{encoding}");
        assert_eq!(config.keys.action(Key::parse("d").unwrap()), None);
    }
    assert_eq!(desk.ok(&["check"]).matches(": ok").count(), 3);
}

#[test]
fn a_fault_is_named_by_file_line_field_and_cause() {
    let faults: [(&str, &str, &[&str]); 10] = [
        ("1d4", "1d", &["line 7", "rules.damage", "“1d” is not a dice expression"]),
        ("1d4", "999999999d6", &["line 7", "rules.damage"]),
        ("incubation", "incubaton", &["line 6", "did you mean “incubation”"]),
        ("1 day", "1 dayy", &["line 6", "rules.incubation", "did you mean “day”"]),
        ("Dex", "Dexx", &["line 7", "did you mean “Dex”"]),
        ("dc: 14", "dc: 0", &["line 5", "rules.dc", "from 1 to 999"]),
        ("dc: 14", "dc: \"14\"", &["line 5", "rules.dc", "whole number"]),
        ("dc: 14,", "dc: 14", &["line 6", "comma"]),
        ("\"1 day\"", "“1 day”", &["line 6", "straight quotation marks"]),
        ("Bog rot", "Mindfire", &["line 2", "name", "duplicate id srd/mindfire"]),
    ];
    let desk = Desk::empty();
    for (right, wrong, said) in faults {
        desk.write("bog.ron", BOG_ROT.replace(right, wrong));
        let message = desk.refused(&["check", "bog.ron"]);
        holds(&message, said);
        holds(&message, &["bog.ron"]);
    }
}

#[test]
fn a_number_in_place_of_a_word_is_answered_with_what_to_write() {
    let faults = [
        ("Virulence(dc: 14)", "rules.dc: “14” needs a word to say what it is; write Fixed(14)\n"),
        ("Onset(against: 14, say: \"\")", "write Dc(14) or CarrierDc(14) or Opposed(14)\n"),
        ("Onset(say: \"é\",\r\n frequency: 2)", "write PerDay(2)\n"),
        ("Staged(severity: 2)", "try Mild, Moderate, Severe, Fatal"),
        ("Staged(needs-heal-from: 2)", "did you mean “needs_heal_from”"),
    ];
    let desk = Desk::empty();
    for (rules, said) in faults {
        desk.write("bog.ron", format!("(\nname: \"Fièvre\", rules: {rules})"));
        holds(&desk.refused(&["check", "bog.ron"]), &[said]);
    }
}

#[test]
fn text_that_the_players_see_may_not_name_the_disease() {
    let desk = Desk::empty();
    let soft = "Your toes have gone soft.";
    desk.write("bog.ron", BOG_ROT.replace(soft, "You have the BOG-rot!"));
    holds(&desk.refused(&["check", "bog.ron"]), &["line 8", "rules.say", "names the disease"]);
    desk.write("bog.ron", BOG_ROT.replace("dc: 14", r#"dc: 14, effects: [Note("bog rot itch")]"#));
    holds(&desk.refused(&["check", "bog.ron"]), &["rules.effects[0]", "names the disease"]);
    desk.write("bog.ron", BOG_ROT.replace(soft, "You smell of bog rotting."));
    desk.ok(&["check", "bog.ron"]);
}

#[test]
fn every_ruleset_keeps_the_name_out_of_each_line_that_is_shown() {
    let mut tried = Vec::new();
    for entry in Library::builtin().entries() {
        for field in ["say", "say_on_failure", "mending", "fails", "in_part", "skill"] {
            let opening = format!("{field}: \"");
            for (start, _) in entry.text.match_indices(&opening) {
                let mut text = entry.text.to_string();
                text.insert_str(start + opening.len(), &format!("{} ", entry.disease.name));
                let problems = Library::read_disease(&text).expect_err(&text);
                holds(&problems[0].to_string(), &[field, "names the disease"]);
                tried.push(entry.disease.rules.ruleset());
            }
        }
    }
    assert_eq!(tried.iter().sorted().dedup().count(), RulesetId::VARIANTS.len());
}

#[test]
fn a_campaign_opens_even_if_its_copy_of_a_disease_gives_the_name_away() {
    let desk = Desk::new();
    desk.write("diseases/bog.ron", BOG_ROT);
    desk.ok(&["do", HROALD, "infect Hroald bog rot"]);
    fs::write(desk.campaign(), desk.saved().replace("gone soft", "bog rot")).unwrap();
    assert_eq!(desk.names(), ["Hroald"]);
}

#[test]
fn calendar_and_config_faults_are_placed_too() {
    let faults: [(String, &[&str]); 5] = [
        (CALENDAR.replace("week: 8", "week: 0"), &["line 3", "week"]),
        (CALENDAR.replace("festival", "festivl"), &["line 6", "did you mean “festival”"]),
        ("(\ntheme: Drak)".into(), &["line 2", "did you mean “Dark”"]),
        ("(keys: {\n\"dayy\": [\"z\"]})".into(), &["line 2", "did you mean “day”"]),
        (
            "(keys: {\n\"week\": [\"z\"],\n\"day\": [\"h\"]})".into(),
            &["line 3", "clashes with hour"],
        ),
    ];
    let desk = Desk::empty();
    for (text, said) in faults {
        desk.write("mine.ron", text);
        holds(&desk.refused(&["check", "mine.ron"]), said);
    }
}

#[test]
fn a_bad_file_hides_no_other() {
    let desk = Desk::new();
    desk.write("diseases/a-broken.ron", "(name: ");
    desk.write("diseases/bog.ron", BOG_ROT);
    desk.write("diseases/twin.ron", BOG_ROT);
    let ran = desk.run(&["do", HROALD, "infect Hroald bog rot"]);
    holds(&ran.out, &["catches bog rot"]);
    holds(&ran.err, &["a-broken.ron: line 1", "twin.ron: line 2", "duplicate id"]);
    let checked = desk.run(&["check"]);
    holds(&checked.out, &["bog.ron: ok"]);
    holds(&checked.refusal(), &["2 files at fault"]);
}

#[test]
fn a_running_case_outlives_any_change_to_its_file() {
    let story = |change: &dyn Fn(&Desk)| {
        let desk = Desk::new();
        desk.write("diseases/bog.ron", BOG_ROT);
        desk.ok(&["do", HROALD, "infect Hroald bog rot"]);
        change(&desk);
        desk.ok(&["do", "advance 1d", "save Hroald bog rot", "advance 9d"]);
        desk.ok(&["log"])
    };
    let untouched = story(&|_| {});
    holds(&untouched, &["Dex damage", "DC 14"]);
    let edited = BOG_ROT.replace("Dex", "Con").replace("14", "30");
    assert_eq!(story(&|desk| desk.write("diseases/bog.ron", &edited)), untouched);
    assert_eq!(story(&|desk| desk.write("diseases/bog.ron", "(")), untouched);
    assert_eq!(story(&|desk| fs::remove_file(desk.path("diseases/bog.ron")).unwrap()), untouched);
}

#[test]
fn a_copy_of_each_built_in_disease_runs_with_the_same_rolls() {
    // A case's own dice follow from its disease's id, so both are handed the same ones.
    let queue = |sides| format!("d{sides}={}", (0..900).map(|n| 1 + n * 7 % sides).join(","));
    let dice: Loaded = [2, 3, 4, 5, 6, 8, 10, 12, 20, 100].map(queue).join(" ").parse().unwrap();
    let story = |home: &Home, id: &str| {
        let (library, faults) = homebrew::load(home);
        assert!(faults.is_empty(), "{faults:?}");
        let mut campaign = Campaign::new("Abbey", 1);
        let ruleset = library.find(id, None).unwrap().rules.ruleset();
        let (prefer, add) = (format!("prefer {ruleset}"), "add Hroald level=5 hp=42 con=14 fort=6");
        for line in [&prefer, add, &format!("infect Hroald {id}"), "advance 12d"] {
            let scope = Scope { state: campaign.state(), library: &library, selected: &[] };
            let script = DiceOverrides { loaded: dice.clone(), ..DiceOverrides::default() };
            let command = parse(line, scope).unwrap();
            campaign
                .execute(&command, &library, RunOptions { overrides: script, pauses: false })
                .unwrap();
        }
        // A disease that rolls every round would soon run through the dice that it was handed.
        Export::log(campaign.snapshot(), 1, false)
            .text()
            .to_lowercase()
            .lines()
            .take(400)
            .join("\n")
    };
    for disease in Library::builtin().diseases() {
        let (desk, id) = (Desk::empty(), disease.id());
        let (home, name) = (Home::at(desk.root()), format!("{} xyzzy", disease.name));
        homebrew::start(&home, Library::builtin(), &Seed::Copy(id.clone()), Some(&name)).unwrap();
        let copied = story(&home, &format!("{id}-xyzzy"));
        assert_eq!(copied.replace(" xyzzy", ""), story(&home, &id.0), "{id}");
    }
}

#[test]
fn a_new_file_never_takes_the_place_of_another() {
    let desk = Desk::empty();
    holds(&desk.refused(&["brew", "stagd"]), &["did you mean “staged”"]);
    let paths = [(); 2].map(|()| desk.ok(&["brew", "srd/mindfire"]));
    holds(&paths[0], &["mindfire-2.ron"]);
    holds(&paths[1], &["mindfire-3.ron"]);
    assert_eq!(desk.ok(&["check"]).matches(": ok").count(), 2);
}

#[test]
fn each_rulesets_template_and_a_rolled_disease_run_as_they_are() {
    let templates = RulesetId::VARIANTS.iter().map(|ruleset| [ruleset.info().word; 2]);
    for [from, ruleset] in templates.chain([["random", "virulence"]]) {
        let desk = Desk::new();
        desk.ok(&["do", &format!("prefer {ruleset}"), "add Hroald level=5 hp=42 con=14 fort=6"]);
        let name = format!("Our {from}");
        desk.ok(&["check", desk.ok(&["brew", from, "--name", &name]).trim()]);
        holds(&desk.ok(&["do", &format!("infect Hroald {name}")]), &[&name.to_lowercase()]);
    }
}

#[test]
fn a_deleted_disease_keeps_its_card_while_a_case_runs() {
    let desk = Desk::new();
    desk.write("diseases/bog-rot.ron", BOG_ROT);
    desk.ok(&["do", "add Pat", "infect Pat bog rot"]);
    fs::remove_file(desk.path("diseases/bog-rot.ron")).unwrap();
    for name in ["bog rot", "srd/bog-rot"] {
        holds(&desk.ok(&["card", name]), &["Bog rot", "DC 14", "file is gone"]);
    }
    desk.ok(&["do", "end Pat"]);
    desk.refused(&["card", "srd/bog-rot"]);
    holds(&desk.ok(&["do", "reveal Pat bog rot"]), &["Bog rot"]);
}
