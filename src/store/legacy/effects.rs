//! The effects that 0.1 spelt otherwise, in a disease file or anywhere in a campaign.

use itertools::Itertools;

use super::syntax::{Node, Rewrite};

/// A disease file has no version, so any of them may use these words.
pub fn upgrade_disease(text: &str) -> String {
    let mut rewrite = Rewrite::of(text);
    if let Some(root) = Node::root(text) {
        root.walk(&mut |node| effect(node, &mut rewrite));
    }
    rewrite.finish()
}

/// Respells `node` if it is such an effect.
pub fn effect<'a>(node: Node<'a>, rewrite: &mut Rewrite<'a>) {
    let only = || node.children().exactly_one().ok();
    match node.head {
        "BurningUp" => rewrite.replace(node.head, "HalvesCold"),
        "Wasting" if only().is_some() => rewrite.replace(node.head, "MaxHpToNone"),
        "Fever" if let Some((_, points)) = node.children().collect_tuple() => {
            rewrite.replace(node.head, "Lowers");
            rewrite.suffix(points.text, r#", "fever""#);
        }
        "Sp" | "Essence" if let Some(points) = only() => {
            let pool = if node.head == "Sp" { "SP" } else { "Essence" };
            rewrite.replace(node.head, "Pool");
            rewrite.prefix(points.text, format!("{pool:?}, "));
        }
        "Advised" | "Adviser" if let Some(total) = only() => {
            let does = match node.head {
                "Advised" => "follows a healer's precautions",
                _ => "takes a healer's own precautions",
            };
            rewrite.replace(node.head, "Token");
            rewrite.prefix(total.text, format!("{}, ", node.head));
            rewrite.suffix(total.text, format!(", {:?}", format!("{does} (Heal {})", total.text)));
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_old_word_is_respelt_once() {
        for (old, new) in [
            ("Fever(Int, 2,)", r#"Lowers(Int, 2, "fever",)"#),
            ("Wasting(5)", "MaxHpToNone(5)"),
            ("Sp (3)", r#"Pool ("SP", 3)"#),
            ("Essence(1)", r#"Pool("Essence", 1)"#),
            ("BurningUp", "HalvesCold"),
            ("Advised(17)", r#"Token(Advised, 17, "follows a healer's precautions (Heal 17)")"#),
            ("Adviser(-3)", r#"Token(Adviser, -3, "takes a healer's own precautions (Heal -3)")"#),
        ] {
            let within = |effect| format!("(say: {old:?}, // {old}\neffects: [{effect}])");
            assert_eq!(upgrade_disease(&within(old)), within(new));
            assert_eq!(upgrade_disease(&within(new)), within(new));
        }
    }
}
