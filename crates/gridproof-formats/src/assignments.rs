//! Digits for single cells: `r1c1=4 A:r2c3=7`.

use gridproof_compile::Cell;
use gridproof_compile::suggest::excerpt;

use crate::ReadError;
use crate::place::fault;

pub fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Whether the text opens with a word and `=`.
pub fn starts(text: &str) -> bool {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "_:.".contains(c));
    rest.len() < text.len() && rest.trim_start().starts_with('=')
}

/// Reads the assignment that the text starts with, and returns what follows it.
pub fn read_first(text: &str) -> Result<((Cell, i32), &str), ReadError> {
    let expected =
        |found: &str| fault(format!("{:?} is not a cell and its digit, such as r1c1=4", excerpt(found)), found, text);
    let (cell, rest) =
        text.split_once('=').filter(|_| starts(text)).ok_or_else(|| expected(words(text).next().unwrap_or(text)))?;
    let rest = rest.trim_start();
    let (digit, rest) = rest.split_at(rest.find(is_separator).unwrap_or(rest.len()));
    let digit = digit.parse().map_err(|_| expected(&text[..text.len() - rest.len()]))?;
    Ok(((cell.parse().map_err(|error| fault(error, cell, text))?, digit), rest))
}

pub fn read_all(text: &str) -> Result<Vec<(Cell, i32)>, ReadError> {
    let (mut all, mut rest) = (Vec::new(), text.trim_start_matches(is_separator));
    while !rest.is_empty() {
        let (assignment, after) = read_first(rest).map_err(|error| crate::place::widen(error, rest, text))?;
        all.push(assignment);
        rest = after.trim_start_matches(is_separator);
    }
    Ok(all)
}
