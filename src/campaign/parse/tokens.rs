//! Splitting a line into words.

use winnow::ascii::multispace0;
use winnow::combinator::{alt, delimited, opt, repeat, terminated};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{take_till, take_while};

use super::ParseError;

/// A word, with its key if it was written `key=value`.
pub type Token = (Option<String>, String);

/// Double quotes group words, and are doubled to stand for themselves. Single quotes group
/// only where they open a word, so that O'Malley needs none.
pub fn split(line: &str) -> Result<Vec<Token>, ParseError> {
    let key = opt(terminated(
        take_while(1.., |c: char| c.is_ascii_alphabetic() || c == '-' || c == '_'),
        '=',
    ));
    let token = (key, value).verify_map(|(key, value): (Option<&str>, Option<String>)| {
        let value = value.or_else(|| key.map(|_| String::new()))?;
        Some((key.map(str::to_lowercase), value))
    });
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
            tokens.iter().map(|(key, value)| (key.as_deref(), value.as_str())).collect();
        let words = [(None, "O'Malley"), (None, "Old \"Tom\""), (Some("group"), "Low Town")];
        assert_eq!(tokens[..3], words);
        assert_eq!(tokens[3..], [(Some("hp"), ""), (None, "a=b"), (None, "=1+1")]);
        assert_eq!(split("\"open"), Err(ParseError::OpenQuote));
    }
}
