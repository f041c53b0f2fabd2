//! Reading a line as its verb declares it.

use std::mem::take;

use super::form::{Form, Subject, phrase};
use super::tokens::Token;
use super::{ParseError, Parsed, Scope, Verb};
use crate::campaign::{Command, CreatureCommand};
use crate::creature::{CreatureId, DiseaseId, Edit, Field, FieldError};
use crate::library::find_among;
use crate::params::{Args, Holds, Need, Param};
use crate::rules::Catalog;
use crate::words::{Malformed, Unknown};

pub fn edit(catalog: &Catalog, key: &str, value: &str) -> Parsed<Edit> {
    field_edit(catalog.field(key)?, value)
}

pub fn field_edit(field: Field, value: &str) -> Parsed<Edit> {
    // `level=+1` is meant to add one, and would set the level to 1.
    if matches!(field, Field::LEVEL | Field::HP) && value.starts_with('+') {
        let cause = Malformed::new(value, "a total, which has no sign");
        return Err(FieldError { field: field.word, cause }.into());
    }
    Ok(Edit::new(field, value)?)
}

/// What a line gives. All that its verb requires is here.
pub struct Line<'a> {
    pub scope: Scope<'a>,
    pub(super) form: Form,
    /// Everything after the verb.
    pub raw: &'a str,
    pub who: Vec<CreatureId>,
    /// The subject's words.
    pub subject: Vec<Token>,
    /// For the verb's own parameters.
    pub args: Args,
    /// For those that its subject brings.
    pub particulars: Args,
    pub edits: Vec<Edit>,
    /// What is yet to be read.
    words: Vec<Token>,
    options: Vec<(String, String)>,
}

impl<'a> Line<'a> {
    pub fn read(verb: Verb, raw: &'a str, tokens: Vec<Token>, scope: Scope<'a>) -> Parsed<Self> {
        let (who, subject, args, particulars, edits, words, options) = Default::default();
        let form = verb.into();
        let mut line =
            Self { scope, form, raw, who, subject, args, particulars, edits, words, options };
        for token in tokens {
            match token.key {
                Some(key) if line.options.iter().any(|(given, _)| *given == key) => {
                    return Err(ParseError::Twice(key.into()));
                }
                Some(key) => line.options.push((key, token.value)),
                None => line.words.push(token),
            }
        }
        if verb.takes_who {
            let typed = line.first_word().ok_or_else(|| line.missing("who"))?;
            line.who = scope.creatures(&typed)?;
        }
        line.args = line.read_params(verb.params, verb.subject.is_some())?;
        if let Some(subject) = verb.subject {
            line.read_subject(subject)?;
        }
        line.particulars = line.read_params(&line.form.params.clone(), false)?;
        line.finish()
    }

    fn first_word(&mut self) -> Option<String> {
        (!self.words.is_empty()).then(|| self.words.remove(0).value)
    }

    fn option(&mut self, key: &str) -> Option<String> {
        let place = self.options.iter().position(|(given, _)| given == key)?;
        Some(self.options.remove(place).1)
    }

    /// With `before_subject`, the words at the front are left for that.
    fn read_params(&mut self, params: &[Param], before_subject: bool) -> Parsed<Args> {
        // Keywords may stand anywhere, so they go before the words that count by their place.
        let (keywords, others): (Vec<Param>, Vec<_>) =
            params.iter().partition(|it| !it.keywords().is_empty());
        let mut args = Args::default();
        for param in keywords.into_iter().chain(others) {
            let typed = self.take(param, before_subject);
            if typed.is_none() && param.need == Need::Required {
                return Err(self.missing(param.about));
            }
            args =
                args.with(param, typed.map(|typed| self.scope.value(param, &typed)).transpose()?);
        }
        if args.has(Param::BY) && args.has(Param::HEAL) {
            return Err(ParseError::Twice("by= or heal".into()));
        }
        Ok(args)
    }

