//! The outlook call.

use crate::desk::{Desk, holds};

#[test]
fn an_outlook_tries_a_line_on_a_copy_and_changes_nothing() {
    let desk = Desk::new();
    desk.ok(&["do", "add Cottar count=40 group=Vale", "infect \"Cottar 1,Cottar 2\" plague"]);
    let (saved, asked) = (desk.saved(), ["outlook", "@Vale", "--days", "30", "--runs", "20"]);
    let plain = desk.json(&asked);
    let apart = desk.json(&[&asked[..], &["--try", "policy @Vale isolate"]].concat());
    assert_eq!([&plain["runs"], &plain["days"], &plain["creatures"]], [20, 30, 40]);
    assert_eq!(plain["by_day"][0]["day"], 1);
    assert_eq!(plain["by_day"][0]["ill"], 2.0);
    assert_eq!(plain["by_day"][29]["dead"], plain["dead"]);
    assert!(plain["infected"].as_f64().unwrap() > 10.0, "{plain}");
    assert_eq!(apart["infected"], 2.0);
    holds(&desk.ok(&asked), &["40 creatures, over 30 days and 20 runs"]);
    holds(&desk.refused(&["outlook", "all", "--try", "quarantine Dale"]), &["--try", "Dale"]);
    assert_eq!(desk.saved(), saved);
}
