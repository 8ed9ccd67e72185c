//! The solution on the line of its puzzle.

use gridproof_compile::{Key, Name};
use itertools::Itertools;

use super::alphabet::{self, Board};
use super::row::{self, Row};
use super::symbols::{each, is_cell, is_number};
use super::words::DELIMITERS;
use super::{Cells, Entry, Shape};
use crate::ReadError;
use crate::detect::is_constraint_line;
use crate::place::{fault, span_of};

/// Reads a second grid on the line as the solution, whichever of the two comes first. The row keeps what follows it as
/// its tail, and what stood before it is returned.
pub fn take<'a>(row: &mut Row<'a>, cells: &mut Cells, text: &str) -> Result<Option<(Key, &'a str)>, ReadError> {
    let tail = row.tail;
    if let Some(rule) = row::fields(tail).find(|field| is_constraint_line(field)) {
        return Err(fault("ISS constraints need an empty line between them and the grid", rule, text));
    }
    let Some(symbols) = second_grid(tail, cells.shape) else { return Ok(None) };
    let span = span_of(symbols[0], tail).start..span_of(symbols[symbols.len() - 1], tail).end;
    let second = &tail[span.clone()];
    if symbols.len() != cells.shape.count {
        let message = format!("the second grid on the line has {} cells, not {}", symbols.len(), cells.shape.count);
        return Err(fault(message, second, text));
    }
    let mut key = alphabet::read(&symbols, cells.shape, Board::Stated, text)?;
    if key.entries.contains(&Entry::Blank) {
        if cells.entries.contains(&Entry::Blank) {
            return Err(fault("the second grid on the line is neither a solution nor a jigsaw layout", second, text));
        }
        std::mem::swap(cells, &mut key);
    }
    row.tail = &tail[span.end..];
    Ok(Some((Key { digits: key.digits(Name::MAIN)?, ..Key::default() }, &tail[..span.start])))
}

/// The symbols of what is meant as a grid, whole or cut short: one run, or groups of one length.
fn second_grid(tail: &str, shape: Shape) -> Option<Vec<&str>> {
    // A column with just enough digits is whole, however they are grouped.
    let digits = |column| each(column).filter(|symbol| is_number(symbol)).collect_vec();
    let columns = tail.split(DELIMITERS).filter(|column| !column.contains(|c: char| c.is_alphabetic() || c == '.'));
    if let Some(whole) = columns.map(digits).find(|digits| digits.len() == shape.count && shape.cols <= 9) {
        return Some(whole);
    }
    let words = row::fields(tail).flat_map(|field| field.split(['/', '[', ']'])).filter(|word| !word.is_empty());
    let is_run = |word: &&str| word.chars().filter(|&c| is_cell(c) && !c.is_lowercase()).count() * 4 >= shape.count * 3;
    if let Some(run) = words.clone().find(is_run) {
        return Some(each(run).collect());
    }
    let is_group = |word: &str| word.chars().all(|c| c.is_ascii_digit() || shape.cols > 9 && c.is_ascii_uppercase());
    let groups = words.chunk_by(|word| is_group(word).then_some(word.len()));
    let mut runs = groups.into_iter().filter(|(length, _)| length.is_some()).map(|(_, run)| run.collect_vec());
    runs.find_map(|run| {
        let symbols = run.iter().flat_map(|word| each(word)).collect_vec();
        // An id or a time stamp is shorter than a third of a grid, and repeats a digit where a first row would not.
        let first_row = symbols.get(..shape.cols).filter(|_| shape.cols >= 9 && run[0].len() >= 3);
        let starts_solution = first_row.is_some_and(|row| row.iter().all_unique() && !row.contains(&"0"));
        (starts_solution || symbols.len() * 3 >= shape.count.max(48)).then_some(symbols)
    })
}
