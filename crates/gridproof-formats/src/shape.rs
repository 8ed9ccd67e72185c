//! The shape of a region.

use gridproof_compile::Cell;

/// Whether the cells hang together by their edges.
pub fn is_connected(cells: &[Cell]) -> bool {
    let mut apart = cells.to_vec();
    let mut frontier = Vec::from_iter(apart.pop());
    while let Some(cell) = frontier.pop() {
        frontier.extend(apart.extract_if(.., |other| other.is_adjacent(cell)));
    }
    apart.is_empty()
}
