//! Marked diagonals.

use crate::Frame;
use crate::rules::prelude::*;

/// Objects unless the cells, black ones included, run diagonally from one edge of their grid to another.
pub fn validate(cells: &[Cell], board: &Board) -> Result<(), Malformed> {
    let spans = |(direction, frame): (Direction, Frame)| {
        let (down, right) = direction.step();
        let is_inside =
            |&cell: &Cell| board.index(cell).is_some() && (board.layout().overlap.is_none() || frame.contains(cell));
        let next = |cell: Cell, way: i32| cell.moved(way * down, way * right).filter(is_inside);
        let Some(&first) = cells
            .first()
            .filter(|&&first| next(first, -1).is_none() && (board.layout().overlap.is_none() || is_inside(&first)))
        else {
            return false;
        };
        std::iter::successors(Some(first), |&cell| next(cell, 1)).eq(cells.iter().copied())
    };
    Malformed::unless(
        cells.len() > 1 && Direction::DIAGONAL.into_iter().cartesian_product(board.layout().frames()).any(spans),
        || "the cells are not a diagonal from one edge of the grid to another, such as r1c1-r9c9".into(),
    )
}

/// The cells without the black ones, which a diagonal passes over.
pub fn open_cells(cells: &[Cell], board: &Board) -> Vec<Cell> {
    cells.iter().copied().filter(|&cell| !board.index(cell).is_some_and(|index| board.is_black(index))).collect()
}

/// The diagonal from the top left corner of a square grid.
pub fn falling(grid: Name, size: usize) -> Cells {
    (0..size).map(|place| grid.at(place, place)).collect()
}

/// The diagonal from the bottom left corner of a square grid.
pub fn rising(grid: Name, size: usize) -> Cells {
    (0..size).map(|place| grid.at(size - 1 - place, place)).collect()
}

pub fn sample(sampler: &mut Sampler<'_>) -> Option<Cells> {
    let diagonal = if sampler.random.coin() { falling } else { rising };
    Some(diagonal(sampler.cell()?.area(), sampler.board.rows()))
}
