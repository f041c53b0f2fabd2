//! The reference page, made from the very tables and catalogs that the program runs on.

use std::fmt::Display;

use itertools::Itertools;
use strum::VariantArray;

use crate::campaign::parse::{VERBS, Verb, own_verbs};
use crate::creature::Field;
use crate::games::GameId;
use crate::params::{Holds, Param};
use crate::rules::{ActionKind, ActionSpec, Catalog, Exposure, RulesetInfo, Vocabulary};
use crate::rulesets::{self, RulesetId};
use crate::tui::keys::{Action, Keymap};
use crate::words::capitalised;

const KEYS: &str = "\
An action goes to the marked creatures, or else to the selected creature or group. Digits before
`d`, `w`, `h`, `r`, `u`, `U`, `j` or `k` repeat it. Ctrl-C saves and quits from anywhere. The name
finds an action in the palette, and rebinds it in the [config file](files.md).";

const COMMANDS: &str = "\
Type these after `:`, or pass them to `plaguebook do`, in upper or lower case. Put quotation marks
round a name of several words. WHO is a name or enough of one, `@group`, `all` or a comma list; on
the screen, `.` is the selection. DISEASE is an id such as `staged/filth-fever`, a name or a
nickname, and a shared name goes to the ruleset that you `prefer`.

A line that ends in … takes more options, which belong to the action or to the disease's ruleset.
Each game's section lists them, and on the screen Tab completes them. The screen offers a ruleset's
words once you prefer it or one of its diseases has come up, but you can type them at any time.

`add` also takes `Tom con 14`, `5 goblins` and `Goblin x5`; quotation marks keep such words in the
name. A typed DURATION is exact, so `1d12h` is a day and a half, and dice such as `2d6r` are refused.";

/// `docs/reference.md`.
pub fn reference() -> String {
    let common = Catalog::from_iter([]);
    let links = GameId::VARIANTS.iter().map(|&game| {
        let anchor = heading(game).to_lowercase().replace(' ', "-");
        let anchor = anchor.replace(|c: char| !c.is_alphanumeric() && c != '-', "");
        format!("[{}](#{anchor})", game.title())
    });
    let parts = [
        "# Keys and commands".into(),
        "<!-- Generated. To update it: PLAGUEBOOK_BLESS=1 cargo test --test manual -->".into(),
        format!(
            "The keys and commands come first, and then the words of each game: {}.",
            links.format(", ")
        ),
        format!("## Keys\n\n{KEYS}"),
        keys(),
        format!("## Commands\n\n{COMMANDS}"),
        commands(VERBS.iter().copied()),
        "## Words in every game".into(),
    ];
    let own =
        |game| Section { catalog: rulesets::catalog(game), game: Some(game), common: &common };
    let games = GameId::VARIANTS.iter().flat_map(|&game| {
        [format!("## {}", heading(game)), exposures(game)].into_iter().chain(own(game).tables())
    });
    let shared = Section { catalog: &common, game: None, common: &common }.tables();
    parts.into_iter().chain(shared).chain(games).filter(|part| !part.is_empty()).join("\n\n") + "\n"
}

fn heading(game: GameId) -> String {
    format!("Words in {}", game.title())
}

fn code(text: impl Display) -> String {
    format!("`{text}`")
}

fn codes(words: impl IntoIterator<Item: Display>, between: &str) -> String {
    words.into_iter().map(code).join(between)
}

/// Leaves out any column that is empty, and is itself empty if it has no rows.
fn table<const N: usize>(header: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let rows = rows.collect_vec();
    if rows.is_empty() {
        return String::new();
    }
    let columns =
        (0..N).filter(|&column| rows.iter().any(|row| !row[column].is_empty())).collect_vec();
    let line = |cells: &[String; N]| {
        format!(
            "| {} |",
            columns.iter().map(|&column| cells[column].replace('|', "\\|")).join(" | ")
        )
    };
    let rule = format!("|{}", "---|".repeat(columns.len()));
    [line(&header.map(String::from)), rule].into_iter().chain(rows.iter().map(line)).join("\n")
}

fn keys() -> String {
    let keymap = Keymap::default();
    let row =
        |&action: &Action| [codes(keymap.keys(action), " "), code(action), action.about().into()];
    table(["Keys", "Name", "Does"], Action::VARIANTS.iter().map(row))
}

fn commands(verbs: impl Iterator<Item = Verb>) -> String {
    table(["Line", "Does"], verbs.map(|verb| [code(verb.usage()), verb.about.into()]))
}

