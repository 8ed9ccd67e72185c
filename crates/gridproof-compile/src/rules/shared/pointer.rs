//! Arrows inside cells.

use crate::rules::prelude::*;

/// The cells that the arrow points at, nearest first.
pub fn ahead(cell: Cell, toward: Direction, board: &Board) -> Vec<Cell> {
    board.ray(cell, toward).into_iter().skip(1).collect()
}

pub fn marks(cell: Cell, toward: Direction) -> Vec<Mark> {
    vec![Mark::Pointer { cell, direction: toward }]
}
