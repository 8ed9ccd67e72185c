//! How a formula finds its way about the board. Nothing here reads a digit.

use std::cell::OnceCell;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::{Board, Cell, Direction, Name};

pub struct Geometry<'a> {
    pub board: &'a Board,
    /// The grid that `grid` and `at` mean.
    pub grid: Name,
    /// Whether opposite edges are joined.
    wraps: bool,
    boxes: OnceCell<FxHashMap<(usize, usize), i64>>,
}

impl<'a> Geometry<'a> {
    pub fn new(board: &'a Board, wraps: bool) -> Self {
        Self { board, grid: board.grids().next().unwrap_or_default(), wraps, boxes: OnceCell::new() }
    }

    pub fn cells(&self) -> Vec<Cell> {
        self.board.cells_in(self.grid)
    }

    /// The cell in a row and column, both counted from 1.
    pub fn at(&self, row: i64, column: i64) -> Option<Cell> {
        self.step(self.grid.at(0, 0), row - 1, column - 1)
    }

    pub fn step(&self, from: Cell, down: i64, right: i64) -> Option<Cell> {
        let area = self.board.area(from.area())?;
        let along = |start: usize, by: i64, side: usize| {
            let place = start as i64 + by;
            usize::try_from(if self.wraps { place.rem_euclid(side as i64) } else { place }).ok()
        };
        let cell = area.name.at(along(from.row(), down, area.rows())?, along(from.col(), right, area.cols)?);
        self.board.has(cell).then_some(cell)
    }

    /// The cells after `from`, up to the edge, a black cell, or the way back to `from`.
    pub fn ray(&self, from: Cell, down: i64, right: i64) -> Vec<Cell> {
        let cells = std::iter::successors(Some(from), |&cell| self.step(cell, down, right));
        cells.skip(1).take_while(|&cell| cell != from).collect()
    }

    /// The other cells that share an edge, or perhaps a corner, with one of these, in reading order.
    pub fn border(&self, cells: &[Cell], with_corners: bool) -> Vec<Cell> {
        let corners = Direction::DIAGONAL.into_iter().filter(|_| with_corners);
        let steps = Direction::STRAIGHT.into_iter().chain(corners).map(Direction::step);
        let near = cells.iter().cartesian_product(steps);
        let near = near.filter_map(|(&cell, (down, right))| self.step(cell, down.into(), right.into()));
        let inside = cells.iter().sorted().collect_vec();
        near.filter(|cell| inside.binary_search(&cell).is_err()).sorted().dedup().collect()
    }

    /// The rectangle between two corners, in reading order.
    pub fn rectangle(&self, corner: Cell, opposite: Cell) -> Vec<Cell> {
        let between = |a: usize, b: usize| a.min(b)..=a.max(b);
        let places = between(corner.row(), opposite.row()).cartesian_product(between(corner.col(), opposite.col()));
        places.map(|(row, col)| corner.area().at(row, col)).filter(|&cell| self.board.has(cell)).collect()
    }

    /// The number of the cell's box or region, counted from 1; 0 if it is in none.
    pub fn box_of(&self, cell: Cell) -> i64 {
        let numbered = || {
            let regions = self.board.regions_in(self.grid).into_iter().zip(1..);
            regions.flat_map(|(cells, number)| cells.into_iter().map(move |cell| ((cell.row(), cell.col()), number)))
        };
        self.boxes.get_or_init(|| numbered().collect()).get(&(cell.row(), cell.col())).copied().unwrap_or(0)
    }

    /// The line, cut wherever it enters another box.
    pub fn segments<'b>(&self, line: &'b [Cell]) -> Vec<&'b [Cell]> {
        line.chunk_by(|&a, &b| self.box_of(a) == self.box_of(b)).collect()
    }

    /// The cell of a layer over a cell of the grid.
    pub fn over(&self, cell: Cell, layer: Name) -> Option<Cell> {
        Some(self.board.layer(layer)?.cell(cell, self.board)).filter(|&cell| self.board.has(cell))
    }
}
