//! Making a campaign, playing it and reading it back.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::desk::{BINARY, Desk, HROALD, Ran, encodings, holds, lacks};

#[test]
fn the_first_call_makes_a_campaign_and_the_next_finds_it() {
    let desk = Desk::empty();
    desk.ok(&["do", HROALD]);
    assert_eq!(desk.names(), ["Hroald"]);
    assert_eq!(desk.ok(&["campaigns"]), "* my-campaign\n");
}

#[test]
fn calls_that_need_no_campaign_make_none() {
    let desk = Desk::empty();
    for call in ["list", "paths", "check", "backups", "campaigns"] {
        desk.ok(&[call]);
    }
    assert_eq!(desk.root().read_dir().unwrap().count(), 0);
}

#[test]
fn the_current_campaign_is_the_last_one_made_or_played() {
    let desk = Desk::new();
    desk.ok(&["new", "The Salt Road"]);
    desk.ok(&["do", "add Pippa"]);
    desk.ok(&["--campaign", "ABBEY", "do", HROALD]);
    assert_eq!(desk.names(), ["Hroald"]);
    holds(&desk.ok(&["status", "--campaign", "the salt road"]), &["Pippa"]);
    holds(&desk.refused(&["--campaign", "abey", "status"]), &["did you mean “abbey”"]);
    holds(&desk.refused(&["new", "abbey"]), &["already a campaign"]);
}

#[test]
fn a_file_can_be_anywhere() {
    let desk = Desk::new();
    holds(&desk.refused(&["--file", "side.ron", "status"]), &["side.ron"]);
    desk.ok(&["--file", "side.ron", "new", "Side quest"]);
    desk.ok(&["--file", "side.ron", "do", "add Pippa"]);
    holds(&desk.ok(&["--file", "side.ron", "status"]), &["Side quest", "Pippa"]);
    holds(&desk.refused(&["--file", "side.ron", "new", "Other"]), &["not overwritten"]);
    assert!(desk.names().is_empty());
}

#[test]
fn status_gives_current_figures() {
    let status = Desk::fevered().json(&["status"]);
    assert_eq!(status["elapsed_seconds"], 3 * 86_400);
    // Con 14 to 12 costs a point of Fort, and a hit point for each of five levels.
    let expected = json!({
        "name": "Hroald", "alive": true, "hp": 37, "max_hp": 37, "conditions": [],
        "abilities": {"str": 10, "dex": 10, "con": 12, "int": 10, "wis": 10, "cha": 10},
        "saves": {"fort": 5, "ref": 0, "will": 0},
    });
    let hroald = &status["creatures"][0];
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&hroald[key], value, "{key}");
    }
    let case = ["disease", "stage", "dc"].map(|key| hroald["cases"][0][key].clone());
    assert_eq!(case, [json!("staged/filth-fever"), json!(2), json!(12)]);
}

#[test]
fn a_missing_score_is_null() {
    let desk = Desk::new();
    desk.ok(&["do", "add Bones con=-"]);
    assert_eq!(desk.creatures()[0]["abilities"].get("con"), Some(&Value::Null));
}

#[test]
fn do_prints_each_roll_and_what_to_tell_the_players() {
    let desk = Desk::new();
    let exposed = desk.ok(&["do", HROALD, "expose hro filth-fever", "--dice", "d20=4 d3=1"]);
    holds(&exposed, &["4+6 = 10 vs DC 12", "catches filth fever"]);
    lacks(&exposed, &["Tell the players"]);
    holds(&desk.ok(&["do", "advance 1d"]), &["Day 2", "Tell the players", "The bite"]);
}

#[test]
fn given_dice_carry_over_from_line_to_line_and_spare_ones_are_reported() {
    let desk = Desk::new();
    let save = "save Hroald fort dc=15";
    let ran = desk.run(&["do", HROALD, save, save, "--dice", "d20=8,9,10", "--json"]);
    let events = ran.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let checks = events.filter_map(|event| event.get("check").cloned());
    let checks: Vec<_> = checks.map(|check| json!([check["die"], check["passed"]])).collect();
    assert_eq!(checks, [json!([8, false]), json!([9, true])]);
    holds(&ran.err, &["not needed"]);
}

#[test]
fn lines_run_all_or_none() {
    let desk = Desk::fevered();
    let before = desk.saved();
    let ran = desk.run(&["do", "advance 1d", "add Pippa", "rest Hrold"]);
    assert_eq!(ran.out, "");
    holds(&ran.refusal(), &["line 3", "did you mean “Hroald”"]);
    assert_eq!(desk.saved(), before);
}

