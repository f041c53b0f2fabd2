//! The calls that make, change and show a campaign.

use std::io::{self, Write};
use std::ops::Range;

use color_eyre::eyre::{Result, eyre};

use super::args::Form;
use super::{Place, print, save, warn};
use crate::campaign::parse::{Scope, lookalike, parse};
use crate::campaign::{Campaign, Command, Done, RunOptions, Snapshot};
use crate::dice::Loaded;
use crate::rules::DiceOverrides;
use crate::rulesets::RulesetId;
use crate::store::{self, CampaignFile};
use crate::view::detail::{Detail, Room};
use crate::view::digest::Digest;
use crate::view::gm::{self, Depth};
use crate::view::json::{self, LogLine};
use crate::view::players::{self, Scene};
use crate::view::{Phrase, clock, history, roster};

pub fn new(
    place: &Place,
    name: &str,
    seed: Option<u64>,
    ruleset: Option<RulesetId>,
    out: &mut impl Write,
) -> Result<()> {
    let mut snapshot =
        Campaign::new(name.trim(), seed.unwrap_or_else(rand::random)).snapshot().clone();
    snapshot.state.settings.preferred = ruleset;
    snapshot.state.settings.game = ruleset.map(RulesetId::game).unwrap_or_default();
    let file = match &place.which.file {
        Some(path) => CampaignFile::create(path, &snapshot)?,
        None => place.home.create(&snapshot)?,
    };
    Ok(writeln!(out, "Made {} at {}", snapshot.state.settings.name, file.path().display())?)
}

/// The lines to run, with stdin's in place of `-`.
fn script(given: &[String]) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    for line in given {
        let text = if line == "-" { store::read_stdin()? } else { line.clone() };
        lines.extend(text.lines().map(String::from));
    }
    Ok(lines)
}

pub fn run(
    place: &Place,
    given: &[String],
    mut loaded: Loaded,
    json: bool,
    out: &mut impl Write,
) -> Result<()> {
    let lines = script(given)?;
    let (mut file, mut campaign) = place.open()?;
    let library = place.library();
    let (mut before, mut start) = (campaign.state().clone(), campaign.log().len());
    let (opened_at, mut moves) = (campaign.step().number, Vec::new());
    for (number, line) in (1..).zip(&lines) {
        if line.trim().is_empty() || line.trim_start().starts_with('#') {
            continue;
        }
        let refused = |why: &dyn std::fmt::Display| match lines.len() {
            1 => eyre!("{why}"),
            _ => eyre!("line {number}: {why} (no line was run)"),
        };
        let scope = Scope { state: campaign.state(), library: &library, selected: &[] };
        let command = parse(line, scope).map_err(|why| refused(&why))?;
        let options = RunOptions {
            overrides: DiceOverrides { loaded: loaded.clone(), ..DiceOverrides::default() },
            pauses: false,
        };
        let left = campaign.present().moment.clone();
        let done = campaign.execute(&command, &library, options).map_err(|why| refused(&why))?;
        moves.extend(history::retraced(&command, &left, &campaign));
        loaded = done.unused.unwrap_or(loaded);
        // What is printed begins where the log last parted from the one that was saved.
        let leaps = match command {
            Command::Undo => {
                campaign.step().number <= opened_at || left.step.source != left.step.parent
            }
            Command::Redo => campaign.step().source != campaign.step().parent,
            _ => matches!(command, Command::Rewind(_)),
        };
        if leaps || done.lines.start < start {
            (before, start) = (done.before, done.lines.start);
        }
    }
    save(&mut file, &campaign)?;
    lines.iter().filter_map(|line| lookalike(line)).for_each(warn);
    if !loaded.is_spent() {
        warn("some of the given dice were not needed");
    }

    let (snapshot, lines) = (campaign.snapshot(), start..campaign.log().len());
    if !json {
        moves.iter().try_for_each(|news| writeln!(out, "{news}"))?;
    }
    entries(snapshot, lines.clone(), json, false, out)?;
    if !json {
        let digest = Digest::of(snapshot, &Done { before, lines, pause: None, unused: None });
        writeln!(out, "It is {}.", clock::in_full(&snapshot.state.settings, snapshot.state.now()))?;
        for (heading, news) in [("For you:", digest.secret), ("Tell the players:", digest.tell)] {
            if !news.is_empty() {
                writeln!(out, "{heading}")?;
                news.iter().try_for_each(|line| writeln!(out, "  {line}"))?;
            }
        }
    }
    Ok(())
}

fn entries(
    snapshot: &Snapshot,
    lines: Range<usize>,
    json: bool,
    rolls: bool,
    out: &mut impl Write,
) -> io::Result<()> {
    let depth = if json || rolls { Depth::Everything } else { Depth::Dice };
    gm::lines_among(snapshot, lines, depth).try_for_each(|known| match json {
        true => print::json(&LogLine::known(known), out),
        false => writeln!(out, "{}", known.line),
    })
}

pub fn log(snapshot: &Snapshot, form: Form, rolls: bool, out: &mut impl Write) -> io::Result<()> {
    match form.players {
        false => entries(snapshot, 0..snapshot.log.len(), form.json, rolls, out),
        true if form.json => {
            players::lines(snapshot).try_for_each(|seen| print::json(&LogLine::seen(seen), out))
        }
        true => players::lines(snapshot)
            .try_for_each(|seen| writeln!(out, "{}  {}", seen.line.when, seen.line.sentence())),
    }
}

pub fn status(snapshot: &Snapshot, form: Form, out: &mut impl Write) -> io::Result<()> {
    let state = &snapshot.state;
    if form.players {
        let scene = Scene::of(state);
        if form.json {
            return print::json(&json::players_status(&scene), out);
        }
        writeln!(out, "{} · {}", scene.campaign, scene.date)?;
        return scene.creatures.iter().try_for_each(|seen| print::rows(&seen.rows(), 0, out));
    }
    if form.json {
        return print::json(&json::status(&gm::Scene::of(state)), out);
    }
    let heading = [
        Phrase::plain(&state.settings.name),
        Phrase::plain(clock::in_full(&state.settings, state.now())),
    ];
    let encounter = state.settings.encounter.then(|| Phrase::plain("in an encounter"));
    writeln!(
        out,
        "{}",
        Phrase::dotted(heading.into_iter().chain(encounter).chain(clock::next_up(state)))
    )?;
    if state.roster.is_empty() {
        warn("the roster is empty; try: plaguebook do 'add Hroald level=5 con=14 fort=6'");
    }
    for group in roster::groups(state) {
        let name = Phrase::plain(format_args!("{} ({})", group.name, group.members.len()));
        writeln!(out, "\n{}", Phrase::joined([name, group.toll()], ": "))?;
        for patient in group.members.iter().map(|&index| &state.roster[index]) {
            let parts = [
                Phrase::plain(patient.creature.name()),
                roster::hit_points(patient),
                roster::status(state, patient),
            ];
            writeln!(out, "  {}", Phrase::joined(parts, "  "))?;
            let is_untouched = patient.cases().is_empty()
                && patient.creature.active_effects.is_empty()
                && patient.creature.harm.iter().next().is_none();
            if patient.coating.is_some()
                || !is_untouched
                    && (group.members.len() <= roster::LARGE || patient.creature.sheet.is_watched())
            {
                let room = Room { width: print::WIDTH - 12, tall: true };
                print::rows(&Detail::of(state, patient, room, |_| Phrase::default()).rows, 4, out)?;
            }
        }
    }
    Ok(())
}
