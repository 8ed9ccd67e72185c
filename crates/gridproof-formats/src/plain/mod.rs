//! Plain grids, which `docs/formats/plain.md` describes.
//!
//! Each line is taken apart on its own ([`row`]), the rows are counted ([`census`], [`grid`]), and only then do the
//! symbols get their values ([`alphabet`]). A spreadsheet that holds more than cells is searched for its grid
//! ([`sheet`]). Whatever is left over is judged as an [aside](crate::aside).

mod alphabet;
mod cells;
pub mod census;
mod grid;
mod key;
pub mod link;
mod margin;
pub mod overlap;
pub mod row;
pub mod sheet;
mod spaced;
pub mod symbols;
mod walls;
mod words;

use gridproof_compile::{Draft, Layout};

pub use alphabet::entered_warning;
pub use cells::{Cells, Entry, Shape};
pub use grid::{is_array, read_cells};

use crate::ReadError;
use crate::aside::{self, Aside, Place};
use crate::detect::is_comment;
use crate::place::{fault, span_of};

const ROUNDED: &str = "a spreadsheet has rounded it as a number; format the column as text";

/// Reads a classic Sudoku of any size.
pub fn read(text: &str) -> Result<Draft, ReadError> {
    if link::is_link(text) {
        return link::read(text);
    }
    if let Some(samurai) = overlap::read_samurai(text) {
        return samurai;
    }
    let sheet::Found { mut rows, mut beside, warning } =
        sheet::find(text, None)?.unwrap_or_else(|| grid::rows(text, None).into());
    let cells = grid::read_square(&rows, text);
    let rounded = text.lines().filter(|line| !is_comment(line)).find_map(row::rounded_grid).filter(|_| rows.len() <= 1);
    // A full grid beside the number is only the lost puzzle's solution.
    if let Some(number) = rounded.filter(|_| !cells.as_ref().is_ok_and(|cells| cells.entries.contains(&Entry::Blank))) {
        return Err(fault(format!("the puzzle is lost: {ROUNDED}"), number, text));
    }
    let mut cells = cells?;
    let (key, before_key) = if let [row] = &mut rows[..] { key::take(row, &mut cells, text)? } else { None }.unzip();
    beside.extend(before_key.map(|between| Aside::new(between, Place::InLine)));
    let asides = [margin::asides(text, &rows), beside].concat();
    if margin::lacks_column(&rows, &asides) {
        return Err(ReadError::new("the first column numbers the rows, so the grid lacks a column"));
    }
    let mut draft = cells.into_draft();
    draft.warnings.extend(warning);
    draft.warnings.extend(rounded.map(|_| format!("the solution beside the puzzle is not compared: {ROUNDED}")));
    draft.key = key;
    draft.skipped = aside::skipped(&asides, || draft.clone());
    walls::apply(&rows, &mut draft);
    read_heading(&text[..span_of(rows[0].line, text).start], &mut draft);
    Ok(draft)
}

/// Reads the cells of the board's grid.
pub fn read_board(text: &str, layout: &Layout) -> Result<Cells, ReadError> {
    if layout.overlap.is_some() { overlap::read_cells(text, layout) } else { read_cells(text, Shape::of(layout)) }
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
            && !aside::labels::is_line(line)
            && line != "sep="
            && line.matches(words::DELIMITERS).count() < 4
            && line.len() <= 200
            && line.split_whitespace().any(|word| word.len() > 1)
        {
            line.clone_into(&mut draft.title);
        }
    }
}
