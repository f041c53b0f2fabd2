//! What the keys do to a campaign, and what the screen says of it.

use crossterm::event::Event;
use plaguebook::creature::{Ability, Save};
use plaguebook::rules::Event as Logged;
use plaguebook::rulesets::RulesetId;
use plaguebook::time::{Duration, Instant};
use plaguebook::tui::Screen;

use crate::seat::{HROALD, OSRIC, Seat};

const FEVER: &str = "infect Hroald filth-fever stage=1";

fn elapsed(seat: &Seat) -> Duration {
    seat.state().now() - Instant::START
}

#[test]
fn the_first_run_asks_one_question() {
    let mut seat = Seat::at(tempfile::tempdir().unwrap(), Screen::Campaign(None));
    seat.shows("Which game").press("<enter>");
    seat.shows("Which disease rules").press("track<enter>").shows("a adds a creature");
    assert_eq!(seat.state().settings.preferred, Some(RulesetId::Tracks));
    let (folder, _) = seat.leave();
    Seat::at(folder, Screen::Campaign(None)).hides("Which game");
}

#[test]
fn time_keys_take_a_count_and_land_on_mornings() {
    let mut seat = Seat::with(&[]);
    seat.press("5h").shows("Day 1, 13:00").press("3d").shows("Day 4, 08:00");
    seat.press("w").shows("Day 11, 08:00").press("10r").shows("Day 11, 08:01");
    seat.press("+noon").shows("lands on Day 11, 12:00").press("<enter>");
    assert_eq!(elapsed(&seat), Duration::days(10) + Duration::HOUR * 4);
    seat.press("7<esc>h").shows("Day 11, 13:00");
}

#[test]
fn a_mistake_is_explained_and_changes_nothing() {
    let mut seat = Seat::with(&[HROALD]);
    let before = seat.app.campaign().snapshot().clone();
    seat.press(":expose Hrold filth fever<enter>").shows("did you mean “Hroald”").press("<esc>");
    seat.press("+3 dyas<enter>").shows("✗").press("<esc>");
    seat.press("e<tab><tab>five<enter>").shows("✗ Level").press("<esc>");
    seat.press("f").shows("no case here to forecast");
    seat.press("99999d").shows("at most");
    assert!(*seat.app.campaign().snapshot() == before);
}

#[test]
fn the_forms_add_and_edit() {
    let mut seat = Seat::with(&[]);
    seat.press("aÉowyn 疫<tab><tab>5<tab>42<enter>").shows("Éowyn 疫 42/42");
    seat.press("e<tab><tab><tab>50<enter>");
    let sheet = &seat.patient("Éowyn 疫").creature.sheet;
    assert_eq!((sheet.level(), sheet.hp()), (5, 50));
    seat.press("aGuard<backtab>3<enter>");
    assert!(seat.patient("Guard 3").creature.sheet.is_npc());
}

#[test]
fn a_pasted_stat_block_fills_the_form_for_review() {
    let mut seat = Seat::with(&[]);
    let block = "Bog Warden\rHit Dice: 4d8+8 (26 hp)\rSaves: Fort +6, Ref +1, Will +2\r\
                 Abilities: Str 15, Dex 10, Con 14, Int 7, Wis 12, Cha 6";
    seat.send(Event::Paste("Imp\nhp 13\nFort +3\nSkills Heal +8".into()));
    seat.send(Event::Paste(block.into()));
    assert!(seat.state().roster.is_empty());
    let creature = &seat.press("<enter>").patient("Bog Warden").creature;
    assert_eq!((creature.max_hp(), creature.save(Save::Fort)), (26, 6));
    assert_eq!(creature.score(Ability::Con), Some(14));
    assert!(creature.sheet.is_npc() && creature.sheet.assumes_heal());
}

#[test]
fn an_action_goes_to_the_marked_or_else_the_selected_group() {
    let mut seat = Seat::with(&[HROALD, OSRIC, "add Pippa"]);
    let resting =
        |seat: &Seat| seat.state().creatures().map(|c| c.is_resting()).collect::<Vec<_>>();
    seat.press(" j ").shows("2 marked").press("b");
    assert_eq!(resting(&seat), [true, false, true]);
    seat.press("<esc>gb");
    assert_eq!(resting(&seat), [true; 3]);
    assert_eq!(elapsed(&seat), Duration::ZERO);
}

