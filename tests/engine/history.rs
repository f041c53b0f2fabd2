//! Every state that was ever reached can be had back.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use plaguebook::campaign::parse::{Scope, parse};
use plaguebook::campaign::{Campaign, RunOptions, Snapshot};
use plaguebook::creature::Ability;
use plaguebook::dice::Stream;
use plaguebook::library::notation;
use plaguebook::store::{CampaignFile, HistoryFile};
use plaguebook::time::Duration;
use plaguebook::view::history::label;
use rayon::prelude::*;
use tempfile::TempDir;

use crate::story::{Story, soaking, stories};
use crate::support::{FIGHTER, Table, assert_same};

/// A table's campaign on disk.
struct Disk {
    path: PathBuf,
    file: Option<CampaignFile>,
    _folder: TempDir,
}

impl Disk {
    fn under(table: &mut Table) -> Self {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("test.ron");
        CampaignFile::create(&path, table.campaign.snapshot()).unwrap();
        let mut disk = Self { path, file: None, _folder: folder };
        table.campaign = disk.open();
        disk
    }

    fn open(&mut self) -> Campaign {
        self.file = None;
        self.file.insert(CampaignFile::lock(&self.path).unwrap()).load().unwrap()
    }

    fn save(&mut self, table: &Table) {
        self.file.as_mut().unwrap().save(table.campaign.present()).unwrap();
    }

    fn restart(&mut self, table: &mut Table) {
        self.save(table);
        table.campaign = self.open();
        assert!(self.file.as_mut().unwrap().warnings().is_empty());
    }
}

#[test]
fn after_random_actions_undos_rewinds_and_restarts_every_state_can_be_had_back() {
    (0..if soaking() { 200 } else { 8 }).into_par_iter().for_each(|seed| {
        let mut story = Story::told(seed, 10);
        let mut disk = Disk::under(&mut story.table);
        let mut reached = BTreeMap::from([(0, story.table.campaign.snapshot().clone())]);
        // The way back, and the way forward again, as an undo stack would have them.
        let (mut back, mut forward) = (Vec::new(), Vec::new());
        for _ in 0..300 {
            let (here, known) = (story.table.campaign.step().number, reached.len());
            let target = story.die(known as u32) as usize - 1;
            let line = match story.die(20) {
                1 | 2 => {
                    disk.restart(&mut story.table);
                    assert_same(story.table.campaign.snapshot(), &reached[&here]);
                    continue;
                }
                3 => format!("rewind {target}"),
                4 | 5 => "undo".into(),
                _ => story.invent(),
            };
            let went = story.enter(&line).is_ok();
            let (now, snapshot) =
                (story.table.campaign.step().number, story.table.campaign.snapshot());
            match line.trim() {
                "undo" => {
                    assert_eq!(went.then_some(now), back.pop());
                    forward.extend(went.then_some(here));
                }
                "redo" => {
                    assert_eq!(went.then_some(now), forward.pop());
                    back.extend(went.then_some(here));
                }
                _ if went => {
                    assert_eq!(now, known, "numbers are given in turn");
                    reached.insert(now, snapshot.clone());
                    back.push(here);
                    forward.clear();
                }
                _ => assert_ne!(line, format!("rewind {target}")),
            }
            assert_same(snapshot, &reached[&now]);
        }
        disk.restart(&mut story.table);
        for (number, state) in reached.iter().step_by(2).chain(reached.iter().rev()) {
            assert_same(
                story.table.run(&format!("rewind {number}"), "").campaign.snapshot(),
                state,
            );
        }
    });
}

#[test]
fn every_command_is_stored_so_that_it_can_be_run_again() {
    for mut story in stories(40) {
        for _ in 0..50 {
            let (line, table) = (story.invent(), &story.table);
            let scope =
                Scope { state: table.campaign.state(), library: &table.library, selected: &[] };
            if let Ok(command) = parse(&line, scope) {
                assert_eq!(notation::read(&notation::write(&command, 0).unwrap()), Ok(command));
            }
        }
    }
}

#[test]
fn flips_rerolls_and_undos_go_the_same_way_after_a_restart() {
    (0..8).into_par_iter().for_each(|seed| {
        let mut story = Story::told(seed, 20);
        let mut kept = story.table.clone();
        kept.campaign = kept.campaign.snapshot().clone().into();
        let mut disk = Disk::under(&mut story.table);
        for _ in 0..25 {
            for line in [story.invent(), story.fill("flip|reroll|undo |SMALL")] {
                let went = story.enter(&line).is_ok();
                assert_eq!(went, kept.attempt(&line, RunOptions::default()).is_ok(), "{line}");
                disk.restart(&mut story.table);
                assert_same(story.table.campaign.snapshot(), kept.campaign.snapshot());
            }
        }
    });
}

#[test]
fn a_day_inside_a_long_advance_is_as_it_was_when_the_clock_passed_it() {
    for seed in 0..20 {
        let mut story = Story::told(seed, 30);
        let (start, today) = (story.table.clone(), story.table.campaign.state().now().day());
        story.table.run("advance 12d", "");
        // Out of order, since a day that has been rewound past is still there.
        for mornings in [3, 9, 1] {
            let mut stepped = start.clone();
            stepped.run("encounter end", "");
            while stepped.campaign.state().now().day() < today + mornings {
                stepped.run("advance morning", "");
            }
            story.table.run(&format!("rewind day {}", today + mornings), "");
            assert_same(story.table.campaign.snapshot(), stepped.campaign.snapshot());
        }
    }
}

