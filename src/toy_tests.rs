//! A ruleset needs only its own module and its entry in the list. `rulesets::toy` has no more.

use crate::campaign::parse::{Hint, Scope, parse};
use crate::campaign::{Campaign, RunOptions};
use crate::library::Library;
use crate::view::menus::{self, Choice, Subject};

const HICCUPS: &str = r#"(name: "Hiccups", routes: [Ingested], rules: Toy(hiccups: 4))"#;

struct Table(Campaign, Library);

impl Table {
    fn ill() -> Self {
        let mut library = Library::default();
        library.add_disease(HICCUPS, None).unwrap();
        let mut table = Self(Campaign::new("Toy", 1), library);
        table.run(&["add Pat lungs=2", "infect Pat hiccups how=laughing"]);
        table
    }

    fn scope(&self) -> Scope<'_> {
        Scope { state: self.0.state(), library: &self.1, selected: &[] }
    }

    /// Says whether Pat is still ill afterwards.
    fn run(&mut self, lines: &[&str]) -> bool {
        for line in lines {
            let command = parse(line, self.scope()).unwrap();
            self.0.execute(&command, &self.1, RunOptions::default()).unwrap();
        }
        !self.0.state().roster[0].cases().is_empty()
    }
}

#[test]
fn its_words_are_read_and_run() {
    // Four hiccups and one more an hour, of which each gulp stills two.
    let drink = "treat Pat cold water gulps=2";
    assert!(!Table::ill().run(&[drink]));
    assert!(Table::ill().run(&["set Pat lungs=1", drink]));
    assert!(Table::ill().run(&["advance 1h", drink]));
    assert!(!Table::ill().run(&["hush Pat", "advance 1h", drink]));
    assert!(!Table::ill().run(&["scene Pat fright"]));
}

#[test]
fn its_words_are_completed() {
    let table = Table::ill();
    for (begun, word) in [
        ("treat Pat cold", "cold-water"),
        ("treat Pat cold-water g", "gulps="),
        ("order Pat hu", "hush"),
        ("scene Pat fri", "fright"),
        ("set Pat lu", "lungs="),
        ("expose Pat hiccups how=l", "laughing"),
    ] {
        assert_eq!(Hint::of(begun, table.scope()).unwrap().completions[0].word, word);
    }
}

#[test]
fn its_words_are_in_the_menus() {
    let Table(campaign, _) = Table::ill();
    let state = campaign.state();
    let subject = Subject::new(state, &[state.roster[0].creature.id]);
    let has = |menu: Vec<Choice>, label: &str| menu.iter().any(|choice| choice.label == label);
    assert!(has(menus::treatments(&subject), "cold water"));
    assert!(has(menus::orders(&subject), "[ ] hush"));
    assert!(has(menus::scenes(&subject), "got a fright"));
    assert!(state.settings.offered().field("lungs").is_ok());
}

#[test]
fn its_words_are_in_the_reference() {
    let page = crate::manual::reference();
    for row in [
        "| `toy` | Hiccups | `[how=ordinary\\|laughing]` |",
        "| `lungs` | Hiccups that each gulp stills; 1 by default | Toy |",
        "| `cold-water` | `gulps=N` | A drink from the far rim | Toy |",
        "| `hush WHO [on\\|off]` | No talking |",
        "| `fright` |  | Got a fright | Toy |",
    ] {
        assert!(page.contains(row), "{row}");
    }
}