#[test]
fn an_advance_pauses_at_first_symptoms_and_enter_goes_on() {
    let mut seat = Seat::with(&[OSRIC, HROALD, "infect Hroald filth-fever"]);
    seat.press("4d").shows("Paused: Hroald shows first symptoms").shows("╭ Hroald · Filth fever");
    // Filth fever incubates for 1d3 days.
    assert!(elapsed(&seat) <= Duration::days(3));
    seat.press("cremove dis<enter>").shows("Paused").press("<enter>").hides("Paused");
    assert_eq!(elapsed(&seat), Duration::days(4));
    assert!(seat.patient("Hroald").cases().is_empty());
}

#[test]
fn undo_says_what_it_undid_and_shows_whom() {
    let mut seat = Seat::with(&[HROALD, OSRIC]);
    seat.press("itook 11 damage<enter>").shows("31/42").press("j").shows("╭ Osric");
    seat.press("u").shows("Undid: Hroald takes").shows("╭ Hroald").shows("42/42");
    seat.press("U").shows("31/42").press("U").shows("nothing to redo");
}

#[test]
fn a_carrier_found_by_search_is_the_source() {
    let mut seat = Seat::with(&["add Pat fort=-20"]);
    seat.press("xotyugh<right>no<enter>");
    let case = &seat.patient("Pat").cases()[0];
    assert_eq!(case.disease.id().to_string(), "staged/filth-fever");
    assert_eq!(case.info.source.as_deref().map(str::to_lowercase).as_deref(), Some("otyugh"));
}

#[test]
fn the_picker_remembers_and_steps_between_versions() {
    let mut seat = Seat::with(&[HROALD, OSRIC]);
    seat.press("xshkaes<tab><right>no<enter>jx<right>no<enter>");
    let caught = |name| seat.patient(name).cases()[0].disease.clone();
    assert_eq!(caught("Hroald").id(), caught("Osric").id());
    assert_eq!(caught("Osric").name, "Shakes");
    assert_ne!(caught("Osric").rules.ruleset(), RulesetId::Staged);
}

#[test]
fn a_deadly_act_asks_first_and_defaults_to_no() {
    let mut seat = Seat::with(&[HROALD]);
    seat.press("mkill<enter>").shows("Are you sure?").press("<enter>");
    assert!(seat.patient("Hroald").creature.is_alive());
    seat.press("<enter>yes<enter>");
    assert!(!seat.patient("Hroald").creature.is_alive());
}

#[test]
fn orders_stay_open_while_they_are_switched() {
    let mut seat = Seat::with(&[HROALD, OSRIC, FEVER]);
    seat.press("o ").shows("[x] bed rest").press("osric<enter>").shows("[x] carer: Osric");
    seat.press("<esc>").shows("tends Hroald");
}

#[test]
fn a_table_die_is_asked_for_and_esc_cancels_the_whole_advance() {
    let mut seat = Seat::with(&[HROALD, "set Hroald rolls=yes", FEVER]);
    let before = seat.app.campaign().snapshot().clone();
    seat.press("2d").shows("Hroald rolls Fort").press("20<enter>").shows("Hroald rolls Fort");
    seat.press("<esc>").shows("Day 1, 08:00");
    assert!(*seat.app.campaign().snapshot() == before);
    seat.press("d21<enter>").shows("a face from 1 to 20").press("<ctrl-u>17<enter>");
    let mut checks = seat.app.campaign().log().iter().filter_map(|(_, entry)| match &entry.event {
        Logged::Check(check) => Some(check.die),
        _ => None,
    });
    assert_eq!(checks.next_back(), Some(17));
}

#[test]
fn a_roll_of_the_last_action_can_be_turned() {
    let mut seat = Seat::with(&[HROALD]);
    seat.press("xfilth<right><tab>2<enter>");
    assert_eq!(seat.patient("Hroald").cases().len(), 1);
    seat.press("mmake it pass<enter>").shows("by the GM's word");
    assert!(seat.patient("Hroald").cases().is_empty());
}

#[test]
fn a_forecast_is_adopted_with_enter() {
    let mut seat = Seat::with(&[HROALD, OSRIC, FEVER]);
    seat.press("f").settle().shows("as now").shows("10000 runs").press("<enter>");
    assert!(seat.patient("Hroald").creature.orders.carer.is_some(), "the best plan comes first");
}

