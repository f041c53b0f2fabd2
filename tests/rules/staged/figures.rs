//! The shipped files against tables typed apart from them.

use itertools::Itertools;
use plaguebook::library::Library;
use plaguebook::rules::Damage;
use plaguebook::rulesets::Rules;
use plaguebook::rulesets::staged::{Exit, Stage};

/// Frequency, severity, route, DC, successes and incubation; then each stage.
const DISEASES: &str = "
Blinding sickness | Common | severe | ingested | 16 | 4 | 1d3 days
    Counted | 1 day | no damage | gate 1d4 days
    Counted | 1 day | no damage | blindness 2d6 days
Cackle fever | Uncommon | severe | inhaled | 16 | 4 | 1 day
    Counted | 1 day | no damage | gate 1d3 days
    Counted | 12 hours | 1d4 Wis | Wis 0
    None | 1 day | no damage | death 3d6 hours
Demon fever | Rare | severe | injury | 18 | 4 | 1d4 hours
    Counted | 1 day | no damage | gate 1 day
    Counted | 1 day | 1d6 Con | Con 3
    None | 1 day | 1d6 Con | failure
Devil chills | Rare | moderate | injury | 14 | 3 | 1d4 days
    Counted | 1 day | 1d2 Str | gate 1d2 days
    Counted | 1 day | 1d4 Str | Str 3
    Counted | 1 day | 1d4 Str | failure
Filth fever | Common | mild | injury | 12 | 2 | 1d3 days
    Counted | 1 day | no damage | gate 1 day
    Counted | 1 day | 1d3 Con | gate 1d4+1 days
    None | 1 day | no damage | death 1d3 days
Ghoul fever | Uncommon | severe | injury | 15 | 4 | 3d8 hours
    Counted | 1 day | no damage | gate 1d3 days or 2 failures
    None | 1 day | 1d6 Con | Con 3
    Uncounted | 1 hour | 1 Con | failure
Mummy rot | Uncommon | fatal | contact | 16 | 4 | 1 minute
    None | 1 day | 1 Str and 1 Con | timer 1d3 days
    None | 1 day | 1d6 Str and 1d6 Con | half Con
    None | 1 day | no damage | death 1d3 days
Red ache | Common | moderate | injury | 15 | 3 | 1d3 days
    Counted | 1 day | no damage | failure
    Counted | 1 day | 1d4 Str | failure
Shakes | Rare | severe | injury | 13 | 4 | 1 day
    Counted | 1 day | 1d2 Dex | half Dex
    Counted | 1 day | 1d4 Dex | Dex 3
    Counted | 1 day | 1d4 Dex | failure
Slimy doom | Very rare | fatal | contact | 18 | 4 | 1d4 hours
    Counted | 1 day | 1d2 Con | gate 1d3 days
    Counted | 12 hours | 1d6 Con | Con 3
    Counted | 1 hour | 1 Con | failure";

fn row(stage: &Stage) -> String {
    let exit = match &stage.until {
        Exit::Failure => "failure".into(),
        Exit::Gate(span) => format!("gate {span}"),
        Exit::GateOrFailures(span, most) => format!("gate {span} or {most} failures"),
        Exit::Timer(span) => format!("timer {span}"),
        Exit::Score(ability, score) => format!("{ability} {score}"),
        Exit::Half(ability) => format!("half {ability}"),
        Exit::Death(span) => format!("death {span}"),
        Exit::Blindness(span) => format!("blindness {span}"),
    };
    format!("    {:?} | {} | {} | {exit}", stage.saves, stage.every, Damage::list(&stage.damage))
}

#[test]
fn the_ten_diseases_ship_with_the_sources_figures() {
    let mut rows = Vec::new();
    for disease in Library::builtin().diseases() {
        let Rules::Staged(rules) = &disease.rules else { continue };
        rows.push(format!(
            "{} | {} | {} | {} | {} | {} | {}",
            disease.name,
            rules.frequency,
            rules.severity,
            disease.routes.iter().format(", "),
            rules.dc(),
            rules.successes(),
            rules.incubation
        ));
        rows.extend(rules.stages.iter().map(row));
    }
    assert_eq!(rows, DISEASES.trim().lines().collect_vec());
}
