//! A seeded GM who types anything at all, with every disease in the library to hand.

use itertools::Itertools;
use plaguebook::campaign::parse::quote;
use plaguebook::campaign::{Done, Patient, RunOptions};
use plaguebook::creature::Helper;
use plaguebook::dice::Stream;
use plaguebook::games::GameId;
use plaguebook::params::{Arg, Holds, Need, Param};
use plaguebook::rules::{ActionKind, ActionRequest, ActionSpec, Catalog, Exposure, Verdict};
use plaguebook::rulesets::RulesetId;
use strum::VariantArray;

use crate::support::{Table, understood};

const CAST: [&str; 5] = [
    "add Ana level=9 hp=80 con=18 fort=9 will=4 heal=12 sp=30 essence=100 alchemy=9",
    "add Bo level=5 hp=42 con=14 fort=6 will=1 cold=5",
    "add Cy hp=6 int=7 immune=mundane",
    "add Di level=20 hp=300 con=30 fort=5 int=- heal=20 kind=plant",
    "add Serf count=10 level=3 hp=20 fort=3 group=Mill known=yes",
];

/// Each line with its weight. Words in capitals are filled in at random, and `a|b` is one or other.
pub const LINES: &[(u32, &str)] = &[
    (10, "infect WHO INFECTION"),
    (6, "infect WHO DISEASE stage=SMALL"),
    (4, "expose WHO EXPOSURE"),
    (1, "expose WHO DISEASE from=ONE"),
    (16, "advance SMALLr|SMALLm|Nh|SMALLd|SMALLd|Nd|next|morning"),
    (14, "FITTING"),
    (2, "treat WHO TREATMENT"),
    (3, "cast WHO SPELL"),
    (1, "cast WHO contagion disease=DISEASE |slot=SMALL|by=ONE"),
    (3, "prepare Ana|Di|ONE CURE SMALL|SMALL|N|0"),
    (3, "assign PREPARED WHO |||now|off"),
    (1, "cast WHO CURE by=Ana|by=Di |free"),
    (2, "scene WHO SCENE"),
    (2, "save WHO"),
    (1, "save WHO fort|ref|will dc=N"),
    (3, "rest WHO ||off"),
    (1, "isolate WHO |off"),
    (3, "care WHO by=ONE|heal=N|off"),
    (3, "order WHO ORDER|ORDER|comfortable|squalid ||off"),
    (2, "course WHO by=ONE|heal=N|off ||drug=penicillin|budget=N|brewer=ONE"),
    (3, "damage WHO N ||cold"),
    (1, "heal WHO N"),
    (1, "hp WHO N|-SMALL"),
    (1, "encounter start|end"),
    (3, "coat ONE filth|filth|DISEASE |sure|missile"),
    (1, "wield WHO"),
    (1, "strike all ONE"),
    (1, "preserve all SMALLd"),
    (2, "clean all"),
    (2, "diagnose WHO by=ONE|heal=N"),
    (1, "reveal WHO |symptoms"),
    (1, "hide WHO"),
    (2, "overrule WHO stage=SMALL|dc=N|severity=mild"),
    (1, "end WHO"),
    (1, "hold WHO |off|off"),
    (2, "harm WHO con|int|str|dex-drain|con-drain|hp|disease|nonlethal|death-points SMALL|-N"),
    (1, "condition WHO CONDITION |off|for=Nh"),
    (1, "lift WHO ||coma|saves"),
    (1, "immunity WHO DISEASE |off"),
    (1, "kill ONE"),
    (3, "revive WHO"),
    (2, "flip |SMALL"),
    (2, "reroll |SMALL"),
    (1, "undo"),
    (1, "redo"),
    (1, "rewind day|| N|SMALL"),
    (1, "add GuestN hp=N |count=SMALL |group=Party|group=Mill"),
    (1, "set WHO level=N|hp=N|con=N|con=-|fort=N|int=N|wis=-|group=Mill|group=|immune=all"),
    (1, "remove ONE"),
    (1, "add Cottar count=12 hp=N group=Hill|group=Mill households=SMALL"),
    (1, "nest GROUP in=GROUP|in=Shire|off"),
    (1, "link GROUP GROUP ||off"),
    (1, "pace GROUP crowded|village|scattered"),
    (1, "quarantine GROUP |off"),
    (2, "policy @GROUP isolate|rest ||off"),
    (2, "policy @GROUP care by=ONE|by=ONE,ONE|off"),
    (1, "foul GROUP with=DISEASE|off"),
    (1, "prefer RULESET"),
    (1, "contagion on|on|off"),
    (1, "calendar gregorian|days"),
    (1, "date N March 1492"),
    (1, "note the well is foul"),
    (1, "announce the bell tolls"),
];