#[test]
fn a_script_is_read_from_stdin_however_it_was_saved() {
    for (encoding, bytes) in encodings("add Éowyn\n\n# a comment\nadvance 2h\n") {
        let desk = Desk::new();
        assert_eq!(Ran::of(desk.command(&["do", "-"]).write_stdin(bytes)).code, Some(0));
        assert_eq!(desk.names(), ["Éowyn"], "{encoding}");
        assert_eq!(desk.json(&["status"])["elapsed_seconds"], 7200);
    }
}

#[test]
fn a_story_is_the_same_in_one_call_or_in_many() {
    let party = ["do", "add Monk count=12 group=Abbey level=3", "infect @Abbey staged/slimy-doom"];
    let (whole, pieces) = (Desk::new(), Desk::new());
    whole.ok(&[&party[..], &["advance 6d"]].concat());
    pieces.ok(&party);
    (0..8).for_each(|_| _ = pieces.ok(&["do", "advance 18h"]));
    assert_eq!(whole.ok(&["log"]), pieces.ok(&["log"]));
    assert_eq!(whole.saved(), pieces.saved());
}

#[test]
fn players_learn_a_name_only_by_diagnosis_and_never_a_dc() {
    let desk = Desk::fevered();
    desk.ok(&["do", "add Ysolde", "infect Ysolde cackle fever", "note the well is poisoned"]);
    let calls: [&[&str]; 6] = [
        &["status"],
        &["status", "--json"],
        &["log"],
        &["log", "--json"],
        &["export", "recap"],
        &["export", "log"],
    ];
    let shown = |call: &[&str]| desk.ok(&[call, &["--players"]].concat()).to_lowercase();
    for call in calls {
        holds(&shown(call), &["hroald", "wet sheets"]);
        lacks(&shown(call), &["filth", "cackle", "dc", "poisoned", "1d3"]);
    }
    desk.ok(&["do", "reveal Hroald"]);
    for call in calls {
        holds(&shown(call), &["filth"]);
        lacks(&shown(call), &["cackle", "dc"]);
    }
    assert_eq!(desk.json(&["status", "--players"])["creatures"][1]["cases"], json!([]));
}

#[test]
fn bad_usage_exits_with_2() {
    let desk = Desk::new();
    let calls: [&[&str]; 6] = [
        &["statsu"],
        &["do"],
        &["do", "advance 1d", "--dice", "d20=21"],
        &["new", "X", "--ruleset", "stagd"],
        &["--campaign", "a", "--file", "b", "status"],
        &["forecast", "srd/shakes", "--runs", "0"],
    ];
    for call in calls {
        let ran = desk.run(call);
        assert_eq!((ran.code, ran.out.as_str()), (Some(2), ""), "{call:?}");
    }
}

#[test]
fn input_past_a_limit_is_refused_in_one_line() {
    let desk = Desk::fevered();
    let before = desk.saved();
    for line in ["advance 9999999999d", "add Rat count=99999999", "advance 1d4 days"] {
        assert_eq!(desk.refused(&["do", line]).lines().count(), 1, "{line}");
    }
    assert_eq!(desk.saved(), before);
}

#[test]
fn a_closed_pipe_is_no_fault_and_the_action_stands() {
    let desk = Desk::new();
    let calls: [&[&str]; 4] =
        [&["do", HROALD], &["log", "--json"], &["export", "cards"], &["completions", "bash"]];
    for call in calls {
        let (_, closed) = std::io::pipe().map(|(reader, writer)| (drop(reader), writer)).unwrap();
        let mut command = desk.program(BINARY);
        let ran = command.args(call).stdout(closed).stderr(Stdio::piped()).output().unwrap();
        assert!(ran.status.success() && ran.stderr.is_empty(), "{call:?}: {ran:?}");
    }
    assert_eq!(desk.names(), ["Hroald"]);
}

#[test]
fn without_a_terminal_the_screen_points_to_the_command_line() {
    let desk = Desk::empty();
    for call in [&[][..], &["demo"]] {
        holds(&desk.refused(call), &["needs a terminal", "plaguebook do"]);
    }
    assert_eq!(desk.root().read_dir().unwrap().count(), 0);
}

#[test]
fn paths_lie_under_the_home_folder() {
    let desk = Desk::new();
    let paths = desk.ok(&["paths"]);
    holds(&paths, &["abbey.ron", "backups", "diseases", "calendars", "config.ron"]);
    let home = desk.root().file_name().unwrap().to_str().unwrap();
    paths.lines().for_each(|line| holds(line, &[home]));
}

#[test]
fn completions_name_the_calls() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        holds(&Desk::empty().ok(&["completions", shell]), &["plaguebook", "forecast", "players"]);
    }
}

#[test]
fn the_digest_gives_the_new_figures_of_someone_added_in_the_same_call() {
    let told = Desk::empty().ok(&["do", "add Ana con=14", "harm Ana con 3"]);
    assert!(told.contains("Con 14→11"), "{told}");
}
