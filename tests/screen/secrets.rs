//! What reaches the players' view, and the players' part of the digest.

use crate::seat::Seat;

/// She fails every save but a natural 20.
const ANA: &str = "add Ana level=5 hp=40 str=60 con=14 fort=-30";

#[test]
fn the_harm_of_a_case_kept_hidden_is_told_only_to_the_gm() {
    let mut seat = Seat::with(&[ANA, "infect Ana srd/red-ache", "hide Ana", "set Ana watch=no"]);
    seat.press(":condition Ana dazzled for=1h<enter>6d");
    seat.shows("† Ana red ache").shows("Str 60→").shows("› Ana no longer dazzled");
    let told = seat.text().split_once("tell the players").unwrap().1.to_owned();
    assert!(!told.contains("Str"), "{told}");
    seat.press("p").shows("Ana · 40/40 hp").hides("Str").hides("Unwell");
    seat.press("p:reveal Ana symptoms<enter>p").shows("Str 60→").shows("Unwell");
}

#[test]
fn meeting_an_npc_does_not_publish_their_past() {
    let past = ["add Spy npc=yes hp=20", "damage Spy 7", "set Spy known=yes", "damage Spy 2"];
    Seat::with(&past).press("p").shows("takes 2").hides("takes 7");
}

#[test]
fn deaths_among_npcs_whom_the_players_know_are_theirs_to_hear() {
    let mut seat =
        Seat::with(&["add Miller count=3 group=Mill known=yes", "add Spy count=2 group=Ring"]);
    seat.press(":kill all<enter>").shows("› Mill: 3 died").shows("† Ring: 2 died");
}

#[test]
fn a_line_that_may_be_read_aloud_marks_the_name_in_it() {
    let mut seat = Seat::with(&[ANA, "infect Ana filth-fever stage=1"]);
    seat.press("cremove dis<enter>").shows("is over the illness († is cured of filth fever)");
}
