//! The layers of a puzzle: which clues declare them, and how a solution shows them.

use itertools::Itertools;

use super::Puzzle;
use crate::marks::{Figure, Mark, Stroke, Tint};
use crate::{Board, Cell, Layer, Look, Solution};

#[doc(hidden)]
impl Puzzle {
    /// Each layer that the board has only for its clues' sake, with the positions of those clues.
    pub fn declared_layers(&self) -> Vec<(Layer, Vec<usize>)> {
        let layers = self.board.layers().iter().filter(|layer| self.board.is_declared(layer.name));
        let mut declared = layers.map(|&layer| (layer, Vec::new())).collect_vec();
        if !declared.is_empty() {
            for (position, clue) in self.clues.iter().enumerate() {
                let own = clue.rule.layers(&self.board);
                declared.iter_mut().filter(|(layer, _)| own.contains(layer)).for_each(|found| found.1.push(position));
            }
        }
        declared
    }

    /// What the layers of a solution put on the grid.
    pub fn layer_marks(&self, solution: &Solution) -> Vec<Mark> {
        let board = &self.board;
        let marks = |layer: &Layer| {
            let value = |cell| Some((cell, solution.digit(board, layer.cell(cell, board))?));
            layer.marks(board.grid_cells().into_iter().filter_map(value), board)
        };
        board.layers().iter().flat_map(marks).collect()
    }
}

impl Layer {
    /// The look of these values over these cells of the grid.
    pub fn marks(&self, values: impl IntoIterator<Item = (Cell, i32)>, board: &Board) -> Vec<Mark> {
        let values = values.into_iter().collect_vec();
        let set = values.iter().copied().filter(|&(_, value)| value != self.values.0);
        match self.look {
            Look::Numbers | Look::SecondDigit | Look::Unseen => Vec::new(),
            Look::Regions => {
                let regions = values.iter().map(|&(cell, label)| (label, cell)).into_group_map().into_values();
                regions.sorted().map(|cells| Mark::Outline { cells, tint: Tint::Black }).collect()
            }
            Look::Shade(tint) => vec![Mark::Shade { cells: set.map(|(cell, _)| cell).collect(), tint }],
            Look::Ring(tint) => {
                set.map(|(cell, _)| Mark::figure(&[cell], Figure::Circle, tint, self.effect.iter().join(""))).collect()
            }
            Look::Path(tint) => {
                let ways = set.cartesian_product([(1, (0, 1)), (2, (1, 0))]);
                let taken = ways.filter(|&((_, value), (bit, _))| value & bit != 0);
                let steps = taken.filter_map(|((cell, _), (_, by))| Some([cell, board.step(cell, by)?]));
                steps.map(|step| Mark::line(&step, tint, Stroke::Thick)).collect()
            }
        }
    }
}
