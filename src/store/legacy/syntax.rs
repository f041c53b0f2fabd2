//! RON as a tree of slices of its own text, and changes to that text which move no line.
//!
//! Nothing here fails. Text that is not RON makes some tree or other, and the reader that comes
//! afterwards finds the fault on the line where the GM left it.

use std::iter;
use std::ops::Range;

use winnow::stream::Offset;

/// Deeper than this, the reader refuses a file.
const DEPTH: usize = 128;

/// A value, such as `12`, `"text"`, `[…]` or `Fever(Int, 2)`. Its children are found on demand, so
/// a long log takes no more memory than its text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Node<'a> {
    /// The field that it is the value of, or nothing.
    pub key: &'a str,
    /// What comes before its brackets, which is all of a value that has none.
    pub head: &'a str,
    /// What is between its brackets.
    pub inside: &'a str,
    /// The whole value, without its key.
    pub text: &'a str,
    /// The same with its key and its comma.
    pub entry: &'a str,
}

impl<'a> Node<'a> {
    /// The value that a file holds. Any attributes come before it.
    pub fn root(text: &'a str) -> Option<Self> {
        siblings(text).find(|node| !node.head.starts_with('#'))
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        siblings(self.inside)
    }

    /// What it holds if it is `Some(…)`, which a file may spell out or not.
    pub fn unwrapped(self) -> Self {
        if self.head == "Some" { self.children().next().unwrap_or(self) } else { self }
    }

    /// The value of a field, unless that is absent or `None`.
    pub fn field(self, key: &str) -> Option<Self> {
        self.children().find(|child| child.key == key)?.present()
    }

    pub fn present(self) -> Option<Self> {
        (self.text != "None").then(|| self.unwrapped())
    }

    /// The items of the list in a field.
    pub fn list(self, key: &str) -> impl Iterator<Item = Self> + use<'a> {
        self.field(key).into_iter().flat_map(Self::children)
    }

    /// Visits it and everything in it.
    pub fn walk(self, visit: &mut impl FnMut(Self)) {
        fn walk<'a>(node: Node<'a>, depth: usize, visit: &mut impl FnMut(Node<'a>)) {
            visit(node);
            if depth < DEPTH {
                node.children().for_each(|child| walk(child, depth + 1, visit));
            }
        }
        walk(self, 0, visit);
    }
}

/// What comes before `part`, which is a slice of `whole`.
pub fn before<'a>(whole: &'a str, part: &'a str) -> &'a str {
    &whole[..part.offset_from(&whole)]
}

/// What comes after it.
pub fn after<'a>(whole: &'a str, part: &'a str) -> &'a str {
    &whole[part.offset_from(&whole) + part.len()..]
}

fn siblings(mut input: &str) -> impl Iterator<Item = Node<'_>> {
    iter::from_fn(move || node(&mut input))
}

/// Takes the next value off the front of `input`.
fn node<'a>(input: &mut &'a str) -> Option<Node<'a>> {
    let entry = skip_blank(input);
    let first = entry.chars().next()?;
    let word = &entry[..atom(entry)];
    let (key, text) = match skip_blank(&entry[word.len()..]).strip_prefix(':') {
        Some(value) if !word.is_empty() => (word, skip_blank(value)),
        _ => (&entry[..0], entry),
    };
    let head = &text[..atom(text)];
    let (inside, rest) = match skip_blank(&text[head.len()..]).strip_prefix(['(', '[', '{']) {
        Some(opened) => {
            let (inside, closed) = opened.split_at(bracketed(opened));
            (inside, &closed[closed.len().min(1)..])
        }
        // A stray mark is a value of its own, so that there is always progress.
        None if word.is_empty() => (head, &text[first.len_utf8()..]),
        None => (&head[head.len()..], &text[head.len()..]),
    };
    *input = skip_blank(rest).strip_prefix(',').unwrap_or(rest);
    Some(Node { key, head, inside, text: before(text, rest), entry: before(entry, input) })
}

/// The length of the word, number or string that `text` begins with.
fn atom(text: &str) -> usize {
    let ends_word =
        |c: char| !c.is_alphanumeric() && !matches!(c, '_' | '+' | '-' | '.' | '#' | '!');
    string(text).or_else(|| text.find(ends_word)).unwrap_or(text.len())
}

/// The length of the string that `text` begins with. One that is left open runs to the end.
fn string(text: &str) -> Option<usize> {
    if let Some(raw) = text.strip_prefix('r') {
        let body = raw.trim_start_matches('#').strip_prefix('"')?;
        let close = format!("\"{}", &raw[..raw.len() - body.len() - 1]);
        return Some(text.len() - body.split_once(&close).map_or(0, |(_, rest)| rest.len()));
    }
    let mut escaped = false;
    let close = text.strip_prefix('"')?.bytes().position(|byte| {
        let closes = byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        closes
    });
    Some(close.map_or(text.len(), |close| close + 2))
}