pub struct Story {
    pub table: Table,
    seed: u64,
    dice: Stream,
    typed: Vec<String>,
}

/// A failing test shows the lines that led to it.
impl Drop for Story {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("The story of seed {}:\n{}", self.seed, self.typed.join("\n"));
        }
    }
}

impl Story {
    /// A party and a village, after `length` random lines. Every other seed draws among all the games.
    pub fn told(seed: u64, length: usize) -> Self {
        let place =
            if seed.is_multiple_of(2) { seed as usize / 2 % GameId::VARIANTS.len() } else { 0 };
        Self::in_game(GameId::VARIANTS[place], seed, length)
    }

    pub fn in_game(game: GameId, seed: u64, length: usize) -> Self {
        let (table, dice) = (Table::new(seed), Stream::new(!seed));
        let mut story = Self { table, seed, dice, typed: Vec::new() };
        if game != GameId::default() {
            let own = RulesetId::in_game(game).find(|ruleset| ruleset.game() == game).unwrap();
            story.enter(&format!("prefer {own}")).unwrap();
        }
        for line in CAST {
            story.enter(&understood(line, game)).unwrap();
        }
        for _ in 0..length {
            let line = story.invent();
            story.enter(&line).ok();
        }
        story
    }

    pub fn enter(&mut self, line: &str) -> Result<Done, String> {
        self.typed.push(line.into());
        let done = self.table.attempt(line, RunOptions::default());
        if done.is_err() {
            self.typed.pop();
        }
        done
    }

    pub fn die(&mut self, sides: u32) -> u32 {
        self.dice.die(sides)
    }

    fn pick<T: Clone>(&mut self, among: &[T]) -> Option<T> {
        among.get(self.die(among.len() as u32) as usize - 1).cloned()
    }

    fn word(&mut self, among: &[impl ToString + Clone]) -> String {
        self.pick(among).map_or("nothing".into(), |word| word.to_string())
    }

    /// A line that may or may not go through.
    pub fn invent(&mut self) -> String {
        if self.table.campaign.can_redo() && self.die(2) == 1 {
            return "redo".into();
        }
        let mut left = self.die(LINES.iter().map(|(weight, _)| weight).sum()) as i32;
        let (_, form) = LINES
            .iter()
            .find(|(weight, _)| {
                left -= *weight as i32;
                left <= 0
            })
            .unwrap();
        self.fill(form)
    }

    pub fn fill(&mut self, form: &str) -> String {
        let mut fill = |choices: &str| {
            let choice = self.word(&choices.split('|').collect_vec());
            let runs = choice.chars().chunk_by(char::is_ascii_uppercase);
            runs.into_iter().map(|(_, run)| self.blank(String::from_iter(run))).join("")
        };
        form.split(' ').map(&mut fill).join(" ")
    }

    fn blank(&mut self, word: String) -> String {
        match &*word {
            "N" => self.die(30).to_string(),
            "SMALL" => self.die(4).to_string(),
            "ONE" => self.someone().map_or("nobody".into(), |one| quote(one.creature.name())),
            "WHO" => self.fill("ONE|ONE|ONE|ONE|ONE,ONE|@Party|@Mill|all"),
            "GROUP" => self.fill("Party|Party|Mill|Mill|Hill|Shire"),
            "DISEASE" => self.disease(),
            "EXPOSURE" => self.exposure(false),
            "INFECTION" => self.exposure(true),
            "FITTING" => self.fitting(),
            "RULESET" => self.word(RulesetId::VARIANTS),
            "TREATMENT" => self.action(ActionKind::Treatment),
            "SPELL" => self.action(ActionKind::Spell),
            "CURE" => {
                let cures = self.catalog().preparable().filter(|spell| spell.always.is_none());
                self.word(&cures.take(12).map(|spell| spell.id.word()).collect_vec())
            }
            "PREPARED" => {
                let prepared = self.table.campaign.state().prepared();
                let pairs = prepared.map(|(caster, spell, _)| {
                    format!("{} {}", quote(caster.name()), spell.id.word())
                });
                self.word(&pairs.collect_vec())
            }
            "SCENE" => self.action(ActionKind::Scene),
            "ORDER" => self.action(ActionKind::Order),
            "CONDITION" => self.word(self.catalog().conditions()),
            _ => word,
        }
    }

