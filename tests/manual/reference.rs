//! `docs/reference.md` is made from the tables that the program runs on.

use itertools::Itertools;
use plaguebook::campaign::parse::VERBS;
use plaguebook::games::GameId;
use plaguebook::params::Holds;
use plaguebook::rules::ActionKind;
use plaguebook::rulesets;
use plaguebook::rulesets::RulesetId;
use plaguebook::view::actions::{Action, Keymap};
use strum::VariantArray;

fn code(text: impl std::fmt::Display) -> String {
    format!("`{}`", text.to_string().replace('|', "\\|"))
}

fn words(words: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    words.into_iter().map(code).join(", ")
}

fn documented<'a>(rows: impl Iterator<Item = (&'a str, &'a str)>) -> String {
    rows.map(|(word, about)| format!("| {} | {about} |", code(word))).join("\n")
}

fn page() -> String {
    let keymap = Keymap::default();
    let key_row = |&action: &Action| {
        format!(
            "| {} | {} | {} |",
            keymap.keys(action).map(code).join(" "),
            code(action),
            action.about()
        )
    };
    let keys = Action::VARIANTS.iter().map(key_row).join("\n");
    let verbs =
        VERBS.iter().map(|verb| format!("| {} | {} |", code(verb.usage), verb.about)).join("\n");
    let catalog = rulesets::catalog(GameId::D35);
    let named = |kind| words(catalog.actions(kind).map(|spec| spec.id.word()));
    let described = |kind| {
        documented(
            catalog
                .actions(kind)
                .filter(|it| !it.order.is_verb)
                .map(|it| (it.id.word().0, it.about)),
        )
    };
    let fields = documented(catalog.fields().iter().map(|field| (field.word, field.about)));
    let (orders, scenes) = (described(ActionKind::Order), described(ActionKind::Scene));
    let (treatments, spells) = (named(ActionKind::Treatment), named(ActionKind::Spell));
    let conditions = words(catalog.conditions());
    let options = RulesetId::VARIANTS.iter().flat_map(|ruleset| ruleset.info().exposure);
    let manners = options.filter_map(|param| match param.holds {
        Holds::Choice(words) => Some(words),
        _ => None,
    });
    let manners = words(manners.flatten().unique());
    format!(
        "\
# Keys and commands

<!-- Generated. To update it: PLAGUEBOOK_BLESS=1 cargo test --test manual -->

## Keys

An action goes to the marked creatures, or else to the selected creature or group. Digits before
`d`, `w`, `h`, `r`, `u`, `U`, `j` or `k` repeat it. Ctrl-C saves and quits from anywhere. The name
finds an action in the palette, and rebinds it in the [config file](files.md).

| Keys | Name | Does |
|---|---|---|
{keys}

## Commands

Type these after `:`, or pass them to `plaguebook do`, in upper or lower case. Put quotation marks
round a name of several words. WHO is a name or enough of one, `@group`, `all` or a comma list; on the screen, `.`
is the selection. DISEASE is an id such as `staged/filth-fever`, a name or a nickname, and a
shared name goes to the ruleset that you `prefer`.

`add` also takes `Tom con 14`, `5 goblins` and `Goblin x5`; quotation marks keep such words in the
name. A typed DURATION is exact, so `1d12h` is a day and a half, and dice such as `2d6r` are refused.

| Line | Does |
|---|---|
{verbs}

| Word | One of |
|---|---|
| TREATMENT | {treatments} |
| SPELL | {spells} |
| CONDITION | {conditions} |
| MANNER | {manners} |

## Sheet fields

| Field | Holds |
|---|---|
{fields}

## Standing orders

| ORDER | Means |
|---|---|
{orders}

## Scenes

| SCENE | What happened |
|---|---|
{scenes}
"
    )
}

#[test]
fn the_reference_is_current() {
    let path = crate::root().join("docs/reference.md");
    if std::env::var_os("PLAGUEBOOK_BLESS").is_some() {
        std::fs::write(&path, page()).unwrap();
    }
    let stands = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(stands == page(), "run: PLAGUEBOOK_BLESS=1 cargo test --test manual");
}
