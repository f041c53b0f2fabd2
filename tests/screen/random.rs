//! Seeded random keys, pastes, clicks and resizes.

use crossterm::event::{Event, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use plaguebook::dice::Stream;
use plaguebook::store::format;

use crate::driver::keys;
use crate::seat::Seat;

const KEYS: &str = "dhwrn+aexstcboifvpmuUl/FNC:?qjkgG 123=-\"é疫\
    <enter><enter><enter><enter><esc><esc><esc><esc><down><down><down><up><tab><backtab>\
    <left><right><pagedown><pageup><home><end><delete><backspace><ctrl-u>";
const PASTES: [&str; 4] = ["\u{1b}[2J\u{7}", "Imp\nhp 13\nFort +3", "=1+1 \u{202e}👩‍👩‍👧", ""];

fn pick<T: Clone>(dice: &mut Stream, items: &[T]) -> T {
    items[dice.die(items.len() as u32) as usize - 1].clone()
}

#[test]
fn no_run_of_keys_breaks_the_screen_or_the_campaign() {
    let runs = if std::env::var_os("PLAGUEBOOK_SOAK").is_some() { 200 } else { 6 };
    let (escape, keys) = (keys("<esc>").remove(0), keys(KEYS));
    for seed in 0..runs {
        let (mut seat, dice) = (Seat::demo(), &mut Stream::new(seed));
        for _ in 0..500 {
            let (column, row) = (dice.die(130) as u16 - 1, dice.die(40) as u16 - 1);
            let mouse = |kind| {
                Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE })
            };
            // An export would land in the working directory.
            let event = match dice.die(50) {
                _ if seat.text().contains(" Export ") => escape.clone(),
                1 => Event::Paste(pick(dice, &PASTES).into()),
                2 => mouse(MouseEventKind::Down(MouseButton::Left)),
                3 => mouse(pick(dice, &[MouseEventKind::ScrollUp, MouseEventKind::ScrollDown])),
                4 => {
                    seat.resize(column + 20, row + 3);
                    continue;
                }
                _ => pick(dice, &keys),
            };
            seat.send(event);
            // Quitting is declined, and so is the editor.
            seat.app.wants_out();
            assert!(!seat.text().contains(|c: char| c.is_control() && c != '\n'), "seed {seed}");
        }
        let snapshot = seat.app.campaign().snapshot();
        let reread = format::decode(format::encode(snapshot).unwrap().as_bytes());
        assert!(reread.is_ok_and(|reread| reread == *snapshot), "seed {seed}");
    }
}

#[test]
fn every_screen_survives_every_small_size_and_comes_back_whole() {
    let screens = [
        "",
        "d",
        "a",
        "x",
        "x<right>",
        "t",
        "o",
        "m",
        "+",
        "f",
        "p",
        "l",
        "/a",
        ":",
        "?",
        "<backtab>k",
        "U",
    ];
    for screen in screens {
        let mut seat = Seat::demo();
        let whole = seat.press(screen).settle().text();
        for width in [0, 1, 2, 3, 4, 5, 7, 9, 12, 20, 45] {
            for height in [0, 1, 2, 3, 4, 6, 10] {
                seat.resize(width, height);
            }
        }
        assert_eq!(seat.resize(80, 24).settle().text().lines().last(), whole.lines().last());
    }
}