    fn catalog(&self) -> &'static Catalog {
        self.table.campaign.state().settings.catalog()
    }

    /// An action of the kind, with what it needs and now and then more.
    fn action(&mut self, kind: ActionKind) -> String {
        let specs = self.catalog().actions(kind).filter(|spec| !spec.order.is_verb).collect_vec();
        let Some(spec) = self.pick(&specs) else { return String::new() };
        format!("{} {}", spec.id.word(), self.particulars(spec.all_params()))
    }

    fn particulars(&mut self, params: impl Iterator<Item = Param>) -> String {
        let given =
            params.filter(|param| param.need > Need::Optional || self.die(4) == 1).collect_vec();
        let written = |param: Param| {
            let value = match param.holds {
                Holds::Number(least, most) => (self.die(30) as i32).clamp(least, most).to_string(),
                Holds::Choice(words) => self.word(words),
                Holds::Creature | Holds::Helper => self.fill("ONE"),
                Holds::Creatures => self.fill("WHO"),
                Holds::Disease => self.disease(),
                Holds::Condition => self.fill("CONDITION"),
                Holds::Duration => self.fill("SMALLd"),
                Holds::Text => "rat".into(),
                Holds::Flag => return param.word.to_string(),
            };
            if param.bare { value } else { format!("{}={value}", param.word) }
        };
        given.into_iter().map(written).join(" ")
    }

    /// A disease, with some of the options that its ruleset takes.
    fn exposure(&mut self, forced: bool) -> String {
        let disease = self.disease();
        let Ok(found) = self.table.library.find(&disease, None) else { return disease };
        let ruleset = found.rules.ruleset();
        let params = Exposure::params(ruleset.info(), forced).filter(|it| *it != Exposure::STAGE);
        format!("{disease} {}", self.particulars(params))
    }

    /// Most often one of the party, so that diseases pile up in them.
    pub fn someone(&mut self) -> Option<Patient> {
        let roster = Vec::from_iter(self.table.campaign.state().roster.iter().cloned());
        let among = if self.die(4) == 1 { roster.len() } else { roster.len().min(4) };
        self.pick(&roster[..among]).map(|patient| Patient::clone(&patient))
    }

    /// The ruleset first, so that one with a single disease gets its share.
    fn disease(&mut self) -> String {
        let game = self.table.campaign.state().settings.game;
        let systems = self.table.library.diseases_of(game).map(|disease| disease.rules.ruleset());
        let ruleset = self.pick(&systems.sorted().dedup().collect_vec());
        let shelf = self.table.library.diseases().filter(|it| Some(it.rules.ruleset()) == ruleset);
        self.word(&shelf.map(|disease| disease.id().clone()).collect_vec())
    }

    /// A treatment, spell or scene that would do something to someone.
    fn fitting(&mut self) -> String {
        let Some(patient) = self.someone() else { return "undo".into() };
        let state = self.table.campaign.state();
        let (name, staff) = (quote(patient.creature.name()), state.staff(&patient.creature));
        let fits = |spec: &&'static ActionSpec| {
            let act = ActionRequest { by: state.attendant(Helper::Bonus(5)), ..(*spec).into() };
            let act =
                spec.main_param().into_iter().fold(act, |act, it| act.with(it, Arg::Number(5)));
            matches!(patient.verdict(&act, &staff, state.now()), Verdict::Fits(_))
        };
        let kinds = [ActionKind::Treatment, ActionKind::Spell, ActionKind::Scene]
            .map(|kind| self.catalog().actions(kind).filter(fits).collect_vec());
        let kinds = kinds.into_iter().filter(|lines| !lines.is_empty()).collect_vec();
        let specs = self.pick(&kinds).unwrap_or_default();
        let Some(spec) = self.pick(&specs) else { return "undo".into() };
        let (verb, word) = (spec.id.kind().verb(), spec.id.word());
        let by = if spec.id.kind() == ActionKind::Treatment { "heal=5" } else { "" };
        format!("{verb} {name} {word} {by} {}", self.particulars(spec.params.iter().copied()))
    }
}

/// Stories of every length from 10 to 49 lines. `PLAGUEBOOK_SOAK` asks for many more.
pub fn stories(count: u64) -> impl Iterator<Item = Story> {
    let count = if soaking() { count * 25 } else { count };
    (0..count).map(|seed| Story::told(seed, 10 + seed as usize % 40))
}

pub fn soaking() -> bool {
    std::env::var_os("PLAGUEBOOK_SOAK").is_some()
}
