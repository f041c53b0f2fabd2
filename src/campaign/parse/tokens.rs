//! Splitting a line into words.

use winnow::ascii::multispace0;
use winnow::combinator::{alt, delimited, opt, repeat, terminated};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{rest_len, take_till, take_while};

use super::ParseError;
use crate::params::Param;
use crate::words::same;

/// A word, with its key if it was written `key=value`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Token {
    pub key: Option<String>,
    pub value: String,
    quoted: bool,
    /// Bytes from its start to the end of the line's last word.
    tail: usize,
}

impl Token {
    /// The word, unless quotation marks say to take it as it stands.
    pub fn bare(&self) -> Option<&str> {
        (!self.quoted).then_some(&self.value)
    }

    /// All that stands before it in its line.
    pub(super) fn before<'a>(&self, line: &'a str) -> &'a str {
        &line[..line.trim_end().len() - self.tail]
    }

    pub(super) fn is_figure(&self) -> bool {
        self.value.trim_start_matches(['+', '-']).starts_with(char::is_numeric)
    }

    /// The one of a parameter's keywords that it spells.
    pub(super) fn keyword_of(&self, param: Param) -> Option<&'static str> {
        param.keywords().iter().copied().find(|word| self.key.is_none() && same(word, &self.value))
    }
}

/// Double quotes group words, and are doubled to stand for themselves. Single quotes group
/// only where they open a word, so that O'Malley needs none.
pub fn split(line: &str) -> Result<Vec<Token>, ParseError> {
    let key = opt(terminated(
        take_while(1.., |c: char| c.is_ascii_alphabetic() || c == '-' || c == '_'),
        '=',
    ));
    let token = (rest_len, key, value.with_taken()).verify_map(
        |(tail, key, (value, typed)): (_, Option<&str>, _)| {
            let value = value.or_else(|| key.map(|_| String::new()))?;
            Some(Token { key: key.map(str::to_lowercase), quoted: value != typed, value, tail })
        },
    );
    repeat(0.., terminated(token, multispace0))
        .parse(line.trim())
        .map_err(|_| ParseError::OpenQuote)
}

fn value(input: &mut &str) -> Result<Option<String>, EmptyError> {
    let opening = opt(delimited('\'', take_till(0.., '\''), '\'')).parse_next(input)?;
    let inside = repeat(0.., alt(("\"\"".value("\""), take_till(1.., '"'))));
    let piece = alt((
        delimited('"', inside, '"'),
        delimited('“', take_till(0.., '”'), '”').map(String::from),
        take_till(1.., (' ', '\t', '\r', '\n', '"', '“')).map(String::from),
    ));
    let pieces: Vec<String> = repeat(0.., piece).parse_next(input)?;
    let any = opening.is_some() || !pieces.is_empty();
    Ok(any.then(|| opening.unwrap_or_default().to_owned() + &pieces.concat()))
}

/// Writes text so that [`split`] reads it back as one word.
pub fn quote(text: &str) -> String {
    if !text.is_empty() && !text.contains(|c: char| c.is_whitespace() || "\"'“=".contains(c)) {
        return text.into();
    }
    format!("\"{}\"", text.replace('"', "\"\""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_group_and_apostrophes_do_not() {
        let tokens = split(r#"O'Malley "Old ""Tom""" Group='Low Town' hp= "a=b" =1+1"#).unwrap();
        let tokens: Vec<_> =
            tokens.iter().map(|token| (token.key.as_deref(), token.value.as_str())).collect();
        let words = [(None, "O'Malley"), (None, "Old \"Tom\""), (Some("group"), "Low Town")];
        assert_eq!(tokens[..3], words);
        assert_eq!(tokens[3..], [(Some("hp"), ""), (None, "a=b"), (None, "=1+1")]);
        assert_eq!(split("\"open"), Err(ParseError::OpenQuote));
    }
}
