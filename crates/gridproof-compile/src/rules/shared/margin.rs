//! What clues outside the grid have in common.

use crate::rules::prelude::*;
use crate::rules::shared::checks;

/// Objects unless the clue stands beside a row or column that has a digit.
pub fn validate(from: Edge, board: &Board) -> Result<(), Malformed> {
    checks::edge_exists(from, board)?;
    let sighted = !board.line_from(from).is_empty();
    Malformed::unless(sighted, || format!("\"{from}\" looks at black cells only")).map_err(|fault| fault.at(from))
}

/// The clue's text, printed in its place.
pub fn label(from: Edge, text: impl ToString, board: &Board) -> Vec<Mark> {
    let mark = |first| Mark::Outside { first, direction: from.side.inward(), label: text.to_string() };
    board.beside(from).map(mark).into_iter().collect()
}

/// The cell at a position of a line, counted from 1.
pub fn nth(line: &[Cell], position: i32) -> Option<Cell> {
    line.get(usize::try_from(position).ok()?.checked_sub(1)?).copied()
}