    /// What was typed for a parameter.
    fn take(&mut self, param: Param, before_subject: bool) -> Option<String> {
        let places = self.words.iter().enumerate();
        let mut found = places.filter_map(|(place, word)| Some((place, word.keyword_of(param)?)));
        // A group may be called Village, and its name comes first.
        let follows_name = self.form.verb.subject == Some(Subject::Group);
        if let Some((place, keyword)) = if follows_name { found.next_back() } else { found.next() }
        {
            self.words.remove(place);
            return Some(keyword.into());
        }
        match param.holds {
            _ if param.is_keyed() => {
                self.option(param.word.0).or_else(|| self.option(param.alias?))
            }
            Holds::Flag => None,
            Holds::Choice(_) if param.need != Need::Required => None,
            Holds::Creatures if before_subject && self.words.len() > 1 => {
                self.words.pop().map(|word| word.value)
            }
            _ if before_subject => {
                self.words.pop_if(|word| word.is_figure()).map(|word| word.value)
            }
            Holds::Condition | Holds::Duration | Holds::Text => {
                Some(phrase(&take(&mut self.words))).filter(|typed| !typed.is_empty())
            }
            _ => self.first_word(),
        }
    }

    fn read_subject(&mut self, subject: Subject) -> Parsed<()> {
        if matches!(subject, Subject::NewSheet | Subject::Fields) {
            let edits =
                self.options.drain(..).map(|(key, value)| edit(self.scope.catalog(), &key, &value));
            self.edits = edits.collect::<Parsed<_>>()?;
        }
        let is_given = match subject {
            Subject::Fields => !self.edits.is_empty(),
            Subject::Text => !self.raw.is_empty(),
            _ => !self.words.is_empty(),
        };
        if !is_given && !subject.is_optional() {
            return Err(self.missing(subject.words().1));
        }
        if !matches!(subject, Subject::Fields | Subject::Order(_)) {
            let length = self.form.narrow(&self.words, self.scope)?;
            self.subject = self.words.drain(..length).collect();
        }
        Ok(())
    }

    fn finish(self) -> Parsed<Self> {
        match (self.words.first(), self.options.first()) {
            (Some(word), _) => Err(self.extra(&word.value)),
            (_, Some((key, _))) => {
                let keys = self.form.all_params().filter(|param| param.is_keyed());
                Err(Unknown::among("option", key, keys.map(|param| param.word)).into())
            }
            (None, None) => Ok(self),
        }
    }

    pub fn missing(&self, what: &'static str) -> ParseError {
        ParseError::Missing { what, usage: self.form.to_string().into() }
    }

    pub fn extra(&self, word: &str) -> ParseError {
        ParseError::Extra { word: word.into(), usage: self.form.to_string().into() }
    }

    /// The subject as one piece of text.
    pub fn phrase(&self) -> String {
        phrase(&self.subject)
    }

    /// The value of a number that is required.
    pub fn number(&self, param: Param) -> Parsed<i32> {
        self.args.number(param).ok_or_else(|| self.missing(param.about))
    }

    /// The one of `values` whose place is that of the word given for a choice.
    pub fn chosen<T: Copy>(&self, param: Param, values: &[T]) -> Option<T> {
        let given = self.args.word(param)?;
        values.get(param.keywords().iter().position(|word| *word == given.0)?).copied()
    }

    /// The disease of one of WHO's cases, if the line names one.
    pub fn case(&self) -> Parsed<Option<DiseaseId>> {
        if self.subject.is_empty() {
            return Ok(None);
        }
        let (diseases, preferred) =
            (self.scope.running(&self.who), self.scope.state.settings.preferred);
        let found = find_among(diseases.into_iter(), "running case of", &self.phrase(), preferred)?;
        Ok(Some(found.id().clone()))
    }

    /// The command that does this to WHO.
    pub fn to(&self, deed: CreatureCommand) -> Parsed {
        Ok(Command::to(self.who.iter().copied(), deed))
    }
}
