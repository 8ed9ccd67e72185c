//! Pieces of a puzzle file, given apart from it.

use gridproof_compile::rules::{Defined, Given, Malformed, validate};
use gridproof_compile::{Board, Key, Rule};

use super::locate::{Place, within_rule};
use super::outline::{items, skip_trivia, split_field};
use super::{key, syntax};
use crate::place::{fault, widen};
use crate::{ReadError, assignments, read_trimmed};

/// Reads rules to add to a puzzle: givens such as `r1c1=4`, RON rules and lists of them, apart by commas or white
/// space.
pub fn read_rules(text: &str, board: &Board) -> Result<Vec<Rule>, ReadError> {
    read_trimmed(text, |text| {
        let text = &syntax::with_plain_spaces(text);
        let (mut rules, mut rest) = (Vec::new(), skip_separators(text));
        while !rest.is_empty() {
            let after = Defined::in_scope(board.definitions(), || add_first(rest, board, &mut rules));
            rest = skip_separators(after.map_err(|error| widen(error, rest, text))?);
        }
        Ok(rules)
    })
}

fn skip_separators(mut text: &str) -> &str {
    while let Some(rest) = skip_trivia(text).strip_prefix([',', ';']) {
        text = rest;
    }
    skip_trivia(text)
}

/// Adds the given, rule or list that the text starts with, and returns what follows it.
fn add_first<'a>(text: &'a str, board: &Board, rules: &mut Vec<Rule>) -> Result<&'a str, ReadError> {
    let is_list = text.starts_with('[');
    let (read, rest) = if is_list {
        syntax::parse_first(text)?
    } else if assignments::starts(text) {
        assignments::read_first(text).map(|((cell, digit), rest)| (vec![Given { cell, digit }.into()], rest))?
    } else {
        syntax::parse_first(text).map(|(rule, rest)| (vec![rule], rest))?
    };
    let written = &text[..text.len() - rest.len()];
    for (position, rule) in read.iter().enumerate() {
        check(rule, board).map_err(|malformed| {
            let source = if is_list { items(written).get(position).copied() } else { None };
            fault(&malformed.message, within_rule(source.unwrap_or(written), &malformed.path, &malformed), text)
        })?;
    }
    rules.extend(read);
    Ok(rest)
}

/// A group of liars may name the puzzle's clues, which only the puzzle can check.
fn check(rule: &Rule, board: &Board) -> Result<(), Malformed> {
    let Rule::Liars(liars) = rule else { return validate(rule, board) };
    liars.among.iter().enumerate().try_for_each(|(position, suspect)| {
        validate(suspect, board).map_err(|mut fault| {
            fault.path.push(position);
            fault
        })
    })
}

/// Reads an answer key: a plain grid, cells such as `r1c1=4`, or `(digits: "…", liars: […])` as in a puzzle file.
pub fn read_key(text: &str, board: &Board) -> Result<Key, ReadError> {
    read_trimmed(text, |text| {
        let code = skip_trivia(text);
        if code.strip_prefix("Key").unwrap_or(code).strip_prefix('(').and_then(split_field).is_some() {
            key::read_fields(&syntax::parse(text)?, board, &Place::whole(text))
        } else {
            key::read_text(text, board)
        }
    })
}
