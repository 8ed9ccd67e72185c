//! The shape of a region.

use gridproof_compile::Cell;

/// Whether the cells hang together by their edges.
pub fn is_connected(cells: &[Cell]) -> bool {
    let mut apart = cells.to_vec();
    take_piece(&mut apart, |_, _| true);
    apart.is_empty()
}

/// The pieces into which walls cut a grid, in reading order. `is_open` is asked about two neighbours, the earlier first.
pub fn pieces(rows: usize, cols: usize, is_open: impl Fn(Cell, Cell) -> bool) -> Vec<Vec<Cell>> {
    let mut apart: Vec<_> = (0..rows * cols).rev().map(|index| Cell::new(index / cols, index % cols)).collect();
    std::iter::from_fn(|| Some(take_piece(&mut apart, &is_open)).filter(|piece| !piece.is_empty())).collect()
}

/// Takes out the last cell and all that can be reached from it.
fn take_piece(apart: &mut Vec<Cell>, is_open: impl Fn(Cell, Cell) -> bool) -> Vec<Cell> {
    let (mut piece, mut frontier) = (Vec::new(), Vec::from_iter(apart.pop()));
    while let Some(cell) = frontier.pop() {
        piece.push(cell);
        frontier.extend(
            apart.extract_if(.., |&mut other| other.is_adjacent(cell) && is_open(cell.min(other), cell.max(other))),
        );
    }
    piece.sort_unstable();
    piece
}
