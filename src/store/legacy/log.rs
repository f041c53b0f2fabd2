//! A row of the log: the time, the creature, the disease, who may see it, and the event.

use super::syntax::{Node, Rewrite};

/// Its `id` is its place in the log, by which format 1 marked what was hidden.
pub fn row<'a>(row: Node<'a>, id: u64, rewrite: &mut Rewrite<'a>) {
    let Some(event) = row.children().nth(4) else { return };
    rewrite.prefix(row.inside, format!("{id}, "));
    match event.head {
        "Check" => check(event, rewrite),
        "Tell" if event.inside == r#""is over the illness""# => {
            rewrite.replace(event.text, "Subsided");
        }
        _ => {}
    }
}

fn check<'a>(check: Node<'a>, rewrite: &mut Rewrite<'a>) {
    for field in check.children() {
        match (field.key, field.text) {
            ("trial", kind) => {
                rewrite.replace(field.key, "kind");
                match kind {
                    "End" => rewrite.replace(kind, r#"Other("END")"#),
                    "Balance" | "Medicine" | "Alchemy" => {
                        rewrite.replace(kind, format!("Other({kind:?})"));
                    }
                    _ => {}
                }
            }
            ("passed", "true") => rewrite.replace(field.entry, "degree: Success,"),
            ("passed", "false") => rewrite.replace(field.entry, "degree: Failure,"),
            _ => {}
        }
    }
}
