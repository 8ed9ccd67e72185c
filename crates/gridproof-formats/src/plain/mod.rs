//! Plain grids, which `docs/formats/plain.md` describes.
//!
//! Each line is taken apart on its own ([`row`]), the rows are counted ([`census`], [`grid`]), and only then do the
//! symbols get their values ([`alphabet`]).

mod alphabet;
mod cells;
pub mod census;
mod grid;
pub mod link;
pub mod row;
mod spaced;
pub mod symbols;
mod words;

use gridproof_compile::{Draft, Key, Name};

pub use cells::{Cells, Entry, Shape};
pub use grid::{is_array, read_cells};

use crate::ReadError;
use crate::detect::{is_comment, is_constraint_line};
use crate::place::{fault, span_of};
use alphabet::Board;
use row::Row;

const ROUNDED: &str = "a spreadsheet has rounded it as a number; format the column as text";

/// Reads a classic Sudoku of any size.
pub fn read(text: &str) -> Result<Draft, ReadError> {
    if link::is_link(text) {
        return link::read(text);
    }
    let rows = grid::rows(text, None);
    let cells = grid::read_square(&rows, text);
    let rounded = text.lines().filter(|line| !is_comment(line)).find_map(row::rounded_grid).filter(|_| rows.len() <= 1);
    // A full grid beside the number is only the lost puzzle's solution.
    if let Some(number) = rounded.filter(|_| !cells.as_ref().is_ok_and(|cells| cells.entries.contains(&Entry::Blank))) {
        return Err(fault(format!("the puzzle is lost: {ROUNDED}"), number, text));
    }
    let mut cells = cells?;
    let key = if let [row] = &rows[..] { key_beside(row, &mut cells, text)? } else { None };
    let mut draft = cells.into_draft();
    draft.warnings.extend(rounded.map(|_| format!("the solution beside the puzzle is not compared: {ROUNDED}")));
    draft.key = key;
    read_heading(&text[..span_of(rows[0].line, text).start], &mut draft);
    Ok(draft)
}

/// A second grid on the same line is the solution, whichever of the two comes first.
fn key_beside(row: &Row<'_>, cells: &mut Cells, text: &str) -> Result<Option<Key>, ReadError> {
    if let Some(rule) = row::fields(row.tail).find(|field| is_constraint_line(field)) {
        return Err(fault("ISS constraints need an empty line between them and the grid", rule, text));
    }
    let is_grid = |field: &&str| {
        field.chars().filter(|&c| symbols::is_cell(c) && !c.is_lowercase()).count() * 4 >= cells.shape.count * 3
    };
    let Some(second) = row::fields(row.tail).find(is_grid) else { return Ok(None) };
    let symbols: Vec<_> = symbols::each(second).collect();
    if symbols.len() != cells.shape.count {
        return Err(fault(
            format!("the second grid on the line has {} cells, not {}", symbols.len(), cells.shape.count),
            second,
            text,
        ));
    }
    let mut key = alphabet::read(&symbols, cells.shape, Board::Stated, text)?;
    if key.entries.contains(&Entry::Blank) {
        if cells.entries.contains(&Entry::Blank) {
            return Err(fault("the second grid on the line is neither a solution nor a jigsaw layout", second, text));
        }
        std::mem::swap(cells, &mut key);
    }
    Ok(Some(Key { digits: key.digits(Name::MAIN)?, ..Key::default() }))
}

/// The title and author, from the `#D` and `#A` lines of an `.sdk` file or from a line of words.
fn read_heading(heading: &str, draft: &mut Draft) {
    for line in
        heading.lines().map(|line| line.trim_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"')))
    {
        if let Some(author) = line.strip_prefix("#A") {
            author.trim().clone_into(&mut draft.author);
        } else if let Some(title) = line.strip_prefix("#D") {
            title.trim().clone_into(&mut draft.title);
        } else if draft.title.is_empty()
            && line.starts_with(char::is_alphabetic)
            && !line.contains(": ")
            && line.len() <= 200
            && line.split_whitespace().any(|word| word.len() > 1)
        {
            line.clone_into(&mut draft.title);
        }
    }
}
