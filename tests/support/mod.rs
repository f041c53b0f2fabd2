//! A table to play at, in the command language, with dice given in advance.

// Each test binary uses its own part of this.
#![allow(dead_code)]

use itertools::Itertools;
use plaguebook::campaign::parse::{Scope, parse};
use plaguebook::campaign::{Campaign, Case, Done, Patient, RunOptions, Snapshot};
use plaguebook::creature::{Ability, Condition, Corpse, Creature, Edit, Field, Hurt, Sheet};
use plaguebook::forecast::{Nursing, Sampling, Scenario, Tally};
use plaguebook::games::GameId;
use plaguebook::library::{Disease, Library};
use plaguebook::rules::{
    ActionKind, ActionSpec, CheckRecord, DiceOverrides, Ending, Event, Exposure, Report,
};
use plaguebook::rulesets;
use plaguebook::time::{Duration, Instant};
use strum::VariantArray;

pub const COMMONER: &str = "level=1 hp=3 fort=0 will=0";
pub const FIGHTER: &str = "level=5 hp=42 fort=6 will=1 str=16 dex=12 con=14";

#[derive(Clone)]
pub struct Table {
    pub campaign: Campaign,
    pub library: Library,
}

impl Table {
    pub fn new(seed: u64) -> Self {
        Self { campaign: Campaign::new("Test", seed), library: Library::builtin().clone() }
    }

    /// A table that prefers `ruleset`, with one creature called Pat.
    pub fn with(ruleset: &str, sheet: &str) -> Self {
        let mut table = Self::new(1);
        table.run(&format!("prefer {ruleset}"), "").run(&format!("add Pat {sheet}"), "");
        table
    }

    /// The same under a disease's own ruleset, less any field that its game lacks.
    pub fn facing(disease: &Disease, sheet: &str) -> Self {
        let ruleset = disease.rules.ruleset();
        Self::with(&ruleset.to_string(), &understood(sheet, ruleset.game()))
    }

    pub fn attempt(&mut self, line: &str, options: RunOptions) -> Result<Done, String> {
        let scope = Scope { state: self.campaign.state(), library: &self.library, selected: &[] };
        let command = parse(line, scope).map_err(|error| error.to_string())?;
        self.campaign
            .execute(&command, &self.library, options)
            .map_err(|refusal| refusal.to_string())
    }

    /// Runs a line that must go through and use up all of `dice`, such as `d20=11,12 d3=1`.
    #[track_caller]
    pub fn run(&mut self, line: &str, dice: &str) -> &mut Self {
        let overrides = DiceOverrides { loaded: dice.parse().unwrap(), ..DiceOverrides::default() };
        let done = match self.attempt(line, RunOptions { overrides, pauses: false }) {
            Ok(done) => done,
            Err(why) => panic!("`{line}` was refused: {why}"),
        };
        assert!(
            done.unused.iter().all(|dice| dice.is_spent()),
            "`{line}` left {:?}\n{:#?}",
            done.unused,
            self.events()
        );
        self
    }

    /// Runs a line that must be refused and change nothing, and returns the reason.
    #[track_caller]
    pub fn refused(&mut self, line: &str) -> String {
        let before = self.campaign.snapshot().clone();
        let why = self.attempt(line, RunOptions::default()).expect_err("the line went through");
        assert!(*self.campaign.snapshot() == before, "`{line}` changed the campaign");
        why
    }

    #[track_caller]
    pub fn patient(&self, name: &str) -> &Patient {
        self.campaign.state().roster.iter().find(|patient| patient.creature.name() == name).unwrap()
    }

    pub fn pat(&self) -> &Creature {
        &self.patient("Pat").creature
    }

    /// Pat's oldest case.
    #[track_caller]
    pub fn case(&self) -> &Case {
        &self.patient("Pat").cases()[0]
    }

    /// The stage of Pat's oldest case, or `None` once it is over.
    pub fn stage(&self) -> Option<u8> {
        self.patient("Pat").cases().first().map(|case| case.status().stage)
    }

    pub fn score(&self, ability: Ability) -> i32 {
        self.pat().score(ability).unwrap()
    }

    pub fn conditions(&self) -> Vec<Condition> {
        self.pat().conditions().into_iter().map(|(condition, _)| condition).collect()
    }

    pub fn is(&self, condition: Condition) -> bool {
        self.pat().is(condition)
    }

    /// Every effect on Pat, in the order gained.
    pub fn effects(&self) -> String {
        self.pat().effects().join(", ")
    }

    /// Pat's damage and drain to one ability.
    pub fn lost(&self, ability: Ability) -> (i32, i32) {
        let harm = &self.pat().harm;
        (harm.total(Hurt::Damage(ability)), harm.total(Hurt::Drain(ability)))
    }

