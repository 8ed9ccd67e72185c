//! The cells of overlapping grids. The gaps between the grids may be filled with blanks, or left out.

use gridproof_compile::{Arrangement, Cell, Draft, Layout};
use itertools::Itertools;

use super::alphabet::{self, Board};
use super::row::{Line, Row, scan};
use super::symbols::{is_blank, is_gap, is_letter};
use super::{Cells, Entry, Shape, grid, margin, words};
use crate::place::fault;
use crate::{ReadError, aside};

/// A longer text is more than one Samurai in its frames.
const MAX_SAMURAI: usize = 20_000;

/// How many cells each row has, without the gaps.
fn widths(layout: &Layout) -> Vec<usize> {
    let width = |row| (0..layout.cols).filter(|&col| !layout.is_gap(Cell::new(row, col))).count();
    (0..layout.rows).map(width).collect()
}

/// A line of dashes is a row only if the rows do not come out without it.
fn rows<'a>(text: &'a str, layout: &Layout) -> Vec<Row<'a>> {
    let (shape, widths) = (Shape::of(layout), widths(layout));
    let narrowest = widths.iter().copied().filter(|&width| width > 0).min().unwrap_or(0);
    let scanned = grid::lines(text).filter_map(|line| match scan(line, Some(shape)) {
        Line::Row(row) if row.cells.len() * 2 > narrowest => Some(row),
        // Dots beside stars or dashes are an empty row with its gaps.
        Line::Frame if line.contains('.') && line.chars().all(|c| is_blank(c) || is_gap(c)) => {
            Some(Row { doubtful: true, ..Row::new(line, words::split(line, Some(shape))) })
        }
        _ => None,
    });
    let mut rows = scanned.take(grid::MAX_ROWS).collect_vec();
    let sure = rows.iter().filter(|row| !row.doubtful).count();
    let fits = |row: &Row<'_>| row.cells.len() == layout.cols || widths.contains(&row.cells.len());
    rows.retain(|row| !row.doubtful || sure != layout.rows && fits(row));
    rows
}

/// One symbol for each place of the board, with `#` for a gap.
fn symbols<'a>(rows: &[Row<'a>], layout: &Layout, text: &str) -> Result<Vec<&'a str>, ReadError> {
    let widths = widths(layout);
    let (count, places) = (widths.iter().sum(), layout.rows * layout.cols);
    let mut typed = rows.iter().flat_map(|row| row.cells.iter().copied());
    let with_gaps = match rows {
        [row] if [count, places].contains(&row.cells.len()) => vec![row.cells.len() == places; layout.rows],
        [row] => {
            let message =
                format!("there are {} cells, but the grids have {count}, or {places} with their gaps", row.cells.len());
            return Err(ReadError::new(message));
        }
        _ if rows.len() != layout.rows => {
            return Err(ReadError::new(format!("there are {} rows, but the grids span {}", rows.len(), layout.rows)));
        }
        _ => {
            let has_gaps = |(at, (row, &width)): (usize, (&Row<'_>, &usize))| match row.cells.len() {
                found if found == width || found == layout.cols => Ok(found > width),
                found => {
                    let full =
                        if width < layout.cols { format!(", or {} with its gaps", layout.cols) } else { String::new() };
                    Err(fault(format!("row {} has {found} cells, not {width}{full}", at + 1), row.line.trim(), text))
                }
            };
            rows.iter().zip(&widths).enumerate().map(has_gaps).try_collect()?
        }
    };
    let symbol = |(row, col): (usize, usize)| {
        let cell = Cell::new(row, col);
        if !layout.is_gap(cell) {
            return Ok(typed.next().unwrap_or_default());
        }
        let filler = with_gaps[row].then(|| typed.next()).flatten();
        match filler.filter(|filler| {
            filler.contains(|c: char| is_letter(c) || c.is_numeric() && c != '0')
                && *filler != "-1"
                && *filler != "null"
        }) {
            Some(digit) => Err(fault(format!("{cell} holds {digit:.20}, but lies in no grid"), digit, text)),
            None => Ok("#"),
        }
    };
    (0..layout.rows).cartesian_product(0..layout.cols).map(symbol).collect()
}

pub fn read_cells(text: &str, layout: &Layout) -> Result<Cells, ReadError> {
    let rows = rows(text, layout);
    let mut cells = alphabet::read(&symbols(&rows, layout, text)?, Shape::of(layout), Board::Stated, text)?;
    cells.skipped = aside::skipped(&margin::asides(text, &rows), || Draft::new(layout.clone()));
    Ok(cells)
}

/// Reads a Samurai; `None` if the text is not shaped like one.
pub fn read_samurai(text: &str) -> Option<Result<Draft, ReadError>> {
    const CELLS: usize = 369;
    if !(CELLS..MAX_SAMURAI).contains(&text.len()) {
        return None;
    }
    let grid = Layout::square(9);
    let may_fit = grid::lines(text).count() >= 21 || grid::lines(text).any(|line| line.len() >= CELLS);
    let layout = grid.overlapping(Arrangement::Samurai.corners(&grid).filter(|_| may_fit)?).ok()?;
    let rows = rows(text, &layout);
    match read_cells(text, &layout) {
        Ok(cells) if cells.entries.iter().any(|entry| matches!(entry, Entry::Digit(_))) => {
            let mut draft = Draft::new(layout);
            draft.layout.black = cells.black().collect();
            draft.rules = cells.rules(gridproof_compile::Name::MAIN).collect();
            (draft.warnings, draft.skipped) = (cells.warnings, cells.skipped);
            super::read_heading(&text[..crate::place::span_of(rows[0].line, text).start], &mut draft);
            Some(Ok(draft))
        }
        Ok(_) => None,
        // No other grid has rows of these three lengths, so this is a Samurai with a slip in it.
        Err(error) => {
            let has = |width: usize| rows.iter().filter(|row| row.cells.len() == width).count() >= 2;
            let error = ReadError { message: format!("in this Samurai, {}", error.message), ..error };
            (has(18) && has(21) && has(9)).then_some(Err(error))
        }
    }
}
