//! The rules alone, with no screen and no file.

use plaguebook::campaign::RunOptions;
use plaguebook::forecast::{Nursing, Sampling, Scenario};
use plaguebook::library::Library;
use plaguebook::rules::Exposure;

use crate::support::{FIGHTER, Table, sheet};
use crate::timing::{Samples, head, row, time};

const DISEASES: [&str; 6] = [
    "staged/filth-fever",
    "tracks/filth-fever",
    "onset/influenza",
    "virulence/filth-fever",
    "chronic/tuberculosis",
    "srd/filth-fever",
];

fn timed(name: &str, setup: &[&str], advance: &str) {
    let mut table = Table::new(3);
    setup.iter().for_each(|line| _ = table.run(line, ""));
    let mut lines = 0;
    let samples = Samples::of(15, || {
        let mut table = table.clone();
        time(|| lines = table.attempt(advance, RunOptions::default()).unwrap().lines.len())
    });
    let each = samples.percentile(50).as_secs_f64() * 1e6 / lines.max(1) as f64;
    row(name, [samples.median(), lines.to_string(), format!("{each:.2}")]);
}

pub fn advance() {
    head(&["Advance", "ms", "Log lines", "µs a line"]);
    let crowd = |count| format!("add P {FIGHTER} count={count} group=Town");
    for disease in DISEASES {
        let infect = format!("infect all {disease} stage=1");
        timed(&format!("200 patients, 30 days, {disease}"), &[&crowd(200), &infect], "advance 30d");
    }
    for count in [200, 2000] {
        let setup = [&crowd(count), "infect \"P 1\",\"P 2\",\"P 3\" onset/influenza"];
        timed(&format!("An outbreak among {count}, 30 days"), &setup, "advance 30d");
    }
    let patient = format!("add P {FIGHTER}");
    let setup = [
        &patient,
        "infect P chronic/tuberculosis stage=2",
        "order P comfortable",
        "rest P",
        "course P heal=16",
    ];
    timed("One treated case of tuberculosis, ten years", &setup, "advance 3650d");
}

pub fn forecast() {
    head(&["Forecast on all cores", "Thousand courses a second", "First 100 runs, ms"]);
    let others = ["pf1/filth-fever", "pf2/bubonic-plague", "5e/sewer-plague"];
    for name in DISEASES.into_iter().chain(others) {
        let disease = Library::builtin().find(name, None).unwrap().clone();
        let exposure = Exposure { forced: true, ..Exposure::default() };
        let scenario = Scenario::stranger(sheet(FIGHTER), disease, exposure, Nursing::default());
        let runs = |runs| Samples::of(7, || time(|| scenario.tally(Sampling::YEAR, 0..runs)));
        let rate = 50_000.0 / runs(50_000).percentile(50).as_secs_f64();
        row(name, [format!("{:.0}", rate / 1000.0), runs(100).median()]);
    }
}
