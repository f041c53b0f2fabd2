//! The daily course, relapse and the cure.

use plaguebook::campaign::Order;
use plaguebook::creature::{Condition, Effect, Helper};
use plaguebook::forecast::{Fate, Sampling, Scenario};
use plaguebook::games::d35::condition::DAZED;
use plaguebook::library::notation;
use plaguebook::rules::{ActionRequest, CheckKind, Tone, Verdict, Visibility};
use plaguebook::rulesets::StoredState;
use plaguebook::view::players;

use super::{assert_figure, at_stage, figure, maxima, report};
use crate::support::{Table, action};

fn count(table: &Table, kind: CheckKind) -> usize {
    table.checks().iter().filter(|check| check.kind == kind).count()
}

#[test]
fn credit_drains_and_only_a_day_begun_with_none_is_a_relapse() {
    let mut table = at_stage(2);
    table.run("order Pat sunlight", "").run("rest Pat", "");
    table.run("course Pat heal=30 drug=antibiotics", "").run("advance 5d", "");
    table.run("course Pat heal=10", "").run("advance 1d", "d20=5,6,9,13,15 d8=7");
    let rolls = table.checks().into_iter().skip(5).map(|check| (check.dc, check.passed()));
    assert_eq!(
        Vec::from_iter(rolls),
        [(16, false), (16, true), (16, true), (24, false), (26, false)]
    );
    assert_figure(&table, "spent", "105 sc");
    assert_figure(&table, "credit", "0/45");
    assert_eq!(count(&table, CheckKind::Other("END".into())), 0);

    table.run("course Pat off", "");
    assert_eq!(report(&table).next.unwrap().what, "relapses");
    assert_eq!(count(table.run("advance 1d", "d20=20"), CheckKind::Other("END".into())), 1);
    assert_eq!(count(table.run("advance 13d", ""), CheckKind::Other("END".into())), 1);
    assert_eq!(count(table.run("advance 1d", ""), CheckKind::Other("END".into())), 2);
}

#[test]
fn a_retry_can_save_the_day_and_one_good_day_stops_status_rolls() {
    let mut table = at_stage(1);
    table.run("advance 13d", "").run("course Pat heal=10", "").run("advance 1d", "d20=6,6,13,16");
    assert_figure(&table, "credit", "1/30");
    assert_eq!(count(&table, CheckKind::Other("END".into())), 0);
    assert!(table.refused("save Pat").contains("treatment"));
}

#[test]
fn a_doctor_who_has_never_had_a_good_day_forces_no_roll() {
    let mut table = at_stage(1);
    table.run("course Pat heal=0 drug=antibiotics", "").run("advance 13d", "");
    assert_eq!(
        (
            count(&table, CheckKind::Other("Medicine".into())),
            count(&table, CheckKind::Other("END".into()))
        ),
        (26, 0)
    );
    assert_eq!(count(table.run("advance 1d", ""), CheckKind::Other("END".into())), 1);
}

#[test]
fn a_day_is_one_line_with_its_rolls_folded_under_it() {
    let mut table = at_stage(0);
    let before = table.run("course Pat heal=30", "").events().len();
    table.run("advance 1d", "");
    let sights = table.campaign.log().iter().skip(before).map(|(_, entry)| entry.visibility);
    assert_eq!(
        Vec::from_iter(sights),
        [Visibility::Folded, Visibility::Folded, Visibility::Folded, Visibility::Secret]
    );
}

#[test]
fn another_can_brew_with_alchemy() {
    let mut table = at_stage(0);
    table.run("add Doc medicine=30", "").run("add Mix alchemy=14", "");
    table.run("course Pat by=Doc brewer=Mix", "").run("advance 1d", "");
    assert_eq!(
        (
            count(&table, CheckKind::Other("Alchemy".into())),
            count(&table, CheckKind::Other("Medicine".into()))
        ),
        (2, 1)
    );
    assert_figure(table.run("kill Mix", "").run("advance 1d", ""), "credit", "0/60");
}

#[test]
fn a_hopeless_brewer_costs_nothing_and_is_mentioned_once() {
    let mut table = at_stage(0);
    let before = table.run("course Pat heal=30 brewer=-6", "").events().len();
    table.run("advance 10d", "");
    assert_eq!((table.events().len() - before, figure(&table, "spent")), (1, None));
}

