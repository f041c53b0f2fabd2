//! The six older rulesets, with PF1's arithmetic and spells.

use plaguebook::creature::Ability::{Con, Dex};
use plaguebook::creature::Save;
use plaguebook::games::GameId;
use plaguebook::library::Library;
use plaguebook::rules::Ending;

use super::{last_check, struck_by, table};

#[test]
fn their_damage_counts_by_twos() {
    let table = struck_by("srd/filth-fever", "d3=3,1");
    assert_eq!(table.campaign.state().settings.game, GameId::Pf1);
    assert_eq!((table.score(Dex), table.pat().shift(Dex)), (12, -1));
    assert_eq!((table.score(Con), table.pat().save(Save::Fort), table.pat().hp()), (14, 5, 40));
}

#[test]
fn remove_disease_needs_the_check_under_each_of_them_and_heal_does_not() {
    for disease in OLDER {
        let mut table = table();
        table.run(&format!("infect Pat {disease}"), "");
        let dc = table.case().info.params.dc;
        assert_eq!(table.clone().run("cast Pat heal", "").stage(), None, "{disease}");
        table.run("cast Pat remove-disease cl=1", "d20=1");
        assert_eq!((last_check(&table), table.ending()), ((2, dc), None), "{disease}");
        table.run("cast Pat remove-disease cl=40", "d20=1");
        assert_eq!(table.ending(), Some(Ending::Cured), "{disease}");
    }
}

const OLDER: [&str; 6] = [
    "staged/filth-fever",
    "tracks/filth-fever",
    "onset/influenza",
    "virulence/marsh-ague",
    "chronic/tuberculosis",
    "srd/filth-fever",
];

#[test]
fn a_curse_with_a_check_of_its_own_is_not_rolled_for_twice() {
    let mut table = table();
    table
        .run("infect Pat srd/mummy-rot from=mummy", "")
        .run("cast Pat remove-curse cl=9", "d20=11");
    assert_eq!((last_check(&table), table.checks().len()), ((20, 20), 1));
}

#[test]
fn a_stage_that_waits_for_a_score_looks_at_the_score_less_its_damage() {
    // Stage 2 gives way at Con 3.
    let mut table = table();
    table.run("infect Pat staged/slimy-doom stage=2", "");
    let short = 10 - table.lost(Con).0;
    assert_eq!(table.run(&format!("harm Pat con {short}"), "").stage(), Some(2));
    assert_eq!((table.run("harm Pat con 1", "").stage(), table.score(Con)), (Some(3), 14));
}

#[test]
fn every_one_of_their_diseases_runs() {
    let older = Library::builtin().diseases().filter(|it| it.rules.ruleset().games().len() > 1);
    for disease in older {
        let mut table = table();
        table.run(&format!("infect Pat {}", disease.id().0), "").run("advance 60d", "");
        let pat = table.pat();
        assert!(pat.hp() <= pat.max_hp() && pat.max_hp() <= 40, "{}", disease.name);
        assert_eq!(table.score(Con), 14 - table.lost(Con).1, "{}", disease.name);
    }
}
