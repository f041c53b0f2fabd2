//! A roster entry: its creature, its sheet, its orders and its cases.

use itertools::Itertools;

use super::syntax::{Node, Rewrite, after, before};

pub fn patient<'a>(patient: Node<'a>, rewrite: &mut Rewrite<'a>) {
    rename(patient, &[("chores", "timers"), ("hushed", "redactions")], rewrite);
    for case in patient.list("cases") {
        rename(case, &[("facts", "info"), ("course", "state")], rewrite);
        let Some(facts) = case.field("facts") else { continue };
        rename(facts, &[("terms", "params")], rewrite);
        if let Some(terms) = facts.field("terms") {
            rename(terms, &[("strain", "variety")], rewrite);
        }
    }
    if let Some(old) = patient.field("creature") {
        creature(old, rewrite);
    }
}

pub fn rename<'a>(node: Node<'a>, keys: &[(&str, &str)], rewrite: &mut Rewrite<'a>) {
    for child in node.children() {
        if let Some((_, new)) = keys.iter().find(|(old, _)| *old == child.key) {
            rewrite.replace(child.key, *new);
        }
    }
}

/// Its fields become the patient's own.
fn creature<'a>(creature: Node<'a>, rewrite: &mut Rewrite<'a>) {
    let Some(last) = creature.children().last() else { return };
    rewrite.replace(before(creature.entry, creature.inside), "");
    rewrite.replace(after(creature.entry, last.text), ",");
    rename(creature, &[("afflictions", "effects")], rewrite);
    for immunity in creature.list("immunities").flat_map(Node::children) {
        if immunity.head == "Strain" {
            rewrite.replace(immunity.head, "Variety");
        }
    }
    if let Some(old) = creature.field("sheet") {
        sheet(old, rewrite);
    }
    if let Some(old) = creature.field("orders") {
        orders(old, rewrite);
    }
}

/// Typed fields become a map of what the GM would type.
fn sheet<'a>(sheet: Node<'a>, rewrite: &mut Rewrite<'a>) {
    rewrite.replace(before(sheet.text, sheet.inside), "{");
    rewrite.replace(after(sheet.text, sheet.inside), "}");
    for field in sheet.children().filter(|field| !field.key.is_empty()) {
        let word = if field.key == "reflex" { "ref".into() } else { field.key.replace('_', "-") };
        let typed = match (field.key, field.unwrapped().text) {
            ("cold", r#""-""# | r#""–""# | r#""—""# | r#""--""#) => r#""immune""#.into(),
            (_, text) if text.ends_with(['"', '#']) => text.into(),
            (_, "None") => r#""""#.into(),
            (_, "true") => r#""yes""#.into(),
            (_, "false") => r#""no""#.into(),
            (_, bare) => format!("{:?}", bare.to_lowercase()),
        };
        rewrite.replace(field.key, format!("{word:?}"));
        rewrite.replace(field.text, typed);
    }
}

/// The routines and the regimen become one list of the orders given.
fn orders<'a>(orders: Node<'a>, rewrite: &mut Rewrite<'a>) {
    let (isolation, routines): (Vec<_>, Vec<_>) =
        orders.list("routines").map(|word| word.text).partition(|word| *word == "Isolation");
    let routines = routines.into_iter().map(|word| format!("({word}, [])"));
    let course = orders.field("regimen").map(|old| format!("(Course, [{}])", regimen(old)));
    let given = routines.chain(course).sorted().dedup().join(", ");
    let mut new = format!("isolated: {}, given: [{given}],", !isolation.is_empty());
    for old in orders.children().filter(|field| matches!(field.key, "routines" | "regimen")) {
        rewrite.replace(old.entry, std::mem::take(&mut new));
    }
}

fn regimen(regimen: Node) -> String {
    let helper = |helper: Node| match helper.head {
        "Member" => format!("Creature({})", helper.inside),
        "Bonus" => format!("Number({})", helper.inside),
        _ => helper.text.into(),
    };
    let particulars = regimen.children().filter_map(|field| {
        let value = field.present()?;
        Some(match field.key {
            "doctor" if value.head == "Member" => format!("(By, {})", helper(value)),
            "doctor" => format!("(Heal, {})", helper(value)),
            "brewer" => format!("(Brewer, {})", helper(value)),
            "budget" => format!("(Budget, Number({}))", value.text),
            "drug" => format!("(Drug, Word({}))", value.text),
            // For the reader to refuse.
            _ => field.entry.into(),
        })
    });
    particulars.sorted().join(", ")
}
