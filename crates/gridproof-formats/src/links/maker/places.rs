//! Sudoku Maker numbers its cells, corners, edges and outer cells row by row, from 0.

use gridproof_compile::{Cell, Cells};

use crate::ReadError;
use crate::links::import::{Import, Spot};
use crate::links::json::Node;

/// The row and column in a grid that is larger than the board by `margin` each way.
fn place(import: &Import, number: &Node<'_>, margin: usize, what: &str) -> Result<(usize, usize), ReadError> {
    let (rows, cols) = (import.board.rows() + margin, import.board.cols() + margin);
    number.index(rows * cols, what).map(|index| (index / cols, index % cols))
}

pub fn cells(import: &Import, numbers: &Node<'_>) -> Result<Vec<Cell>, ReadError> {
    numbers.map(|number| place(import, number, 0, "the number of a cell").map(|(row, col)| Cell::new(row, col)))
}

/// The cells round a corner; fewer than four on the border.
pub fn corner(import: &Import, number: &Node<'_>) -> Result<Cells, ReadError> {
    let (row, col) = place(import, number, 1, "the number of a corner")?;
    let around = [(1, 1), (1, 0), (0, 1), (0, 0)].map(|(up, left)| Spot(row as i32 - up, col as i32 - left));
    Ok(around.into_iter().filter_map(|spot| import.cell_at(spot)).collect())
}

pub fn outer(import: &Import, number: &Node<'_>) -> Result<Spot, ReadError> {
    place(import, number, 2, "the number of a place outside the grid")
        .map(|(row, col)| Spot(row as i32 - 1, col as i32 - 1))
}

/// Each row of cells has a row of edges to their left, then a row of edges below them.
pub fn edge(import: &Import, number: &Node<'_>) -> Result<Cells, ReadError> {
    const EXPECTED: &str = "the number of an edge between two cells";
    let cols = import.board.cols();
    let index = number.index(2 * import.board.rows() * cols, EXPECTED)?;
    let (band, col) = ((index / cols) as i32, (index % cols) as i32);
    let row = band / 2;
    let sides = if band % 2 == 0 { [Spot(row, col - 1), Spot(row, col)] } else { [Spot(row, col), Spot(row + 1, col)] };
    sides.into_iter().map(|spot| import.cell_at(spot)).collect::<Option<_>>().ok_or_else(|| number.fault(EXPECTED))
}
