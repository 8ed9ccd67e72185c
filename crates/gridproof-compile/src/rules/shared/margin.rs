//! What clues outside the grid have in common.

use crate::rules::prelude::*;
use crate::rules::shared::{checks, letter_map};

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

/// The places and texts of a side's clues, typed as one item for each row or column, with `.` for none.
pub fn row_of_clues<'a>(
    grid: Option<Name>,
    side: Side,
    text: &'a str,
    board: &Board,
) -> Result<Vec<(Edge, &'a str)>, Malformed> {
    let area = board.area(grid.unwrap_or_default()).ok_or_else(|| letter_map::no_such_grid(grid))?;
    let (wanted, lines) = if side.faces_rows() { (area.rows(), "rows") } else { (area.cols, "columns") };
    let found = text.split_whitespace().count();
    Malformed::unless(found == wanted, || {
        format!("has {found} items for {wanted} {lines}; write `.` where there is no clue")
    })
    .map_err(|fault| fault.at(text))?;
    let items = text.split_whitespace().enumerate().filter(|&(_, item)| item != ".");
    Ok(items.map(|(index, item)| (Edge { area: area.name, side, index }, item)).collect())
}

/// A text for [`row_of_clues`] with one or two clues.
pub fn sample_row(side: Side, sampler: &mut Sampler<'_>, clue: impl Fn(&mut Sampler<'_>) -> String) -> String {
    let mut items = vec![".".to_owned(); if side.faces_rows() { sampler.board.rows() } else { sampler.board.cols() }];
    for _ in 0..2 {
        let place = sampler.random.below(items.len());
        items[place] = clue(sampler);
    }
    items.join(" ")
}

/// The label of the grid that a clue stands beside, if it has one.
pub fn grid_label(edge: Edge) -> Option<Name> {
    (edge.area != Name::MAIN).then_some(edge.area)
}
