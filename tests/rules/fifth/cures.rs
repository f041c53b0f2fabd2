//! What ends which case, in each edition.

use plaguebook::games::fifth::condition::BLINDED;
use plaguebook::rules::Knowledge;

use super::{SHEET, hp, stricken, tired};
use crate::support::Table;

/// Which of the diseases the line cures, as a 1 or a 0 for each.
fn cured(edition: &str, diseases: &[&str], line: &str) -> String {
    let cures = |disease: &&str| {
        let mut table = stricken(edition, disease);
        _ = table.attempt(line, Default::default());
        if table.stage().is_none() { '1' } else { '0' }
    };
    diseases.iter().map(cures).collect()
}

#[test]
fn the_cures_of_2014() {
    let diseases = ["sewer plague", "otyugh disease", "seizure", "aboleth disease", "mummy rot"];
    for (line, expected) in [
        ("cast Pat lesser restoration", "11100"),
        ("cast Pat lesser restoration slot=6", "11110"),
        ("treat Pat lay on hands", "11100"),
        ("treat Pat restorative ointment", "11100"),
        ("cast Pat heal", "11110"),
        ("cast Pat mass heal", "11110"),
        ("cast Pat heroes-feast", "11110"),
        ("cast Pat protection from poison", "00000"),
        ("cast Pat remove curse", "00001"),
        ("cast Pat greater restoration", "00001"),
    ] {
        assert_eq!(cured("5e", &diseases, line), expected, "{line}");
    }
    let mut table = Table::with("5e", SHEET);
    table.run("infect Pat aboleth disease", "").run("advance 9r", "");
    assert_eq!(table.run("cast Pat lesser restoration", "").stage(), None);
}

#[test]
fn the_cures_of_2024() {
    let diseases = ["cackle fever", "sight rot", "death dog bite", "aboleth curse", "sewer plague"];
    for (line, expected) in [
        ("cast Pat lesser restoration", "01100"),
        ("cast Pat heal", "01100"),
        ("cast Pat mass heal", "00100"),
        ("treat Pat lay on hands", "00100"),
        ("treat Pat elixir", "11101"),
        ("cast Pat remove curse", "00010"),
        // It lifts the one level of exhaustion that sewer plague has begun with.
        ("cast Pat greater restoration", "00011"),
    ] {
        assert_eq!(cured("5e-2024", &diseases, line), expected, "{line}");
    }
}

#[test]
fn a_restoration_ends_one_thing() {
    let mut table = stricken("5e", "sewer plague");
    table.run("infect Pat death dog disease", "").run("condition Pat blinded", "");
    table.run("cast Pat lesser restoration against=death", "");
    assert_eq!((table.case().disease.name.as_str(), table.is(BLINDED)), ("Sewer plague", true));
    table.run("infect Pat mummy rot", "").run("cast Pat greater restoration", "");
    assert_eq!((table.patient("Pat").cases().len(), tired(&table)), (1, 1));
    table.run("cast Pat greater restoration", "");
    assert_eq!((table.stage(), tired(&table)), (Some(1), 0));
    assert_eq!(table.run("advance 1d", "d20=9").stage(), None);
    assert_eq!(tired(stricken("5e", "cackle fever").run("cast Pat greater restoration", "")), 1);
}

#[test]
fn immunity_to_disease_does_not_stop_a_curse() {
    let mut table = Table::with("5e", "immune=all");
    assert_eq!(table.run("infect Pat seizure", "").stage(), None);
    assert_eq!(table.run("infect Pat mummy rot", "").stage(), Some(1));
}

#[test]
fn a_periapt_suppresses_in_2014_and_gives_advantage_against_poison_in_2024() {
    let mut table = stricken("5e", "sewer plague");
    table.run("order Pat periapt", "").run("infect Pat sight rot", "").run("advance 3d", "");
    assert_eq!(
        (tired(&table), table.checks().len(), table.patient("Pat").cases().len()),
        (0, 0, 1)
    );
    assert_eq!(tired(table.run("order Pat periapt off", "")), 1);
    let mut table = Table::with("5e-2024", SHEET);
    table.run("order Pat periapt", "");
    assert_eq!(table.run("expose Pat death dog bite", "d20=1,10").stage(), None);
    assert_eq!(table.run("expose Pat sight rot", "d20=1").stage(), Some(1));
}

#[test]
fn the_raised_keep_what_is_magical() {
    for (edition, stage) in [("5e", None), ("5e-2024", Some(5))] {
        let mut table = stricken(edition, "sewer plague");
        table.run("harm Pat exhaustion 5", "");
        assert_eq!(
            hp(table.clone().run("cast Pat resurrection", "")).0,
            if stage.is_some() { 38 } else { 19 }
        );
        table.clone().run("advance 11d", "").refused("cast Pat raise dead");
        table.run("cast Pat raise dead", "");
        assert_eq!((table.stage(), tired(&table), hp(&table).0), (stage, 5, 1));
    }
}

#[test]
fn detection_names_a_case_before_its_symptoms() {
    let mut table = Table::with("5e", SHEET);
    table.run("infect Pat sewer plague", "").run("cast Pat detect poison and disease", "");
    assert_eq!((table.stage(), table.case().info.knowledge), (Some(0), Knowledge::Diagnosed));
}

#[test]
fn sight_rot_of_2024_passes_only_to_humanoids() {
    let mut table = stricken("5e-2024", "sight rot");
    table.run("add Mule kind=beast", "").run("add Kim", "").run("advance 1h", "d20=14");
    assert_eq!(["Mule", "Kim"].map(|name| table.patient(name).cases().len()), [0, 1]);
    assert_eq!(table.run("expose Mule sight rot", "d20=14").patient("Mule").cases().len(), 1);
}
