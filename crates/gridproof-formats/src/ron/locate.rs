//! Finds the place in the text of something that was read from it.

use std::ops::Range;

use gridproof_compile::rules::Malformed;
use gridproof_compile::{Cell, Cells, Direction, Rule};

use super::outline::{field, items, skip_attributes, split_field, tokens};
use super::syntax;
use crate::ReadError;
use crate::place::{fault, widen};

/// A value in the text, named by the fields that lead to it. It is looked for only when there is an error.
#[derive(Clone)]
pub struct Place<'a> {
    text: &'a str,
    fields: Vec<String>,
}

impl<'a> Place<'a> {
    pub fn whole(text: &'a str) -> Self {
        Self { text, fields: Vec::new() }
    }

    pub fn field(&self, name: impl ToString) -> Self {
        let mut inner = self.clone();
        inner.fields.push(name.to_string());
        inner
    }

    /// The value, or the nearest one around it that is written.
    fn find(&self) -> &'a str {
        let whole = skip_attributes(self.text);
        let found = self.fields.iter().fold(None, |found, name| field(found.unwrap_or(whole), name).or(found));
        // A list has no name to stand for it.
        found.or_else(|| tokens(whole).next().filter(|&first| first != "[")).unwrap_or(whole)
    }

    pub fn fault(&self, message: impl ToString) -> ReadError {
        fault(message, self.find(), self.text)
    }

    /// Points at `culprit` within the value, if it is there.
    pub fn fault_at(&self, message: impl ToString, culprit: &str) -> ReadError {
        let value = self.find();
        fault(message, mention(value, culprit).unwrap_or(value), self.text)
    }

    /// Moves an error about the contents of a string to where that string is written.
    pub fn within_string(&self, error: ReadError, contents: &str) -> ReadError {
        let error = ReadError::new(format!("{}: {}", self.fields.join("."), error.message))
            .at(error.span.unwrap_or(0..contents.len()));
        let literal = self.find();
        let written = literal.split_once('"').and_then(|(_, rest)| rest.get(..contents.len()));
        // With escapes in the way, offsets into the contents are not offsets into the text.
        match written.filter(|&written| written == contents && !contents.is_empty()) {
            Some(written) => widen(error, written, self.text),
            None => self.fault(error.message),
        }
    }

    /// Points at a malformed rule or definition of the list that this is.
    pub fn rule_fault(&self, malformed: &Malformed) -> ReadError {
        let list = self.find();
        let outermost = malformed.path.split_last().and_then(|(&last, rest)| Some((*items(list).get(last)?, rest)));
        fault(&malformed.message, outermost.map_or(list, |(rule, rest)| within_rule(rule, rest, malformed)), self.text)
    }
}

/// The culprit in the rule that `path` leads to, innermost first, or else that rule's name.
pub fn within_rule<'a>(mut rule: &'a str, path: &[usize], malformed: &Malformed) -> &'a str {
    for &position in path.iter().rev() {
        match child(rule, position) {
            Some(inner) => rule = inner,
            None => break,
        }
    }
    let found = malformed.culprit.as_ref().and_then(|culprit| match malformed.part.clone() {
        Some(part) => within_string(rule, culprit, part),
        None => mention(rule, culprit),
    });
    found.or_else(|| tokens(rule).next()).unwrap_or(rule)
}

/// Some bytes of the string with these contents; with escapes in the way, the whole string.
fn within_string<'a>(text: &'a str, contents: &str, part: Range<usize>) -> Option<&'a str> {
    let literal =
        tokens(text).find(|token| syntax::options().from_str::<String>(token).is_ok_and(|read| read == contents))?;
    let written = literal.split_once('"')?.1;
    Some(written.get(part).filter(|_| written.starts_with(contents)).unwrap_or(literal))
}

/// Fields may be written in any order, so the child is found by what it says rather than by counting.
fn child(text: &str, position: usize) -> Option<&str> {
    let rule: Rule = syntax::parse(text).ok()?;
    let wanted = *rule.logic().children().get(position)?;
    rules_inside(text).into_iter().find(|inner| syntax::parse::<Rule>(inner).is_ok_and(|inner| inner == *wanted))
}

fn rules_inside(text: &str) -> Vec<&str> {
    let values = items(text).into_iter().map(|item| split_field(item).map_or(item, |(_, value)| value));
    values.flat_map(|value| if is_rule(value) { vec![value] } else { rules_inside(value) }).collect()
}

pub fn is_rule(value: &str) -> bool {
    // A puzzle may define any name with a capital. Of those, only a direction or the like is no rule.
    value.starts_with(|c: char| c.is_ascii_uppercase()) && syntax::options().from_str::<Direction>(value).is_err()
}

/// Where the text says `culprit` as a word of its own; for a cell, failing that, the run that passes through it.
pub fn mention<'a>(text: &'a str, culprit: &str) -> Option<&'a str> {
    let words = || tokens(text).flat_map(|token| token.split(|c: char| c.is_whitespace() || matches!(c, ',' | '"')));
    let spelt = words().flat_map(|word| std::iter::once(word).chain(word.split(['-', '.'])));
    let mut spelt = spelt.filter(|word| !word.is_empty());
    spelt.find(|word| word.eq_ignore_ascii_case(culprit)).or_else(|| match culprit.parse::<Cell>() {
        Ok(cell) => words().find(|word| word.parse::<Cells>().is_ok_and(|cells| cells.contains(&cell))),
        Err(_) => text.find(culprit).filter(|_| culprit.len() > 1).map(|at| &text[at..at + culprit.len()]),
    })
}