/// The options that a ruleset adds to those of every exposure.
fn own_options(ruleset: &RulesetInfo) -> impl Iterator<Item = Param> {
    ruleset.variety.into_iter().chain(ruleset.exposure.iter().copied())
}

fn exposures(game: GameId) -> String {
    let row = |ruleset: RulesetId| {
        let info = ruleset.info();
        [code(ruleset), info.about.into(), codes(own_options(info), " "), codes(info.variety, " ")]
    };
    table(
        ["RULESET", "About", "`expose` and `infect` also take", "`immunity` also takes"],
        RulesetId::in_game(game).map(row),
    )
}

/// The words of one game, or with none those that all share.
struct Section<'a> {
    game: Option<GameId>,
    catalog: &'a Catalog,
    common: &'a Catalog,
}

impl Section<'_> {
    /// The rulesets that bring a word, unless the game has it anyway.
    fn owners(&self, declares: impl Fn(Vocabulary) -> bool) -> String {
        let game = self.game.filter(|game| !declares(game.rules().vocabulary()));
        let rulesets = game.into_iter().flat_map(RulesetId::in_game);
        rulesets.filter(|it| declares(it.info().vocabulary)).map(RulesetId::title).join(", ")
    }

    fn actions(&self, kind: ActionKind) -> impl Iterator<Item = &'static ActionSpec> {
        let is_own =
            |spec: &&ActionSpec| self.game.is_none() || self.common.action(spec.id).is_none();
        self.catalog.actions(kind).filter(is_own)
    }

    fn tables(&self) -> Vec<String> {
        let is_own = |field: &&Field| self.game.is_none() || !self.common.fields().contains(field);
        let fields = self.catalog.fields().iter().filter(is_own).map(|field| {
            [code(field), field.about.into(), self.owners(|words| words.fields.contains(field))]
        });
        let saves = self.game.iter().flat_map(|game| game.rules().terms().save_words);
        let lists = [
            ("SAVE", codes(saves.map(|(_, word)| word), ", ")),
            ("CONDITION", codes(self.catalog.conditions().iter().map(|it| it.word()), ", ")),
            ("KIND of harm", codes(self.catalog.harms().iter().map(|(word, _)| word), ", ")),
        ];
        let lists = lists.into_iter().filter(|(_, words)| !words.is_empty());
        let actions = ActionKind::VARIANTS.iter().map(|&kind| self.action_table(kind));
        [table(["Sheet field", "Holds", "Ruleset"], fields), commands(own_verbs(self.catalog))]
            .into_iter()
            .chain(actions)
            .chain([
                self.options(),
                table(["Word", "One of"], lists.map(|(word, list)| [word.into(), list])),
            ])
            .collect()
    }

    fn action_table(&self, kind: ActionKind) -> String {
        let row = |spec: &'static ActionSpec| {
            // A spell has a card that says what it does.
            let about = if kind == ActionKind::Spell { "" } else { spec.about };
            let names = [spec.id.word().0].into_iter().chain(spec.aliases.iter().copied());
            let owners = self.owners(|words| words.actions().any(|own| own.id == spec.id));
            let own = spec
                .params
                .iter()
                .filter(|param| !kind.params().iter().any(|it| it.word == param.word));
            [codes(names, ", "), codes(own, " "), capitalised(about), owners]
        };
        let word = kind.to_string().to_uppercase();
        table([&word, "Also takes", "Means", "Ruleset"], self.actions(kind).map(row))
    }

    /// What each option stands for.
    fn options(&self) -> String {
        let kinds = ActionKind::VARIANTS.iter();
        let of_actions =
            kinds.clone().flat_map(|&kind| self.actions(kind)).flat_map(|spec| spec.params);
        let general = kinds
            .flat_map(|kind| kind.params())
            .copied()
            .chain(Exposure::common(false))
            .chain(Exposure::common(true));
        let params = match self.game {
            Some(game) => {
                RulesetId::in_game(game).flat_map(|it| own_options(it.info())).collect_vec()
            }
            None => general.collect(),
        };
        let keyed = params.into_iter().chain(of_actions.copied());
        let keyed = keyed.filter(|param| param.is_keyed() || param.holds == Holds::Flag);
        let by_word = keyed
            .into_group_map_by(|param| param.word)
            .into_iter()
            .sorted_by_key(|(word, _)| *word);
        let row = |(word, params): (_, Vec<Param>)| {
            [code(word), capitalised(params.iter().map(|param| param.about).unique().join("; "))]
        };
        table(["Option", "Gives"], by_word.map(row))
    }
}