#[test]
fn a_day_keeps_the_dice_and_rulings_of_its_advance_and_all_that_was_done_that_morning() {
    let mut table = Table::with("srd", FIGHTER);
    table.run("infect Pat shakes", "").run("advance 3d", "d20=20,1 d8=4,2");
    // The save on day 3 now fails, and the 2 goes to it.
    table.attempt("flip 2", RunOptions::default()).unwrap();
    table.run("rewind day 3", "");
    assert_eq!(table.lost(Ability::Dex).0, 4 - 1 + 2);
    table.run("add Pippa", "").run("advance 1h", "").run("rewind day 3", "");
    assert_eq!((table.elapsed(), table.campaign.state().roster.len()), (Duration::days(2), 2));
    assert_eq!(table.refused("rewind day 5"), "the history does not reach the morning of day 5");
    assert_eq!(table.refused("rewind 99"), "there is no action 99 in the history");
}

#[test]
fn an_order_to_a_crowd_is_one_line_and_what_memory_has_let_go_is_still_undone() {
    let mut table = Table::new(1);
    table.run("add Serf count=3000 group=Town", "");
    let (mut disk, before) = (Disk::under(&mut table), table.campaign.snapshot().clone());
    (0..8).for_each(|_| _ = table.run("rest @Town", "").run("rest @Town off", ""));
    assert_eq!(table.campaign.log().len(), before.log.len() + 16);
    assert_eq!(
        label(&table.campaign.present().moment),
        "Each of 3000 creatures gets up from bed rest"
    );
    assert!(table.clone().attempt("rewind 0", RunOptions::default()).is_err(), "all is in memory");
    (0..16).for_each(|_| _ = table.run("undo", ""));
    assert_same(table.campaign.snapshot(), &before);
    disk.save(&table);
}

/// Plays and saves 40 actions, and returns each state with the files as they then were.
fn saves(disk: &mut Disk, story: &mut Story) -> Vec<(Snapshot, Vec<u8>, Vec<u8>)> {
    let mut saves = Vec::new();
    loop {
        disk.save(&story.table);
        let read = |path: &Path| fs::read(path).unwrap();
        let snapshot = story.table.campaign.snapshot().clone();
        saves.push((snapshot, read(&disk.path), read(&HistoryFile::path_of(&disk.path))));
        if saves.len() > 40 {
            return saves;
        }
        let line = story.fill("advance SMALLd");
        story.table.run(&line, "");
    }
}

#[test]
fn a_save_cut_short_at_any_byte_loses_no_earlier_action() {
    let mut story = Story::told(3, 30);
    let mut disk = Disk::under(&mut story.table);
    let saves = saves(&mut disk, &mut story);
    let [.., (state, campaign, history), (_, _, longer)] = &saves[..] else { panic!() };
    assert!(longer.starts_with(history), "the history is only appended to");
    // The last line is written only once the campaign has been replaced.
    let unconfirmed =
        longer[..longer.len() - 1].iter().rposition(|byte| *byte == b'\n').unwrap() + 1;
    for length in (history.len()..unconfirmed).step_by(23).chain([unconfirmed]) {
        fs::write(&disk.path, campaign).unwrap();
        fs::write(HistoryFile::path_of(&disk.path), &longer[..length]).unwrap();
        story.table.campaign = disk.open();
        assert_same(story.table.campaign.snapshot(), state);
        story.table.run("note on", "");
        disk.restart(&mut story.table);
        assert_same(story.table.run("rewind 38", "").campaign.snapshot(), &saves[38].0);
    }
}

#[test]
fn damage_anywhere_never_gives_a_wrong_state_and_play_goes_on() {
    let mut story = Story::told(5, 30);
    let mut disk = Disk::under(&mut story.table);
    let (saves, dice) = (saves(&mut disk, &mut story), &mut Stream::new(1));
    let (last, campaign, history) = saves.last().unwrap();
    let mut recovered = 0;
    for _ in 0..30 {
        let (mut damaged, at) = (history.clone(), dice.die(history.len() as u32) as usize - 1);
        match dice.die(3) {
            1 => damaged.truncate(at),
            2 => damaged[at..history.len().min(at + 500)].fill(0),
            _ => damaged[at] ^= 0x40,
        }
        fs::write(&disk.path, campaign).unwrap();
        fs::write(HistoryFile::path_of(&disk.path), damaged).unwrap();
        let table = &mut story.table;
        table.campaign = disk.open();
        disk.save(table.run("note on", ""));
        table.campaign = disk.open();
        assert_same(table.run("undo", "").campaign.snapshot(), last);
        for (number, (state, _, written)) in saves.iter().enumerate() {
            match table.attempt(&format!("rewind {number}"), RunOptions::default()) {
                Ok(_) => assert_same(table.campaign.snapshot(), state),
                Err(why) => assert!(written.len() > at, "{why}, though it lies before the damage"),
            }
            recovered += usize::from(written.len() <= at);
        }
    }
    assert!(recovered > 100);
}

#[test]
fn a_moment_that_is_gone_back_to_again_and_again_stays_in_memory() {
    let mut table = Table::with("srd", "");
    table.run("add Serf count=2000 group=Mill", "");
    // Far more in all than memory holds, and no file to fall back on.
    for _ in 0..100 {
        table.run("damage all 1", "").run("undo", "");
    }
    assert_eq!(table.pat().hp(), table.pat().max_hp());
}
