//! The odds for a whole campaign.

use itertools::Itertools;
use plaguebook::campaign::parse::{Scope, parse};
use plaguebook::forecast::{Outlook, Sampling};
use plaguebook::library::Library;

use crate::support::Table;
use crate::towns::played;

const SAMPLING: Sampling = Sampling { seed: 0, days: 20 };

fn outlook(table: &Table, tried: &[&str]) -> Outlook {
    let library = Library::builtin();
    tried.iter().fold(Outlook::new(table.campaign.state(), library.clone()), |outlook, line| {
        let command = parse(line, Scope { state: outlook.state(), library, selected: &[] });
        outlook.trying(command.unwrap()).unwrap()
    })
}

/// Nothing has been rolled yet, so that every seed starts from the same place.
fn village(seed: u64) -> Table {
    let lines = [
        "add Mirel level=5 hp=40 fort=9 heal=9",
        "add Tanner count=15 con=6 group=Tannery households=5",
        "add Miller count=10 con=6 group=Hill",
        "nest Tannery in=Town",
        "nest Hill in=Town",
        "policy @Town care by=Mirel",
        "policy @Hill rest",
        "infect \"Tanner 1,Tanner 6\" plague incubation=1d",
    ];
    played(seed, &lines)
}

#[test]
fn an_outlook_agrees_with_playing_the_campaign_out() {
    const RUNS: u64 = 200;
    for hides in [false, true] {
        let start = |seed| {
            let mut table = village(seed);
            if hides {
                table.run("policy @Town isolate", "").run("hide \"Tanner 1\"", "");
            }
            table
        };
        let census = outlook(&start(0), &[]).tally(SAMPLING, 0..RUNS);
        let counts = (0..RUNS).map(|seed| {
            let mut table = start(seed);
            let roster = &table.run("advance 10d", "").campaign.state().roster;
            let ill = roster.iter().filter(|it| !it.cases().is_empty()).count();
            let everyone = table.run("advance 10d", "").campaign.state().creatures();
            [ill, everyone.filter(|it| !it.is_alive()).count()].map(|count| count as f64)
        });
        let counts = counts.collect_vec();
        for (place, forecast) in [&census.by_day[9].ill, &census.dead].into_iter().enumerate() {
            let mean = counts.iter().map(|it| it[place]).sum::<f64>() / RUNS as f64;
            let variance =
                counts.iter().map(|it| (it[place] - mean).powi(2)).sum::<f64>() / RUNS as f64;
            let error = (2.0 * variance / RUNS as f64).sqrt();
            assert!(
                mean > 1.0 && (forecast.mean() - mean).abs() < 4.0 * error,
                "{forecast:?} {mean}"
            );
        }
    }
}

#[test]
fn runs_merge_to_the_same_census_however_they_are_shared_out() {
    let outlook = outlook(&village(1), &[]);
    let parts = outlook.tally_here(SAMPLING, 7..20).merged(outlook.tally(SAMPLING, 0..7));
    assert_eq!(parts, outlook.tally(SAMPLING, 0..20));
    assert_eq!((parts.runs(), parts.by_day.len(), parts.creatures), (20, 20, 26));
}

#[test]
fn what_is_tried_is_rolled_in_each_run_and_never_on_the_campaigns_dice() {
    let [one, other] = [1, 2].map(|seed| {
        let table = played(seed, &["add Pat fort=1"]);
        outlook(&table, &["expose Pat srd/filth-fever"]).tally(SAMPLING, 0..1000)
    });
    assert_eq!(one, other);
    // Fort +1 fails DC 12 on 1 to 10.
    assert!((one.infected.mean() - 0.5).abs() < 0.06, "{one:?}");
}

#[test]
fn a_village_takes_months_where_a_crowd_takes_weeks() {
    let peak = |households: &str| {
        let add = format!("add Cottar count=300 group=Vale {households}");
        let table = played(1, &[&add, "infect \"Cottar 1,Cottar 50\" plague"]);
        let census = outlook(&table, &[]).tally(Sampling { seed: 0, days: 240 }, 0..12);
        assert!(census.infected.percentile(50) > 100 && census.by_day[239].ill.percentile(75) == 0);
        census.by_day.iter().map(|day| day.ill.mean()).position_max_by(f64::total_cmp).unwrap()
    };
    let (crowd, village) = (peak(""), peak("households=5"));
    assert!(crowd < 21 && village > 28, "{crowd} {village}");
}
