//! Each screen as it looks at the smallest size supported, and at a roomy one.

use plaguebook::tui::Screen;

use crate::seat::Seat;

fn look(name: &str, seat: impl Fn() -> Seat, keys: &str) {
    let at = |(width, height)| seat().resize(width, height).press(keys).settle().text();
    let both = [(80, 24), (120, 36)].map(at).join("\n");
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, both);
    });
}

macro_rules! of_the_demo {
    ($($name:ident $keys:literal,)+) => {
        $(#[test]
        fn $name() {
            look(stringify!($name), Seat::demo, $keys);
        })+
    };
}

of_the_demo! {
    staged_case "",
    tracks_case "j",
    onset_case "jj",
    virulence_case "jjj",
    chronic_case "jjjj",
    srd_case "jjjjj",
    group "G",
    digest "d",
    log "<backtab>5k",
    add "a",
    expose "xfilth",
    expose_options "xfilth<right>",
    treat "t",
    cast "c",
    orders "o",
    scene "i",
    overrule "dm",
    skip "+36h",
    forecast "f",
    players "p",
    library "l",
    palette ":",
    palette_line ":rest @party",
    help "?",
}

#[test]
fn first_run() {
    let fresh = || Seat::at(tempfile::tempdir().unwrap(), Screen::Campaign(None));
    look("first_run", fresh, "");
    look("first_ruleset", fresh, "<enter>");
    look("empty", fresh, "<enter><enter>");
}
