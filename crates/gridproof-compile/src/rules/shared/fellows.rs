//! What follows for nearby cells from a division into regions, whatever the regions' labels.
//!
//! Labels are numbered by first cells, so a change in one corner renames half the grid, and what the solver has learnt
//! about labels is lost. What it learns about "these two cells are fellows in one region" stays.

use rustc_hash::FxHashMap;

use super::chaos;
use crate::rules::prelude::*;

/// Cells up to three steps apart get a flag on boards of so many cells, and those two steps apart on any.
const MAX_CELLS_FOR_THREE: usize = 100;
/// Shapes of one more cell are listed only while those of this size are fewer.
const MAX_SHAPES: usize = 1500;

struct Fellows<'a, 'b> {
    cx: &'a mut Lowering<'b>,
    flags: FxHashMap<(Cell, Cell), Formula>,
}

/// Holds wherever the regions are connected, have `size` cells each and repeat no digit.
pub fn consequences(size: usize, cx: &mut Lowering<'_>) -> Formula {
    let mut fellows = Fellows { cx, flags: FxHashMap::default() };
    Formula::all([fellows.triangles(), fellows.ways_out(size)])
}

fn distance(a: Cell, b: Cell) -> usize {
    a.row().abs_diff(b.row()) + a.col().abs_diff(b.col())
}

impl Fellows<'_, '_> {
    fn flag(&mut self, a: Cell, b: Cell) -> Formula {
        let make = || self.cx.flag(chaos::same_region(a, b, self.cx));
        self.flags.entry((a.min(b), a.max(b))).or_insert_with(make).clone()
    }

    /// Fellows differ, and with a cell on the way between them, two pairs of fellows make the third pair fellows.
    fn triangles(&mut self) -> Formula {
        let (board, mut parts) = (self.cx.board, Vec::new());
        let reach = if board.rows() * board.cols() <= MAX_CELLS_FOR_THREE { 3 } else { 2 };
        let pairs = board.grid_cells().into_iter().tuple_combinations();
        for (a, b) in pairs.filter(|&(a, b)| (2..=reach).contains(&distance(a, b))) {
            let is_between = |&cell: &Cell| distance(a, cell) + distance(cell, b) == distance(a, b);
            for between in board.neighbours(a).chain(board.neighbours(b)).filter(is_between).unique() {
                let sides = [(a, b), (a, between), (between, b)].map(|(x, y)| self.flag(x, y));
                parts.push(chaos::transitive(sides));
            }
            if a.row() != b.row() && a.col() != b.col() || !board.layout().rows_and_columns {
                parts.push(self.flag(a, b).implies(self.cx.all_different(&[a, b])));
            }
        }
        Formula::all(parts)
    }

    /// A shape that is smaller than a region has a cell with a fellow next to it and outside.
    fn ways_out(&mut self, size: usize) -> Formula {
        let (board, mut parts) = (self.cx.board, Vec::new());
        let exits = |shape: &[Cell]| {
            let steps = shape.iter().flat_map(|&cell| board.neighbours(cell).map(move |next| (cell, next)));
            steps.filter(|(_, next)| !shape.contains(next)).collect_vec()
        };
        let mut shapes = board.grid_cells().into_iter().map(|cell| vec![cell]).collect_vec();
        for cells in 1..size {
            for shape in &shapes {
                parts.push(Formula::any(exits(shape).into_iter().map(|(cell, next)| self.flag(cell, next))));
            }
            if cells + 1 == size || shapes.len() >= MAX_SHAPES {
                break;
            }
            let grown = |shape: &Vec<Cell>, next| shape.iter().copied().chain([next]).sorted().collect_vec();
            let larger = shapes.iter().flat_map(|shape| exits(shape).into_iter().map(|(_, next)| grown(shape, next)));
            shapes = larger.sorted_unstable().dedup().collect();
        }
        Formula::all(parts)
    }
}