#[test]
fn the_log_is_searched_and_filtered() {
    let notes: Vec<_> = (0..2000).map(|n| format!("note entry {n}")).collect();
    let lines = [HROALD, OSRIC, "damage Osric 3", "note the Abbot lies"];
    let mut seat =
        Seat::with(&[&lines[..], &notes.iter().map(|n| &**n).collect::<Vec<_>>()].concat());
    seat.press("/abbot<enter>").settle().shows("1 line").shows("the Abbot lies").hides("entry");
    seat.press("<esc>")
        .shows("entry 1999")
        .press("jF")
        .settle()
        .shows("Osric takes 3")
        .hides("entry");
    seat.press("<esc><backtab>g").shows("prefers the Staged").press("G").shows("entry 1999");
}

#[test]
fn only_its_own_key_leaves_the_players_view() {
    let mut seat = Seat::with(&[HROALD, OSRIC, FEVER, "infect Osric mummy-rot", "note a plot"]);
    let view = seat.press("p").shows("Unwell").text();
    for secret in ["ilth", "ummy", "DC", "a plot"] {
        seat.hides(secret);
    }
    assert_eq!(seat.press("<esc>qd:?l<enter><tab>").text(), view);
    assert!(!seat.app.wants_out());
    seat.press("p").shows("Filth fever");
}

#[test]
fn a_hidden_case_leaves_no_trace_on_the_players_screen() {
    let view = |lines: &[&str]| {
        let mut seat = Seat::with(&[&[HROALD, OSRIC, FEVER], lines, &["advance 1h"]].concat());
        seat.press("p").terminal.backend().buffer().clone()
    };
    assert_eq!(view(&[]), view(&["infect Osric devil-chills", "note a plot", "add Spy npc=yes"]));
}

#[test]
fn the_demo_has_a_case_of_every_ruleset_and_writes_nothing() {
    let mut seat = Seat::demo();
    let cases = seat.state().roster.iter().flat_map(|patient| patient.cases());
    let systems: std::collections::BTreeSet<_> = cases.map(|c| c.disease.rules.ruleset()).collect();
    assert_eq!(systems.len(), 6);
    seat.press("d");
    let (folder, outcome) = seat.leave();
    assert!(outcome.is_ok() && folder.path().read_dir().unwrap().next().is_none());
}

#[test]
fn a_blow_is_understood_however_it_is_typed() {
    for words in ["11", "11 hp", "took 11", "lost 11 hp", "11 fire"] {
        Seat::with(&[HROALD]).press(&format!("i{words}<enter>")).shows("31/42");
    }
}

#[test]
fn the_digest_does_not_call_anyone_well_who_is_still_ill() {
    let mut seat = Seat::with(&[HROALD, FEVER, "infect Hroald srd/shakes stage=1"]);
    seat.press(":end . shakes<enter>").shows("is over one illness, but still unwell");
    seat.shows("no longer has shakes").press(":end .<enter>").shows("Hroald is over the illness");
}

#[test]
fn a_digest_too_long_for_its_pane_keeps_a_heading_and_says_so() {
    let mut seat = Seat::with(&["add Guard count=9 npc=no"]);
    seat.press(":infect all filth fever stage=1<enter>");
    seat.shows("tell the players · ↑ more above");
}

#[test]
fn a_crowd_keeps_its_numbers_and_can_isolate_only_its_sick() {
    let mut seat = Seat::with(&[
        "add Fishmonger count=120 group=Quay",
        "infect \"Fishmonger 117\" shakes stage=1",
    ]);
    seat.press("<enter>").shows("…117").press("oisolate only<enter>");
    let apart = seat.state().creatures().filter(|c| c.orders.isolated);
    assert_eq!(apart.map(|c| c.name().as_str()).collect::<Vec<_>>(), ["Fishmonger 117"]);
}

#[test]
fn the_digest_reads_the_line_of_an_illness_that_came_and_went() {
    let mut seat = Seat::with(&[HROALD, "set Hroald watch=no", "expose Hroald influenza total=30"]);
    let say = |seat: &Seat| {
        seat.app.campaign().log().iter().find_map(|(_, entry)| match &entry.event {
            Logged::Say(say) => Some(say.split(' ').take(4).collect::<Vec<_>>().join(" ")),
            _ => None,
        })
    };
    let opening = say(seat.press("4d")).unwrap();
    seat.shows(&format!("› Hroald “{opening}")).shows("Then: is over");
}

#[test]
fn red_ache_resists_fire_by_its_stage() {
    let mut seat = Seat::with(&[HROALD, "infect Hroald tracks/red-ache stage=6"]);
    assert_eq!(seat.press("i11 fire<enter>").patient("Hroald").creature.hp(), 42 - (11 - 6));
}
