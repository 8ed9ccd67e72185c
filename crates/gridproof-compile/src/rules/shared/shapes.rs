//! Checks on the shapes that clues are drawn on.

use crate::rules::prelude::*;
use crate::rules::shared::checks;

/// Objects unless the cells are a 2x2 square in reading order.
pub fn square(cells: &[Cell]) -> Result<(), Malformed> {
    checks::exactly(cells, 4)?;
    let in_place = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(down, right)| cells[0].moved(down, right));
    Malformed::unless(cells.iter().copied().map(Some).eq(in_place), || {
        "the cells are not a 2x2 square in reading order, such as r1c1..r2c2".into()
    })
}

/// Objects unless the cells are two that share an edge.
pub fn domino(cells: &[Cell]) -> Result<(), Malformed> {
    checks::exactly(cells, 2)?;
    Malformed::unless(cells[0].is_adjacent(cells[1]), || format!("{} and {} do not share an edge", cells[0], cells[1]))
        .map_err(|fault| fault.at(cells[1]))
}

/// Objects unless there are cells, each listed once, and all in one grid.
pub fn shading(cells: &[Cell]) -> Result<(), Malformed> {
    checks::at_least(cells, 1)?;
    checks::no_cell_twice(cells)?;
    let stray = cells.iter().find(|cell| cell.area() != cells[0].area());
    stray.map_or(Ok(()), |cell| Err(Malformed::new(format!("{cell} is not in the grid of {}", cells[0])).at(cell)))
}

/// Each side of each cell that has a neighbour there, as the two cells in order.
pub fn sides(cells: &[Cell], board: &Board) -> Vec<[Cell; 2]> {
    cells.iter().flat_map(|&cell| board.neighbours(cell).map(move |next| [cell.min(next), cell.max(next)])).collect()
}

/// These cells and those of a later clue, each once.
pub fn union(cells: &[Cell], later: &Rule) -> Option<Cells> {
    let Site::Cells(more) = later.logic().site() else { return None };
    Some(cells.iter().chain(more).copied().unique().collect())
}

/// The rows down and columns right from one cell to another.
pub fn offset(from: Cell, to: Cell) -> (i32, i32) {
    (to.row() as i32 - from.row() as i32, to.col() as i32 - from.col() as i32)
}
