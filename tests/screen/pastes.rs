//! Stat blocks that need more of the GM than Enter.

use crossterm::event::Event;

use crate::seat::Seat;

#[test]
fn two_columns_are_a_choice() {
    let mut seat = Seat::with(&[]);
    seat.send(Event::Paste(include_str!("../import/samples/paste-two-columns.txt").into()));
    seat.shows("2 HD, 11 hp").shows("6 HD, 45 hp").press("<down><enter><enter>");
    assert_eq!(seat.patient("Bog Hound Alpha").creature.max_hp(), 45);
}

#[test]
fn what_was_not_read_is_named() {
    let mut seat = Seat::with(&[]);
    let block = include_str!("../import/samples/paste-race.txt").replace("Con 14", "Con l4");
    seat.send(Event::Paste(block));
    seat.shows("Could not read con;");
    seat.send(Event::Paste(include_str!("../import/samples/paste-pf2.txt").into()));
    seat.shows("PF2 stat block");
}
