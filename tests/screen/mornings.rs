//! What `d` takes in, and what the screen says of a crowd and of a player's die.

use crate::seat::{HROALD, OSRIC, Seat};

#[test]
fn a_bite_in_the_second_round_is_reported_on_its_own_morning() {
    let mut seat = Seat::with(&[HROALD, "advance 1r", "infect Hroald srd/mindfire"]);
    // Mindfire incubates for exactly a day, and then calls for a save each day.
    seat.press("d").shows("Day 2, 08:00:06").shows("tell the players");
    seat.press("d").shows("Day 3, 08:00:06").shows("to recover");
}

#[test]
fn one_patients_symptoms_do_not_cut_the_morning_short_for_the_next() {
    let lines =
        [HROALD, OSRIC, "infect Hroald srd/mindfire", "advance 20m", "infect Osric srd/mindfire"];
    let mut seat = Seat::with(&lines);
    seat.press("d").shows("Day 2, 08:20").hides("Paused");
}

#[test]
fn a_morning_ends_with_its_first_hour_and_waits_only_for_the_watched() {
    let late = [HROALD, "advance 1h", "infect Hroald srd/mindfire"];
    let unwatched = ["add Miller npc=yes", "advance 5m", "infect Miller srd/mindfire"];
    for lines in [late, unwatched] {
        let mut seat = Seat::with(&lines);
        assert_eq!(format!("{:#}", seat.press("d").state().now().time_of_day()), "08:00");
    }
}

#[test]
fn the_digest_counts_a_crowd_as_its_pane_does() {
    let lines = [
        "add Serf count=12 group=Mill",
        "infect @Mill srd/mindfire",
        "add Cook count=2 group=Mill",
    ];
    let mut seat = Seat::with(&lines);
    seat.resize(120, 36).press(":infect \"Cook 1,Cook 2\" srd/mindfire stage=1<enter>");
    seat.shows("Mill: 2 newly infected, 2 fell ill. Now 14 infected, 2 with symptoms");
    seat.shows("Mindfire: 14 infected, 2 with symptoms");
}

#[test]
fn the_dice_prompt_says_whom_a_check_is_for_and_keeps_the_name_until_diagnosis() {
    let ill = ["infect Hroald srd/mindfire stage=1", "rest Hroald", "care Hroald by=Osric"];
    let mut seat = Seat::with(&[&[HROALD, OSRIC, "set Osric rolls=yes"], &ill[..]].concat());
    seat.press(":save Hroald<enter>").shows("Osric rolls Heal +11 for Hroald · Day 1");
    seat.press("<esc>:reveal Hroald<enter>:save Hroald<enter>").shows("for Hroald · Mindfire");
}

#[test]
fn one_key_takes_away_a_long_rest_in_a_game_that_has_them() {
    let mut seat = Seat::with(&["prefer 5e", "add Pat hp=20", "damage Pat 5"]);
    assert_eq!(seat.press("z").press("d").patient("Pat").creature.hp(), 15);
    assert_eq!(seat.press("d").patient("Pat").creature.hp(), 20);
    Seat::with(&[HROALD]).press("z").shows("This game has no long rests");
}

#[test]
fn a_player_with_disadvantage_is_asked_for_the_lower_die() {
    let lines = ["prefer 5e", "add Pat fort=2 rolls=yes", "infect Pat sewer plague stage=3"];
    let mut seat = Seat::with(&lines);
    seat.shows("with disadvantage vs DC 11").shows("36%");
    seat.press("d").shows("Pat rolls Con save +2 with disadvantage").shows("the lower of two d20s");
}