    /// How the first disease that Pat met last ended.
    pub fn ending(&self) -> Option<Ending> {
        self.patient("Pat").records().first()?.last.map(|(_, ending, _)| ending)
    }

    #[track_caller]
    pub fn corpse(&self) -> &Corpse {
        self.pat().corpse.as_ref().unwrap()
    }

    pub fn died_after(&self) -> Option<Duration> {
        self.pat().corpse.as_ref().map(|corpse| corpse.since - Instant::START)
    }

    /// Pat's oldest case, as the detail pane gets it.
    #[track_caller]
    pub fn detail(&self) -> Report {
        let state = self.campaign.state();
        self.case().report(self.pat(), &state.staff(self.pat()), state.now())
    }

    /// What the clock next brings to that case, and how long after the campaign began.
    #[track_caller]
    pub fn next(&self) -> (&'static str, Duration) {
        let next = self.detail().next.unwrap();
        (next.what, next.at - Instant::START)
    }

    /// Whether the rules have said this to the GM.
    pub fn remarked(&self, words: &str) -> bool {
        self.events()
            .iter()
            .any(|event| matches!(event, Event::Remark(said) if said.contains(words)))
    }

    pub fn elapsed(&self) -> Duration {
        self.campaign.state().now() - Instant::START
    }

    pub fn events(&self) -> Vec<&Event> {
        self.campaign.log().iter().map(|(_, entry)| &entry.event).collect()
    }

    pub fn checks(&self) -> Vec<&CheckRecord> {
        let checks = self.events().into_iter().filter_map(|event| match event {
            Event::Check(check) => Some(check),
            _ => None,
        });
        checks.collect()
    }
}

/// A line without the `field=value` words that a game's sheet would refuse.
pub fn understood(line: &str, game: GameId) -> String {
    let suits = |field, value| {
        rulesets::catalog(game).field(field).is_ok_and(|it| Edit::new(it, value).is_ok())
    };
    let is_kept = |word| {
        str::split_once(word, '=')
            .is_none_or(|(field, value)| field == "count" || suits(field, value))
    };
    line.split(' ').filter(|&word| is_kept(word)).join(" ")
}

/// Every field of a 3.5 sheet.
pub fn fields() -> &'static [Field] {
    rulesets::catalog(GameId::D35).fields()
}

/// The treatment, spell, order or scene that a word names in any game.
pub fn action(word: &str) -> &'static ActionSpec {
    let mut places = GameId::VARIANTS.iter().cartesian_product(ActionKind::VARIANTS);
    places.find_map(|(&game, &kind)| rulesets::catalog(game).find(kind, word).ok()).unwrap()
}

pub fn sheet(fields: &str) -> Sheet {
    Sheet::clone(&Table::with("srd", fields).pat().sheet)
}

/// Holds two campaigns equal, and names the first line or creature in which they are not.
#[track_caller]
pub fn assert_same(one: &Snapshot, other: &Snapshot) {
    one.log.iter().zip(other.log.iter()).for_each(|(one, other)| assert_eq!(one, other));
    assert_eq!(one.log.len(), other.log.len(), "lines in the log");
    let game = one.state.settings.game;
    let rosters = one.state.roster.iter().zip_eq(&other.state.roster);
    for (one, other) in rosters.filter(|(one, other)| one != other) {
        assert_eq!(one.stored(game, &mut |_| 0), other.stored(game, &mut |_| 0));
    }
    assert!(one.state == other.state, "{:?}\n{:?}", one.state.settings, other.state.settings);
}

/// Everything that is wrong with a disease file that has these `rules`.
#[track_caller]
pub fn homebrew_faults(rules: &str) -> String {
    Library::read_disease(&format!(r#"(name: "Ague", rules: {rules})"#))
        .unwrap_err()
        .iter()
        .join("\n")
}

/// The first RON block of a page of the manual.
#[track_caller]
pub fn manual_example(page: &str) -> &str {
    page.split_once("```ron").unwrap().1.split_once("```").unwrap().0
}

/// A seeded forecast for a fresh exposure.
pub fn odds(
    disease: &str,
    fields: &str,
    exposure: Exposure,
    nursing: Nursing,
    runs: u64,
    days: i32,
) -> Tally {
    let disease = Library::builtin().find(disease, None).unwrap().clone();
    Scenario::stranger(sheet(fields), disease, exposure, nursing)
        .tally(Sampling { seed: 1, days }, 0..runs)
}

/// Holds a share to a reference percentage, within four standard errors and the reference's own `slack`.
#[track_caller]
pub fn assert_near(what: &str, share: f64, percent: f64, runs: u64, slack: f64) {
    let expected = percent / 100.0;
    let allowed = 4.0 * (expected * (1.0 - expected) / runs as f64).sqrt() + slack / 100.0;
    assert!((share - expected).abs() <= allowed, "{what}: {:.2}%, not {percent}%", share * 100.0);
}
