//! The shipped diseases, the template, the generator, and faults in a GM's own file.

use std::collections::BTreeSet;

use plaguebook::dice::Stream;
use plaguebook::forecast::{Fate, Nursing};
use plaguebook::library::{Disease, Library, template};
use plaguebook::rules::Route::{Contact, Ingested, Inhaled, Injury};
use plaguebook::rules::{Damage, Exposure};
use plaguebook::rulesets::virulence::{Dc, Definition, generate};
use plaguebook::rulesets::{Rules, RulesetId};

use super::{COMMONER, FIGHTER, grippe};
use crate::support::{Table, manual_example, odds};

fn definition(disease: &Disease) -> &Definition {
    let Rules::Virulence(rules) = &disease.rules else {
        panic!("{} is not Virulence", disease.name)
    };
    rules
}

fn shipped(name: &str) -> &'static Disease {
    Library::builtin().find(&format!("virulence/{name}"), None).unwrap()
}

#[test]
fn the_srd_diseases_keep_their_figures() {
    for (name, route, dc, incubation, damage, supernatural) in [
        ("blinding-sickness", Ingested, 16, "1d3 days", "1d4 Str", false),
        ("cackle-fever", Inhaled, 16, "1 day", "1d6 Wis", false),
        ("demon-fever", Injury, 18, "1 day", "1d6 Con", true),
        ("devil-chills", Injury, 14, "1d4 days", "1d4 Str", true),
        ("filth-fever", Injury, 12, "1d3 days", "1d3 Dex and 1d3 Con", false),
        ("mindfire", Inhaled, 12, "1 day", "1d4 Int", false),
        ("mummy-rot", Contact, 20, "1 day", "1d6 Con", true),
        ("red-ache", Injury, 15, "1d3 days", "1d6 Str", false),
        ("shakes", Contact, 13, "1 day", "1d8 Dex", false),
        ("slimy-doom", Contact, 14, "1 day", "1d4 Con", false),
    ] {
        let (disease, rules) = (shipped(name), definition(shipped(name)));
        assert_eq!(
            (&disease.routes[..], disease.supernatural),
            (&[route][..], supernatural),
            "{name}"
        );
        assert_eq!((rules.dc, rules.strain), (Dc::Fixed(dc), None), "{name}");
        assert_eq!(rules.incubation.to_string(), incubation, "{name}");
        assert_eq!(Damage::list(&rules.damage), damage, "{name}");
        assert_eq!(rules.local_scar, route == Injury, "{name}");
        assert!(disease.house_rulings.iter().any(|ruling| ruling.contains("footnotes")), "{name}");
    }
}

#[test]
fn the_common_diseases_keep_their_figures() {
    for (name, d12, modifier, strain, scars) in [
        ("head-cold", 7, -8, Some(3), -50),
        ("travellers-gripe", 6, -8, Some(3), -50),
        ("marsh-ague", 6, -3, Some(2), -50),
        ("winter-lung", 9, -4, None, -50),
        ("cinder-pox", 8, -2, Some(4), 40),
        ("bellmans-plague", 7, -1, Some(8), -25),
    ] {
        let rules = definition(shipped(name));
        let figures = (rules.dc, rules.strain, rules.scar_modifier, rules.damage.len());
        assert_eq!(figures, (Dc::Rolled { d12, modifier }, strain, scars, 0), "{name}");
    }
}

#[test]
fn a_cold_spares_commoners_and_the_plague_empties_towns() {
    let dead = |disease| {
        let rest = Nursing { rest: true, carer: None };
        odds(disease, COMMONER, Exposure::default(), rest, 500, 365).of(Fate::Dead)
    };
    assert!(dead("virulence/head-cold") < 0.02);
    assert!(dead("virulence/bellmans-plague") > 0.95);
}

#[test]
fn the_template_and_the_manual_s_example_are_sound() {
    let new = Library::read_disease(template(RulesetId::Virulence)).unwrap();
    assert_eq!(new.id().to_string(), "virulence/new-disease");
    let example = manual_example(include_str!("../../../docs/rules/virulence.md"));
    assert_eq!(Library::read_disease(example).unwrap().rules.ruleset(), RulesetId::Virulence);
}

#[test]
fn the_generator_writes_down_what_it_rolls() {
    let rolled = |faces: &[u32]| {
        let mut faces = faces.iter();
        let file = generate("Fen \"rot\"", &mut |_| *faces.next().unwrap_or(&1));
        let disease = Library::read_disease(&file).unwrap();
        assert_eq!(disease.name, "Fen \"rot\"");
        let rules = definition(&disease);
        (rules.damage.len(), rules.strain, rules.dc)
    };
    assert_eq!(rolled(&[1, 4, 7, 7]), (0, Some(4), Dc::Rolled { d12: 7, modifier: -2 }));
    assert_eq!(rolled(&[4, 1, 12, 1, 11]), (1, Some(10), Dc::Rolled { d12: 1, modifier: 2 }));
}

#[test]
fn generated_diseases_cover_every_strain_and_run_to_an_end() {
    let mut strains = BTreeSet::new();
    for seed in 0..100 {
        let mut dice = Stream::new(seed);
        let mut table = Table::with("virulence", FIGHTER);
        let file = generate("Newcomer", &mut |sides| dice.die(sides));
        table.library.add_disease(&file, None).unwrap();
        strains.extend(table.run("infect Pat newcomer", "").case().info.params.variety);
        assert_eq!(table.run("advance 365d", "").stage(), None, "{file}");
    }
    assert!(strains.into_iter().eq(1..=10));
}

#[test]
fn a_faulty_file_is_refused_by_field_and_cause() {
    let dc = |dc| grippe("").replace("Fixed(15)", dc);
    for (file, field, cause) in [
        (dc("Fixed(0)"), "dc", "from 1"),
        (dc("Rolled(d12: 13)"), "d12", "1 to 12"),
        (dc("Rolled(d12: 5, modifier: 3)"), "modifier", "-8 to 2"),
        (grippe("strain: 11"), "strain", "1 to 10"),
        (grippe("scar_modifier: 51"), "scar_modifier", "-50 to 50"),
        (grippe(r#"damage: [(Con, "1d4-4")]"#), "damage[0]", "never"),
        (grippe(r#"damage: [(Con, "1d")]"#), "damage[0]", "1d"),
        (grippe("strane: 3"), "strane", "strain"),
        (grippe("").replace("You ache.", " "), "say", "needs a line"),
    ] {
        let problem = Library::read_disease(&file).unwrap_err()[0].to_string();
        assert!(problem.contains(field) && problem.contains(cause), "{problem}");
    }
}
