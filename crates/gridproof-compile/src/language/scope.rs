//! What a defined rule is said of: a place that each clue gives, or every place of one kind.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::geometry::Geometry;
use crate::rules::Place;
use crate::{Board, Cell, Cells, Name};

/// The `on` of a definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scope {
    Cell,
    /// A cell with an arrow in it: that cell, then those that it points at.
    Pointer,
    Edge,
    Corner,
    Line,
    Cage,
    Cells,
    Outside,
    Grid,
    EveryCell,
    EveryPair,
    EveryHorizontalPair,
    EveryVerticalPair,
    EveryDiagonalPair,
    EveryKingsMove,
    EveryKnightsMove,
    EveryOppositePair,
    Every2x2,
    EveryRow,
    EveryColumn,
    EveryBox,
    EveryHouse,
}

const STRAIGHT: [(i64, i64); 2] = [(0, 1), (1, 0)];
const DIAGONAL: [(i64, i64); 2] = [(1, 1), (1, -1)];
const KNIGHT: [(i64, i64); 4] = [(1, 2), (1, -2), (2, 1), (2, -1)];

impl Scope {
    /// Where a clue stands.
    pub fn place(self) -> Place {
        match self {
            Self::Cell | Self::Pointer => Place::CELL,
            Self::Edge => Place::edge(2..=2),
            Self::Corner => Place::CORNER,
            Self::Line => Place::line(1, 2..=4),
            Self::Cage => Place::cage(1, 1..=4),
            Self::Cells => Place::cells(1, 1..=4),
            Self::Outside => Place::OUTSIDE,
            _ => Place::GRID,
        }
    }

    /// The fields of a clue that give its place.
    pub fn fields(self) -> &'static [&'static str] {
        match self {
            Self::Cell => &["cell"],
            Self::Pointer => &["cell", "toward"],
            Self::Edge | Self::Corner | Self::Line | Self::Cage | Self::Cells => &["cells"],
            Self::Outside => &["from"],
            _ => &[],
        }
    }

    /// Whether a place is two cells of which neither comes first, so that the formula must hold both ways round.
    pub(super) fn is_unordered(self) -> bool {
        use Scope::{EveryDiagonalPair, EveryKingsMove, EveryKnightsMove, EveryOppositePair, EveryPair};
        matches!(self, EveryPair | EveryDiagonalPair | EveryKingsMove | EveryKnightsMove | EveryOppositePair)
    }

    /// Every place of this kind, each with its grid.
    pub fn places(self, board: &Board, wraps: bool) -> Vec<(Name, Cells)> {
        let in_grid = |grid| {
            let mut geometry = Geometry::new(board, wraps);
            geometry.grid = grid;
            let places = self.places_in(&geometry).into_iter().filter(|cells| cells.iter().all_unique());
            let turned = move |cells: Vec<Cell>| {
                let back = self.is_unordered().then(|| cells.iter().rev().copied().collect());
                [cells].into_iter().chain(back)
            };
            places.filter(|cells| !cells.is_empty()).flat_map(turned).unique().map(move |cells| (grid, cells.into()))
        };
        board.grids().flat_map(in_grid).collect()
    }

    fn places_in(self, geometry: &Geometry<'_>) -> Vec<Vec<Cell>> {
        let (board, grid, cells) = (geometry.board, geometry.grid, geometry.cells());
        let shaped = |shape: &[(i64, i64)]| {
            let from = |&cell| shape.iter().map(|&(down, right)| geometry.step(cell, down, right)).collect();
            cells.iter().filter_map(from).collect_vec()
        };
        let pairs = |moves: &[(i64, i64)]| moves.iter().flat_map(|&by| shaped(&[(0, 0), by])).collect();
        let opposite = |cell: Cell| grid.at(board.rows() - 1 - cell.row(), board.cols() - 1 - cell.col());
        match self {
            Self::EveryCell => shaped(&[(0, 0)]),
            Self::EveryPair => pairs(&STRAIGHT),
            Self::EveryHorizontalPair => pairs(&STRAIGHT[..1]),
            Self::EveryVerticalPair => pairs(&STRAIGHT[1..]),
            Self::EveryDiagonalPair => pairs(&DIAGONAL),
            Self::EveryKingsMove => pairs(&[STRAIGHT, DIAGONAL].concat()),
            Self::EveryKnightsMove => pairs(&KNIGHT),
            Self::EveryOppositePair => {
                cells.iter().map(|&cell| vec![cell, opposite(cell)]).filter(|pair| board.has(pair[1])).collect()
            }
            Self::Every2x2 => shaped(&[(0, 0), (0, 1), (1, 0), (1, 1)]),
            Self::EveryRow => board.rows_in(grid),
            Self::EveryColumn => board.columns_in(grid),
            Self::EveryBox => board.regions_in(grid),
            Self::EveryHouse => board.houses_in(grid),
            _ => vec![cells],
        }
    }

    /// How a sentence about it begins.
    pub(super) fn opening(self) -> &'static str {
        match self {
            Self::Cell | Self::Pointer => "In a marked cell",
            Self::Edge => "Of the cells a and b at a marked edge",
            Self::Corner => "Of the cells a, b, c and d round a marked corner, in reading order",
            Self::Line => "Along a line",
            Self::Cage => "In a cage",
            Self::Cells => "Of the marked cells",
            Self::Outside => "Of the cells that a clue looks at, nearest first",
            Self::Grid => "In the grid",
            Self::EveryCell => "In every cell",
            Self::EveryPair => "Of any cells a and b that share an edge",
            Self::EveryHorizontalPair => "Of any cell a and the cell b on its right",
            Self::EveryVerticalPair => "Of any cell a and the cell b below it",
            Self::EveryDiagonalPair => "Of any cells a and b that touch at a corner",
            Self::EveryKingsMove => "Of any cells a and b a king's move apart",
            Self::EveryKnightsMove => "Of any cells a and b a knight's move apart",
            Self::EveryOppositePair => "Of any cells a and b that a half turn exchanges",
            Self::Every2x2 => "Of the cells a, b, c and d of any 2x2, in reading order",
            Self::EveryRow => "In every row",
            Self::EveryColumn => "In every column",
            Self::EveryBox => "In every box",
            Self::EveryHouse => "In every row, column and box",
        }
    }
}
