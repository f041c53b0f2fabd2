//! Ranking things by what the GM has typed so far.

use std::cmp::Reverse;

use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};

/// Fuzzy over names, and by whole phrase over longer text, where a fuzzy match would find anything.
pub struct Search {
    fuzzy: Pattern,
    literal: Pattern,
    /// In lower case.
    words: Vec<String>,
    matcher: Matcher,
    buffer: Vec<char>,
}

impl Search {
    pub fn new(query: &str) -> Self {
        let pattern = |kind| Pattern::new(query, CaseMatching::Ignore, Normalization::Smart, kind);
        let mut config = Config::DEFAULT;
        config.prefer_prefix = true;
        Self {
            fuzzy: pattern(AtomKind::Fuzzy),
            literal: pattern(AtomKind::Substring),
            words: query.split_whitespace().map(str::to_lowercase).collect(),
            matcher: Matcher::new(config),
            buffer: Vec::new(),
        }
    }

    /// Higher is better: a name that holds the words, then text that does, then a loose name.
    fn score(&mut self, name: &str, text: &str) -> Option<(u8, u32)> {
        let mut score = |pattern: &Pattern, within: &str| {
            pattern.score(Utf32Str::new(within, &mut self.buffer), &mut self.matcher)
        };
        (score(&self.literal, name).map(|score| (2, score)))
            .or_else(|| self.words.iter().all(|word| text.contains(word)).then_some((1, 0)))
            .or_else(|| score(&self.fuzzy, name).map(|score| (0, score)))
    }

    /// The places of the items that match, best first, and otherwise in the order given.
    /// Each item is its names, and its other text in lower case.
    pub fn rank<'a>(mut self, items: impl Iterator<Item = (&'a str, &'a str)>) -> Vec<usize> {
        let scored = items
            .enumerate()
            .filter_map(|(place, (name, text))| Some((Reverse(self.score(name, text)?), place)));
        itertools::sorted(scored).map(|(_, place)| place).collect()
    }
}
