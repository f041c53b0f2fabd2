//! A block's text, freed of what typesetting and copying have done to it.

use itertools::Itertools;

/// The shares of a Hit Die that the smallest creatures have.
const FRACTIONS: [&str; 7] = ["1/2", "1/3", "1/4", "1/6", "1/8", "½", "¼"];

/// Words that may have lost the space between them and a figure, as in `12Wis`.
const LABELS: [&str; 13] =
    ["str", "dex", "con", "int", "wis", "cha", "fort", "ref", "will", "hp", "hd", "cl", "heal"];

pub struct Word {
    pub text: String,
    /// In brackets, where a block puts asides such as a gizzard's hit points.
    pub aside: bool,
}

pub struct Block {
    /// In lower case, with wrapped lines joined.
    pub prose: String,
    pub words: Vec<Word>,
}

impl Block {
    pub fn new(text: &str) -> Self {
        let prose = unwrapped(text).to_lowercase().replace(['–', '−', '—', '‑'], "-");
        let tidy = FRACTIONS.iter().fold(closed_up(&prose), |text, share| {
            text.replace(&format!("{share} d"), "1d")
                .replace(&format!("{share}d"), "1d")
                .replace(&format!("{share} hd"), "1 hd")
        });
        let words = tidy.lines().flat_map(|line| words(&spaced_out(line))).collect();
        Self { prose, words }
    }

    /// What follows each place where the phrase stands.
    pub fn after<'a>(&'a self, phrase: &[&str]) -> impl Iterator<Item = &'a [Word]> {
        let places = self.words.windows(phrase.len()).positions(move |words| {
            words.iter().map(|word| word.text.as_str()).eq(phrase.iter().copied())
        });
        places.map(move |place| &self.words[place + phrase.len()..])
    }

    /// The word after each use of a label.
    pub fn next_words<'a>(&'a self, label: &str) -> impl Iterator<Item = &'a str> {
        let pairs = self.words.iter().tuple_windows();
        pairs.filter(move |(word, _)| word.text == label).map(|(_, next)| next.text.as_str())
    }
}

pub fn is_whole(word: &str) -> bool {
    !word.is_empty() && word.chars().all(|c| c.is_ascii_digit())
}

pub fn is_signed(word: &str) -> bool {
    word.strip_prefix(['+', '-']).is_some_and(is_whole)
}

/// Leaves out a barbarian's figures without rage and the like, which are not the block's own.
fn unwrapped(text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for line in text.lines().map(str::trim) {
        let runs_on = line.starts_with(|c: char| c.is_lowercase() || c.is_ascii_digit())
            && !line.starts_with("hp");
        match lines.last_mut() {
            Some(last) if runs_on || last.ends_with(',') => *last += &format!(" {line}"),
            _ => lines.push(line.into()),
        }
    }
    lines.iter().filter(|line| !line.starts_with("Base Statistics")).join("\n")
}

/// Makes one word of `1,024`, `+ 5` and `17 / 19`.
fn closed_up(text: &str) -> String {
    let digits = |text: &str| text.chars().take_while(char::is_ascii_digit).count();
    let kept = text.char_indices().filter(|&(at, letter)| {
        let (before, after) = (&text[..at], &text[at + letter.len_utf8()..]);
        let follows_figure = before.ends_with(|c: char| c.is_ascii_digit());
        !match letter {
            ',' => follows_figure && digits(after) == 3,
            ' ' => {
                before.ends_with(['+', '-', '/']) && digits(after) > 0
                    || follows_figure && after.starts_with('/')
            }
            _ => false,
        }
    });
    kept.map(|(_, letter)| letter).collect()
}

fn spaced_out(line: &str) -> String {
    let runs = line.chars().chunk_by(|letter| letter.is_alphabetic());
    let runs = runs.into_iter().map(|(_, run)| run.collect::<String>());
    runs.map(|run| if LABELS.contains(&run.as_str()) { format!(" {run} ") } else { run }).collect()
}

fn words(line: &str) -> Vec<Word> {
    let parts = |c: char| c.is_whitespace() || ",;:()*†‡|".contains(c);
    let (mut words, mut depth) = (Vec::new(), 0_usize);
    for piece in line.split_inclusive(parts) {
        let text = piece.trim_end_matches(parts).trim_end_matches('.');
        if !text.is_empty() {
            words.push(Word { text: text.into(), aside: depth > 0 });
        }
        depth =
            (depth + usize::from(piece.ends_with('('))).saturating_sub(piece.ends_with(')').into());
    }
    words
}
