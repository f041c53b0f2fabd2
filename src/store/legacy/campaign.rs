//! A whole campaign file.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::effects::effect;
use super::log;
use super::patient::{patient, rename};
use super::syntax::{Node, Rewrite};
use crate::ids::DiseaseId;
use crate::library::Library;
use crate::words::spaced;

const RULESETS: [&str; 6] = ["srd", "staged", "tracks", "onset", "virulence", "chronic"];

/// The campaign in the spelling of format 2, if it says that it is in format 1.
pub fn upgrade_campaign(text: &str) -> Option<String> {
    let root = Node::root(text)?;
    let version = root.field("version").filter(|version| version.text == "1")?;
    let (mut rewrite, mut ids) = (Rewrite::of(text), BTreeSet::new());
    rewrite.replace(version.text, "2");
    for part in root.children() {
        match part.key {
            "roster" => part.children().for_each(|entry| patient(entry, &mut rewrite)),
            "log" => part.children().zip(0..).for_each(|(row, id)| log::row(row, id, &mut rewrite)),
            _ => {}
        }
        part.walk(&mut |node| {
            effect(node, &mut rewrite);
            hurt(node, &mut rewrite);
            ids.extend(disease_id(node));
        });
    }
    if let Some(old) = root.field("settings") {
        settings(old, &ids, &mut rewrite);
    }
    Some(rewrite.finish())
}

/// `ids` are those of all the diseases that the file speaks of.
fn settings<'a>(settings: Node<'a>, ids: &BTreeSet<&str>, rewrite: &mut Rewrite<'a>) {
    let names = ids.iter().map(|id| format!("{id:?}: {:?}", name(id))).join(", ");
    rewrite.prefix(settings.inside, format!("game: D35, disease_names: {{{names}}},"));
    for departed in settings.list("departed") {
        rename(departed, &[("hushed", "redactions")], rewrite);
    }
}

/// Death Points come first in a creature's harm and in an event. Anywhere else they are a scene.
fn hurt<'a>(node: Node<'a>, rewrite: &mut Rewrite<'a>) {
    let mut respell = |harm: Node<'a>| {
        if let Some(hurt) = harm.children().next().filter(|hurt| hurt.text == "DeathPoints") {
            rewrite.replace(hurt.text, "Tally(DeathPoints)");
        }
    };
    match (node.key, node.head) {
        ("harm", _) => node.children().for_each(respell),
        (_, "Harmed" | "Healed") => respell(node),
        _ => {}
    }
}

fn disease_id(node: Node<'_>) -> Option<&str> {
    let id = node.text.strip_prefix('"')?.strip_suffix('"')?;
    let (ruleset, slug) = id.split_once('/')?;
    let is_slug = slug.chars().all(|c| c.is_alphanumeric() || c == '-');
    (RULESETS.contains(&ruleset) && is_slug).then_some(id)
}

/// Format 1 kept no names. The reader mends those of the diseases whose definitions it holds.
fn name(id: &str) -> String {
    let id = DiseaseId(id.into());
    let shipped = Library::builtin().get(&id);
    shipped.map_or_else(|_| spaced(id.slug()), |disease| disease.name_in_prose().into())
}
