//! Rolling up a new disease.

use strum::VariantArray;

use super::Strain;
use crate::creature::Ability;
use crate::limits;
use crate::words::{plain, slug};

/// Each with its route, what an onlooker sees, and the line for the player.
const COMPLAINTS: [(&str, &str, &str); 6] = [
    (
        "Inhaled",
        "Shallow breath and a wet cough.",
        "Every breath stops halfway down, and something bubbles at the bottom of it.",
    ),
    (
        "Contact",
        "A weeping purple rash.",
        "A purple stain has crept out from under your cuffs, and it sticks to the cloth.",
    ),
    (
        "Ingested",
        "Cramps, and nothing stays down.",
        "Your belly clenches like a fist, and the smell of cooking drives you outside.",
    ),
    (
        "Contact",
        "Swollen joints and numb fingers.",
        "Your knuckles have puffed up like dough, and you cannot feel what you hold.",
    ),
    (
        "Inhaled",
        "Nosebleeds, and spots before the eyes.",
        "Black specks swim wherever you look, and there is blood on your pillow again.",
    ),
    (
        "Ingested",
        "Palpitations and a drenching sweat.",
        "Your heart trips over itself, and sweat runs off you while you sit quite still.",
    ),
];

fn pick<T: Copy>(choices: &[T], die: &mut dyn FnMut(u32) -> u32) -> T {
    let face = die(choices.len() as u32) as usize;
    choices[face.clamp(1, choices.len()) - 1]
}

/// The text of a homebrew file for a new disease, with its strain and DC rolled on `die`.
///
/// One in four damages an ability. A name that no file could have is cut short or replaced.
pub fn generate(name: &str, die: &mut dyn FnMut(u32) -> u32) -> String {
    let name: String = plain(name).trim().chars().take(limits::NAME).collect();
    let name = if slug(&name).is_empty() { "New disease" } else { &name };
    let sapped = (die(4) == 4).then(|| pick(Ability::VARIANTS, die));
    let strain = Strain::roll(sapped.is_some(), die);
    let (d12, modifier) = (die(12), die(11) as i32 - 9);
    let (route, symptoms, say) = pick(&COMPLAINTS, die);
    let damage = sapped.map(|ability| format!("({ability}, \"1d4\")")).unwrap_or_default();
    format!(
        r#"(
    name: {name:?},
    about: "A sickness that no healer has met before.",
    routes: [{route}],
    rules: Virulence(
        // The DC is 20 - d12 + strain + modifier. The modifier may be from -8 to 2.
        dc: Rolled(d12: {d12}, modifier: {modifier}),
        // From 1 to 10. Without this line, each outbreak rolls its own.
        strain: {strain},
        incubation: "1d3 days",
        damage: [{damage}],
        symptoms: "{symptoms}",
        say: "{say}",
    ),
)
"#
    )
}
