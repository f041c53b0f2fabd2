//! The parsers, fed scraps of their own languages in any order.

use crate::support::fields;
use std::sync::LazyLock;

use plaguebook::campaign::parse::{Hint, Scope, VERBS, quote, split};
use plaguebook::creature::Sheet;
use plaguebook::dice::{Dice, Stream};
use plaguebook::import::stat_block;
use plaguebook::time::{Duration, Span};
use plaguebook::words::plain;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::story::soaking;
use crate::support::Table;

const NUMBERS: &str = "0,1,2,3,6,20,999,1000,100000,2147483647,2147483648,99999999999999999999";

/// Up to `most` of the comma-separated scraps, with numbers and any character at all among them.
fn scraps(scraps: &'static str, most: usize) -> impl Strategy<Value = String> {
    let one_of = |list: &'static str| {
        select(list.split(',').collect::<Vec<_>>()).prop_map(|scrap| scrap.replace('\t', ","))
    };
    let scrap = prop_oneof![12 => one_of(scraps), 6 => one_of(NUMBERS), 1 => any::<char>().prop_map(String::from)];
    prop::collection::vec(scrap, 0..most).prop_map(|scraps| scraps.concat())
}

/// Well-formed dice, however absurd.
fn expressions() -> impl Strategy<Value = String> {
    "-?[0-9]{1,2}|[1-9]?d(%|[1-9][0-9]?)".prop_recursive(4, 12, 2, |part| {
        let forms = select(
            &[
                "A+B",
                "A-B",
                "A*B",
                "A/B",
                "(A)-(B)",
                "(A)*(B)",
                "(A)/(B)",
                "max(A,B)",
                "min(A, B)",
                "ceil((A)/(B))",
            ][..],
        );
        (forms, part.clone(), part).prop_map(|(form, a, b)| form.replace('A', &a).replace('B', &b))
    })
}

fn check_dice(typed: &str) {
    let Ok(dice) = typed.parse::<Dice>() else { return };
    let written: Dice = dice.to_string().parse().unwrap_or_else(|why| panic!("{typed}: {why}"));
    for seed in 0..8 {
        let roll = |dice: &Dice| {
            let mut stream = Stream::new(seed);
            dice.roll(&mut |sides| stream.die(sides))
        };
        assert!(dice.range().contains(&roll(&dice)), "{typed}");
        assert_eq!(roll(&dice), roll(&written), "{typed} is written {dice}");
    }
}

fn check_duration(typed: &str) {
    if let Ok(duration) = typed.parse::<Duration>() {
        assert!((Duration::ZERO..=Duration::LONGEST).contains(&duration));
        assert_eq!(duration.to_string().parse(), Ok(duration));
    }
    if let Ok(span) = typed.parse::<Span>() {
        let longest = span.roll(&mut |sides| sides);
        assert!(longest <= Duration::LONGEST, "{typed}");
        assert_eq!(
            span.to_string().parse::<Span>().map(|span| span.roll(&mut |sides| sides)),
            Ok(longest)
        );
    }
}

/// A refusal is one line that a terminal will print and not obey.
fn check_command(line: &str) {
    static TABLE: LazyLock<Table> = LazyLock::new(|| {
        let mut table = Table::with("staged", "");
        table.run("add Pam", "").run("infect Pat shakes stage=2", "").run("coat Pat filth", "");
        table.run("calendar gregorian", "").run("save Pat", "").clone()
    });
    let scope = Scope { state: TABLE.campaign.state(), library: &TABLE.library, selected: &[] };
    for completion in Hint::of(line, scope).into_iter().flat_map(|hint| hint.completions) {
        assert!(split(&completion.line).is_ok(), "{completion:?}");
    }
    let mut table = TABLE.clone();
    if let Err(why) = table.attempt(line, Default::default()) {
        assert!(!why.is_empty() && plain(&why) == why, "{why:?}");
        assert!(table.campaign.snapshot() == TABLE.campaign.snapshot());
    }
}

fn check_stat_block(block: &str) {
    for reading in stat_block::read(block).unwrap_or_default() {
        let mut sheet = Sheet::with(&reading.edits);
        sheet.name = "Pat".into();
        for (field, value) in fields().iter().filter_map(|&it| Some((it, sheet.read(it)?))) {
            assert_eq!(Sheet::default().set(field, &value), Ok(()));
        }
        assert!(reading.unread.iter().all(|field| reading.value(*field).is_none()));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: if soaking() { 200_000 } else { 2_000 },
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn dice_that_parse_stay_in_range_and_read_back(
        typed in prop_oneof![expressions(), scraps("d,D,d%,+,-,*,x,/,(,),max(,ceil(,\t, ", 10)]
    ) {
        check_dice(&typed);
    }

    #[test]
    fn durations_that_parse_are_bounded_and_read_back(
        typed in prop_oneof![
            scraps("d,h,m,mo,r,s,w,y, , days, hours,d4,d%,+,-,:", 6),
            expressions().prop_map(|dice| dice + " weeks"),
        ]
    ) {
        check_duration(&typed);
    }

    #[test]
    fn any_line_runs_or_is_refused_cleanly(
        verb in select(VERBS.iter().map(|verb| verb.name()).collect::<Vec<_>>()),
        who in select(&["Pat ", "all ", "Pa ", ""][..]),
        rest in scraps(" , , ,Pat,@Party,.,\t,\",',“,=,-,d,h,:,/,shakes,srd/,off,heal,con,fort,\u{1b}, March , dc=, stage=, by=, from=, hp=, name=, count=, for=, date=, hit-die=, weapon=, near=", 7),
    ) {
        check_command(&format!("{verb} {who}{rest}"));
    }

    #[test]
    fn any_quoted_text_reads_back_as_one_word(text in scraps(" ,\",',“,”,=,a,\n,\u{a0}", 8)) {
        let words = split(&quote(&text)).unwrap().into_iter().map(|word| (word.key, word.value));
        prop_assert_eq!(words.collect::<Vec<_>>(), [(None, text)]);
    }

    #[test]
    fn any_stat_block_gives_a_sound_sheet(
        block in scraps("\n, , ,:,(,),+,–,d,hp ,hp),\t,HD ,Hit Dice: ,Fort ,Will ,CL ,CR ,Medium ,undead,Resist cold ,immune,İ,Str 1 Dex 2 Con ,Int 3 Wis 4 Cha ", 30)
    ) {
        check_stat_block(&block);
    }
}
