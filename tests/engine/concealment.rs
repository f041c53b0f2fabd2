//! A case that the GM hides: the players get what a campaign without it would have given them.

use itertools::Itertools;
use plaguebook::campaign::{Done, RunOptions};
use plaguebook::rules::{Answer, DiceOverrides, Event, Knowledge};
use plaguebook::view::digest::Digest;
use plaguebook::view::players::Scene;

use crate::secrecy::seen;
use crate::story::{Story, soaking};
use crate::support::{FIGHTER, Table};

/// Whatever might be done to Bo or near him. `advance next` is left out, since it is the GM's own
/// choice to stop the clock at a secret.
const FORMS: [&str; 25] = [
    "prepare Ana CURE SMALL",
    "assign PREPARED all|Bo |now",
    "cast all CURE by=Ana",
    "advance SMALLr|Nm|Nh|SMALLd",
    "advance Nh|SMALLd",
    "advance SMALLd",
    "damage Bo SMALL ||cold|fire",
    "damage Bo N",
    "heal Bo N",
    "hp Bo N",
    "cast Bo|all SPELL |by=Ana|amount=SMALL",
    "cast Bo lesser-restoration|restoration|cure-light-wounds",
    "treat Bo TREATMENT |by=Ana|heal=N",
    "scene Bo SCENE SMALL",
    "rest Bo|all |off",
    "care Bo by=Ana|heal=N|off",
    "care Ana by=Bo|off",
    "damage Ana N",
    "order Bo ORDER",
    "save Bo",
    "diagnose Bo by=Ana|heal=N",
    "harm Bo con|str|wis|nonlethal SMALL|-SMALL",
    "condition Bo shaken|fatigued|sickened for=Nh",
    "set Bo level=6|hp=60|con=16",
    "infect Bo|Ana INFECTION",
];

fn told(table: &Table, done: &Done) -> String {
    Digest::of(table.campaign.snapshot(), done).tell.iter().join("\n")
}

/// Who is alive, and who is on their feet.
fn bearing(table: &Table) -> Vec<(bool, bool)> {
    table.campaign.state().creatures().map(|one| (one.is_alive(), one.can_act())).collect()
}

#[test]
fn the_players_get_the_bytes_of_a_twin_campaign_without_the_case() {
    let diseases = Table::new(0).library.diseases().cloned().collect_vec();
    let (mut compared, mut deceived) = (0, 0);
    for (seed, disease) in (0..).zip(diseases.iter().cycle()).take(if soaking() {
        5_000
    } else {
        diseases.len() + 100
    }) {
        let mut story = Story::in_game(disease.rules.ruleset().game(), seed, 0);
        story.enter("set Bo hp=60").unwrap();
        let mut twin = story.table.clone();
        let stage = if seed % 3 == 0 { "" } else { "stage=1" };
        let variety = disease
            .rules
            .ruleset()
            .info()
            .variety
            .map(|it| format!("{}=3", it.word))
            .unwrap_or_default();
        story.enter(&format!("infect Bo {} {variety} {stage}", disease.id())).unwrap();
        if story.enter("hide Bo").is_err() {
            continue;
        }
        twin.run(
            if story.table.campaign.state().settings.encounter {
                "encounter start"
            } else {
                "encounter end"
            },
            "",
        );
        for _ in 0..30 {
            let form = FORMS[story.die(FORMS.len() as u32) as usize - 1];
            let line = story.fill(form);
            // A second dose of the same disease belongs to the hidden case.
            if line.contains(&*disease.id().0) {
                continue;
            }
            let Ok(done) = story.enter(&line) else { continue };
            let in_twin = twin.attempt(&line, RunOptions::default());
            let log = story.table.campaign.log().range(done.lines.clone());
            let fell =
                { log }.any(|(_, entry)| matches!(entry.event, Event::Unmasked | Event::Died));
            if fell || bearing(&story.table) != bearing(&twin) {
                break;
            }
            assert_eq!(seen(story.table.campaign.snapshot()), seen(twin.campaign.snapshot()));
            let expected = in_twin.map(|done| told(&twin, &done)).unwrap_or_default();
            assert_eq!(told(&story.table, &done), expected);
            compared += 1;
            deceived +=
                usize::from(story.table.patient("Bo").creature != twin.patient("Bo").creature);
        }
    }
    assert!(compared > 2_000 && deceived > 1_000, "{compared}, {deceived}");
}

/// A fighter of 42 hit points whom a hidden case has cost 2 Con, and so 5 of them.
fn secretly_ill() -> Table {
    let mut table = Table::with("srd", FIGHTER);
    table.run("infect Pat filth fever stage=1", "d3=1,2").run("hide Pat", "");
    table
}

fn seen_hp(table: &Table) -> i32 {
    Scene::of(table.campaign.state()).creatures[0].figures.hp
}

#[test]
fn a_correction_of_hit_points_is_in_the_players_own_figures() {
    let mut table = secretly_ill();
    table.run("hp Pat 30", "");
    assert_eq!((seen_hp(&table), table.pat().hp()), (30, 25));
    table.run("hp Pat 42", "");
    assert_eq!((seen_hp(&table), table.pat().hp()), (42, 37));
}

#[test]
fn the_gm_hears_the_true_figure_of_a_wound_and_a_collapse_shows() {
    let mut table = secretly_ill();
    let mut digest = |line| {
        let done = table.attempt(line, RunOptions::default()).unwrap();
        let Digest { secret, tell } = Digest::of(table.campaign.snapshot(), &done);
        (secret.iter().join("\n"), tell.iter().join("\n"))
    };
    assert_eq!(digest("damage Pat 12"), ("Pat hp 37→25".into(), "Pat takes 12 damage".into()));
    let (secret, tell) = digest("damage Pat 28");
    assert!(secret.contains("hp 25→-3") && tell.contains("collapses"), "{secret}\n{tell}");
    assert_eq!((seen_hp(&table), table.case().info.knowledge), (-3, Knowledge::Showing));
}

#[test]
fn harm_that_outlasts_a_hidden_case_stays_hidden_until_it_is_revealed() {
    let mut table = secretly_ill();
    table.run("cast Pat remove-disease", "");
    assert_eq!((table.stage(), seen_hp(&table), table.pat().hp()), (None, 42, 37));
    assert_eq!(seen_hp(table.run("reveal Pat", "")), 37);
    assert!(!table.patient("Pat").deceives());
}

#[test]
fn once_hidden_harm_has_healed_nothing_is_left_to_hide() {
    let mut table = secretly_ill();
    table.run("cast Pat remove-disease", "").run("advance 3d", "");
    assert!(!table.patient("Pat").deceives());
}

#[test]
fn a_case_caught_from_a_hidden_one_is_hidden_too() {
    let mut table = Table::with("onset", "level=9 hp=90 con=30 fort=-20");
    table.run("add Kim hp=90 con=30 fort=-20", "").run("infect Pat influenza stage=1", "");
    table.run("hide Pat", "").run("advance 1h", "");
    assert_eq!(table.patient("Kim").cases()[0].info.knowledge, Knowledge::Concealed);
}

#[test]
fn a_players_die_counts_in_truth_as_well_as_in_what_they_are_told() {
    let mut table = secretly_ill();
    table.run("set Pat rolls=yes", "").run("infect Pat red ache stage=1", "d6=1");
    let overrides =
        DiceOverrides { answers: vec![Answer::Face(17)], asks: true, ..DiceOverrides::default() };
    table.attempt("save Pat red ache", RunOptions { overrides, pauses: false }).unwrap();
    assert_eq!(table.checks().last().map(|check| (check.die, check.bonus)), Some((17, 5)));
}
