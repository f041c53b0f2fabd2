//! A mummy's touch, and twelve days to the temple.

use crate::driver::keys;
use crate::seat::{HROALD, Seat};

const MIREL: &str = "add Mirel level=7 hp=38 fort=5 wis=16 heal=9 cl=7";

fn touched(width: u16, height: u16) -> Seat {
    let rot = "infect Hroald mummy-rot from=mummy";
    let mut seat = Seat::with(&[HROALD, MIREL, rot, "advance 1m"]);
    seat.resize(width, height);
    seat
}

/// Lets the odds come in until they show these words.
fn until(seat: &mut Seat, words: &str) {
    while !seat.text().contains(words) && seat.app.is_waiting() {
        seat.wait();
    }
}

fn assigned(seat: &Seat) -> Vec<String> {
    let supplies = seat.state().supplies(seat.patient("Hroald"));
    supplies.iter().map(|supply| supply.act.spec.to_string()).collect()
}

#[test]
fn the_trek_is_set_up_from_the_forecast_and_then_plays_itself() {
    for (width, height) in [(80, 24), (120, 36)] {
        let mut seat = touched(width, height);
        until(seat.press("f12").shows("alive in 12 days"), "if Mirel prepares");
        seat.shows("Nothing that they have saves Hroald").shows("if Mirel prepares remove curse");
        seat.press("<enter>").shows("casts ");
        assert_eq!(assigned(&seat), ["remove curse", "remove disease"]);
        seat.press("u");
        assert!(assigned(&seat).is_empty());

        until(seat.press("12f").shows("alive in 12 days"), "if Mirel prepares");
        seat.press("<enter>12d");
        while seat.app.campaign().present().moment.step.pause.is_some() {
            seat.press("<enter>");
        }
        assert!(seat.patient("Hroald").creature.is_alive());
        assert!(seat.patient("Hroald").cases().is_empty(), "{}", seat.text());
    }
}

#[test]
fn the_orders_menu_prepares_and_assigns_in_under_twenty_keys() {
    const KEYS: &str = "ocurs 2<enter>dise<enter><esc>";
    assert!(keys(KEYS).len() < 20);
    for (width, height) in [(80, 24), (120, 36)] {
        let mut seat = touched(width, height);
        seat.press(KEYS).shows("casts 3/3");
        assert_eq!(assigned(&seat), ["remove curse", "remove disease"]);
        seat.press("c").shows("remove curse, by Mirel").shows("2 of 2 left");
        seat.press("<enter>").shows("casts 2/3");
    }
}

#[test]
fn a_caster_prepares_from_the_spell_menu() {
    touched(80, 24).press("jcprep<enter>bless 2<enter>").shows("casts 2/2").shows("bless 2/2");
}