#[test]
fn the_day_fails_when_the_budget_cannot_cover_it() {
    let mut table = at_stage(0);
    table.run("course Pat heal=30 budget=175", "").run("advance 4d", "d8=1");
    assert_figure(&table, "spent", "150 of 175 sc");
    assert_figure(&table, "credit", "2/60");
}

#[test]
fn penicillin_halves_the_days_and_a_step_down_gives_back_the_stage() {
    let mut table = at_stage(2);
    table.run("course Pat heal=30 drug=penicillin", "");
    assert_eq!(table.run("advance 22d", "").stage(), Some(2));
    assert_eq!(table.run("advance 1d", "").stage(), Some(1));
    assert_eq!(
        (maxima(&table), table.conditions()),
        ((39, 25, 100), vec![Condition::new("chilled"), DAZED])
    );
    assert_figure(&table, "credit", "0/15");
    assert_eq!(table.checks().len(), 23);
}

#[test]
fn the_way_back_from_the_last_stage_takes_480_days_and_62775_silver() {
    let mut table = at_stage(6);
    table.run("course Pat heal=40", "").run("advance 479d", "");
    let course = &table.case().illness.stored();
    assert_eq!(
        notation::read::<StoredState>(&notation::write(course, 1).unwrap()).unwrap(),
        *course
    );
    assert_figure(&table, "spent", &format!("{} sc", 62_775 - 50));
    table.run("advance 1d", "d4=1,2,3,4");
    assert_eq!((table.stage(), maxima(&table)), (None, (30, 15, 85)));
}

#[test]
fn a_cure_leaves_immunity_and_the_scars_of_the_worst_stage_until_greater_restoration() {
    let mut table = super::table();
    table.run("infect Pat tuberculosis stage=5", "d6=6").run("overrule Pat stage=0", "");
    table.run("course Pat heal=30", "").run("advance 60d", "d4=2,3");
    assert_eq!((table.stage(), maxima(&table)), (None, (35, 20, 95)));
    assert!(table.pat().has(&Effect::Note("pain and weakness in the right leg".into())));
    let told = players::lines(table.campaign.snapshot()).next_back().unwrap();
    assert!(told.line.to_string().contains("-5 max Essence"));

    assert_eq!(table.run("infect Pat tuberculosis", "").stage(), None);
    assert_eq!(maxima(table.run("cast Pat restoration", "")), (35, 20, 95));
    table.run("cast Pat greater restoration", "");
    assert_eq!((maxima(&table), table.pat().effects().count()), ((40, 30, 100), 0));
}

#[test]
fn magic_cures_like_any_cure_and_the_gms_word_leaves_nothing() {
    let (mut cured, mut ended) = (at_stage(4), at_stage(4));
    cured.run("cast Pat remove disease", "d4=4");
    assert_eq!((maxima(&cured), cured.pat().immunities.len()), ((36, 25, 100), 1));
    ended.run("end Pat", "");
    assert_eq!((maxima(&ended), ended.pat().immunities.len()), ((40, 30, 100), 0));
}

#[test]
fn a_doctor_is_offered_with_the_chance_of_a_good_day_beside_the_chance_needed() {
    let table = at_stage(1);
    let state = table.campaign.state();
    for (bonus, chance, tone) in
        [(10, 1.0 - 0.65 * 0.75, Tone::Harms), (20, 1.0 - 0.15 * 0.25, Tone::Helps)]
    {
        let act = ActionRequest::from(action("course")).done_by(Some(Helper::Bonus(bonus)));
        let act = ActionRequest { by: state.attendant(Helper::Bonus(bonus)), ..act };
        let verdict = table.patient("Pat").verdict(&act, &state.staff(table.pat()), state.now());
        let Verdict::Fits(offer) = verdict else { panic!("{verdict:?}") };
        assert!((offer.chance.unwrap() - chance).abs() < 1e-9 && offer.does.contains("82%"));
        assert_eq!((offer.tone, offer.dc), (tone, Some(24)));
    }
    assert_figure(table.clone().run("course Pat heal=10", ""), "good day", "51%, needs 82%");
}

#[test]
fn a_forecast_can_try_a_doctor_before_the_gm_hires_one() {
    let table = at_stage(1);
    let (state, order) = (table.campaign.state(), Order::by(action("course"), Helper::Bonus(30)));
    let tally = Scenario::running(state, table.patient("Pat"), table.case().disease.id())
        .ordering(&order, state)
        .tally(Sampling::YEAR, 0..20);
    assert_eq!((tally.of(Fate::Recovered), tally.mean_days()), (1.0, Some(90.0)));
}
