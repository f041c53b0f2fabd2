//! How it reaches others.

use super::{at_stage, coughing, report, step, table};
use crate::support::Table;

fn household(mut table: Table) -> Table {
    table.run("add Kin count=5 group=Party", "");
    table
}

fn infected(table: &Table) -> usize {
    table.campaign.state().roster.iter().skip(1).filter(|kin| !kin.cases().is_empty()).count()
}

#[test]
fn it_spreads_only_on_the_gms_word_and_the_pane_says_when_it_could() {
    let mut table = household(coughing());
    assert_eq!(infected(table.run("advance 10d", "")), 0);
    assert!(report(&table).reminders[0].contains("outbreak"));
    assert_eq!(infected(table.run("scene Pat outbreak", "d4=3")), 3);
    assert_eq!(table.checks().len(), 3);
}

#[test]
fn an_outbreak_passes_over_the_infected_the_immune_and_the_masked() {
    let mut table = household(at_stage(1));
    table.run("infect \"Kin 1\" tuberculosis", "").run("immunity \"Kin 2\" tuberculosis", "");
    table.run("order \"Kin 3\" masks", "").run("scene Pat outbreak", "d4=2");
    let ill = ["Kin 2", "Kin 3", "Kin 4", "Kin 5"].map(|name| table.patient(name).cases().len());
    assert_eq!(ill, [0, 0, 1, 1]);
}

#[test]
fn a_patient_who_is_masked_or_has_no_cough_starts_none() {
    assert!(household(at_stage(0)).refused("scene Pat outbreak").contains("symptoms"));
    let mut silent = household(table());
    silent.run("expose Pat tuberculosis", "d20=20,1,1").run("advance 25d", "");
    assert!(silent.refused("scene Pat outbreak").contains("symptoms"));
    let mut masked = household(at_stage(1));
    assert!(masked.run("order Pat masks", "").refused("scene Pat outbreak").contains("mask"));
}

#[test]
fn a_mask_stops_an_exposure_but_not_the_gm() {
    let mut table = table();
    assert_eq!(table.run("order Pat masks", "").run("expose Pat tuberculosis", "").stage(), None);
    assert_eq!(table.run("infect Pat tuberculosis", "").stage(), Some(0));
}

#[test]
fn one_stranger_in_ten_is_latent() {
    let mut table = table();
    assert_eq!(table.run("expose Pat tuberculosis how=endemic", "d10=2").stage(), None);
    assert_eq!(step(table.run("expose Pat tuberculosis how=endemic", "d10=1")), "latent");
}