/// The same for a comment. Those in `/* */` nest.
fn comment(text: &str) -> Option<usize> {
    if text.starts_with("//") {
        return Some(text.find('\n').unwrap_or(text.len()));
    }
    let (mut rest, mut depth) = (text.strip_prefix("/*")?.as_bytes(), 1);
    while depth > 0 {
        (rest, depth) = match rest {
            [b'/', b'*', rest @ ..] => (rest, depth + 1),
            [b'*', b'/', rest @ ..] => (rest, depth - 1),
            [_, rest @ ..] => (rest, depth),
            [] => break,
        };
    }
    Some(text.len() - rest.len())
}

fn skip_blank(text: &str) -> &str {
    let mut text = text.trim_start();
    while let Some(length) = comment(text) {
        text = text[length..].trim_start();
    }
    text
}

/// The length of what comes before the closing bracket, given the text after the opening one.
fn bracketed(text: &str) -> usize {
    let (mut at, mut depth) = (0, 0_usize);
    while let Some(byte) = text.as_bytes().get(at) {
        match byte {
            b')' | b']' | b'}' if depth == 0 => break,
            b')' | b']' | b'}' => depth -= 1,
            b'(' | b'[' | b'{' => depth += 1,
            b'"' | b'r' => at += string(&text[at..]).map_or(0, |length| length - 1),
            b'/' => at += comment(&text[at..]).map_or(0, |length| length - 1),
            _ => {}
        }
        at += 1;
    }
    at
}

/// Changes to a text, each given by the slice of it that is to change.
pub struct Rewrite<'a> {
    text: &'a str,
    changes: Vec<(Range<usize>, String)>,
}

impl<'a> Rewrite<'a> {
    pub fn of(text: &'a str) -> Self {
        Self { text, changes: Vec::new() }
    }

    /// Puts `new` in place of `old`, and keeps the line breaks that would be lost.
    pub fn replace(&mut self, old: &'a str, new: impl Into<String>) {
        let (start, new) = (old.offset_from(&self.text), new.into());
        let lost = old.matches('\n').count().saturating_sub(new.matches('\n').count());
        self.changes.push((start..start + old.len(), new + &"\n".repeat(lost)));
    }

    pub fn prefix(&mut self, old: &'a str, new: impl Into<String>) {
        self.replace(&old[..0], new);
    }

    pub fn suffix(&mut self, old: &'a str, new: impl Into<String>) {
        self.replace(&old[old.len()..], new);
    }

    /// Of two changes that overlap, the one that begins first is made.
    pub fn finish(mut self) -> String {
        self.changes.sort_by_key(|(range, _)| (range.start, range.end));
        let (mut text, mut done) = (String::with_capacity(self.text.len()), 0);
        for (range, new) in self.changes {
            if let Some(kept) = self.text.get(done..range.start) {
                text.extend([kept, &new]);
                done = range.end;
            }
        }
        text + &self.text[done..]
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn heads(text: &str) -> Vec<&str> {
        let mut heads = Vec::new();
        Node::root(text).unwrap().walk(&mut |node| heads.push(node.head));
        heads
    }

    #[test]
    fn brackets_in_strings_and_comments_are_only_text() {
        let text =
            "#![enable(implicit_some)] // (\nA /* ( /* ) */ */ (\"\\\")\", r#\"\")\"#, B[-1])";
        assert_eq!(heads(text), ["A", "\"\\\")\"", "r#\"\")\"#", "B", "-1"]);
    }

    #[test]
    fn a_field_is_found_with_or_without_some() {
        let root = Node::root("(a: Some((x: 1)), b : (x: 2,), c: None, d: [1, 2])").unwrap();
        let x = |key| Some(root.field(key)?.field("x")?.text);
        assert_eq!([x("a"), x("b"), x("c"), x("e")], [Some("1"), Some("2"), None, None]);
        assert_eq!(root.list("d").map(|item| item.entry).collect_vec(), ["1,", "2"]);
    }

    #[test]
    fn a_missing_comma_or_bracket_hides_nothing_that_follows() {
        assert_eq!(heads("A(b: B c: C(1), d: [D"), ["A", "B", "C", "1", "", "D"]);
    }

    #[test]
    fn a_change_moves_no_line() {
        let text = "(a: [\n1,\n],\nb: 2)";
        let (root, mut rewrite) = (Node::root(text).unwrap(), Rewrite::of(text));
        let (a, b) = root.children().collect_tuple().unwrap();
        rewrite.suffix(b.text, "0");
        rewrite.replace(a.text, "1");
        rewrite.prefix(a.text, "-");
        assert_eq!(rewrite.finish(), "(a: -1\n\n,\nb: 20)");
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn any_text_makes_a_tree_of_its_own_slices(text in r##"[()\[\]{}"\\/*r#,: \né]{0,40}"##) {
            let mut rewrite = Rewrite::of(&text);
            if let Some(root) = Node::root(&text) {
                root.walk(&mut |node| rewrite.replace(node.head, node.head));
            }
            prop_assert_eq!(rewrite.finish(), text);
        }
    }
}
