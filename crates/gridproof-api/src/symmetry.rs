//! The symmetries that setters give their clues.

use gridproof_compile::{Board, Cell};
use serde::Deserialize;

use crate::Failure;

/// A way in which each cell of a grid has a partner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Symmetry {
    /// Each cell is by itself
    #[default]
    None,
    /// A half turn
    Rotational,
    /// A mirror between top and bottom
    Horizontal,
    /// A mirror between left and right
    Vertical,
    /// A mirror from the top left corner to the bottom right
    Diagonal,
    /// A mirror from the top right corner to the bottom left
    Antidiagonal,
}

impl Symmetry {
    /// Refuses a board that cannot have it.
    pub fn check(self, board: &Board) -> Result<(), Failure> {
        match matches!(self, Self::Diagonal | Self::Antidiagonal) && board.rows() != board.cols() {
            true => Err(Failure::bad_input("a diagonal symmetry needs a square grid")),
            false => Ok(()),
        }
    }

    /// The partner of a cell in its own grid. A cell that is in no grid is its own.
    pub fn partner(self, cell: Cell, board: &Board) -> Cell {
        if board.grids().all(|grid| grid != cell.area()) {
            return cell;
        }
        let (row, col) = (cell.row(), cell.col());
        let (from_bottom, from_right) = (board.rows() - 1 - row, board.cols() - 1 - col);
        let (row, col) = match self {
            Self::None => (row, col),
            Self::Rotational => (from_bottom, from_right),
            Self::Horizontal => (from_bottom, col),
            Self::Vertical => (row, from_right),
            Self::Diagonal => (col, row),
            Self::Antidiagonal => (from_right, from_bottom),
        };
        cell.area().at(row, col)
    }
}
