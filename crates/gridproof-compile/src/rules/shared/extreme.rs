//! Cells that are above, or below, all their neighbours.

use std::cmp::Ordering;

use crate::rules::prelude::*;
use crate::rules::shared::line;

/// A cell that compares in one way with each neighbour that is not of its own family.
pub struct Extreme {
    pub cell: Cell,
    pub order: Ordering,
}

impl Extreme {
    fn family(&self) -> &'static str {
        if self.order.is_gt() { "maximum" } else { "minimum" }
    }

    pub fn signs(&self) -> Vec<Sign> {
        vec![Sign { family: self.family(), cells: vec![self.cell] }]
    }

    pub fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let is_plain = |other: &Cell| grid.signs(self.family()).all(|sign| sign.cells != [*other]);
        let pairs = grid.board.neighbours(self.cell).filter(is_plain).map(|other| [self.cell, other]);
        line::judge_pairs(grid, pairs, |own, other| own.cmp(&other) == self.order, "are not in that order")
    }

    pub fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let signs = cx.signs(self.family());
        Formula::all(cx.board.neighbours(self.cell).map(|other| {
            let excuses = signs.iter().filter(|(sign, _)| sign.cells[0] == other).map(|(_, present)| present.clone());
            let (high, low) = if self.order.is_gt() { (self.cell, other) } else { (other, self.cell) };
            Formula::any(excuses.chain([cx.value_pair(high, low, |high, low| high > low)]))
        }))
    }
}
