//! Regions that the solver draws, searched without their labels.
//!
//! Labels are numbered by first cells, so nothing is known of them until the top of the grid is divided. In their place,
//! each two cells that are neighbours, or that a clue compares, get a flag for "in one region". The labels follow last.

mod cell_set;
mod division;
mod shards;

use gridproof_encode::{Formula, Model, Origin, Pair, Statement};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::prelude::*;
use crate::lowering::LayerPropagator;
use crate::rules::shared::chaos;
use crate::{Board, Cell};
use division::{Division, Link, Plan};

const MAX_CELLS: usize = 256;

/// The flags of a board with a division into regions that is certain to be required.
pub struct Flags {
    plan: Plan,
    known: FxHashMap<(usize, usize), IntVar>,
}

impl Flags {
    /// `None` if the board is too large.
    pub fn new(board: &Board, model: &mut Model) -> Option<Self> {
        let (cells, cols) = (board.grid_cells(), board.cols());
        if cells.len() > MAX_CELLS || cols >= 64 {
            return None;
        }
        let var = |cell| board.index(cell).map(IntVar::from_index);
        let (label_values, size) = chaos::labels_and_size(board);
        let mut plan = Plan {
            cols,
            size,
            digit_values: board.digits(),
            label_values,
            digits: cells.iter().map(|&cell| var(cell)).collect::<Option<_>>()?,
            labels: cells.iter().map(|&cell| var(chaos::label_of(cell))).collect::<Option<_>>()?,
            ..Plan::default()
        };
        let mut known = FxHashMap::default();
        for cell in 0..cells.len() {
            let across = (cell % cols + 1 < cols).then_some((cell + 1, &mut plan.across));
            let down = (cell + cols < cells.len()).then_some((cell + cols, &mut plan.down));
            for (other, links) in across.into_iter().chain(down) {
                let flag = model.internal(ValueSet::range(0, 1));
                links.push(Link { cells: [cell, other], flag });
                known.insert((cell, other), flag);
            }
        }
        Some(Self { plan, known })
    }

    /// The variable that is 1 if two cells of the grid are in one region, and else 0.
    pub fn of(&mut self, cells: [Cell; 2], model: &mut Model) -> IntVar {
        self.of_places(cells.map(|cell| cell.row() * self.plan.cols + cell.col()), model)
    }

    fn of_places(&mut self, [a, b]: [usize; 2], model: &mut Model) -> IntVar {
        *self.known.entry((a.min(b), a.max(b))).or_insert_with(|| {
            let flag = model.internal(ValueSet::range(0, 1));
            self.plan.far.push(Link { cells: [a, b], flag });
            flag
        })
    }

    fn rewrite(&mut self, formula: &mut Formula, model: &mut Model) {
        match formula {
            Formula::Pair(pair) => {
                if let (Some(places), Some(equal)) = (self.places(&pair.vars), self.as_equality(pair)) {
                    *formula = Formula::is(self.of_places([places[0], places[1]], model), equal.into());
                }
            }
            Formula::AllDifferent(vars) => {
                if let Some(places) = self.places(vars) {
                    let pairs = places.into_iter().tuple_combinations();
                    *formula = Formula::all(pairs.map(|(a, b)| Formula::is(self.of_places([a, b], model), 0)));
                }
            }
            Formula::Not(inner) => {
                self.rewrite(inner, model);
                *formula = !std::mem::replace(&mut **inner, Formula::TRUE);
            }
            Formula::All(parts) | Formula::Any(parts) => parts.iter_mut().for_each(|part| self.rewrite(part, model)),
            Formula::Count(count) => count.items.iter_mut().for_each(|item| self.rewrite(item, model)),
            _ => {}
        }
    }

    /// The cells whose labels these are, if all are labels.
    fn places(&self, vars: &[IntVar]) -> Option<Vec<usize>> {
        vars.iter().map(|var| self.plan.labels.binary_search(var).ok()).collect()
    }

    /// Whether a pair of labels says "equal" or "different", if it says one of those.
    fn as_equality(&self, pair: &Pair) -> Option<bool> {
        let labels = self.plan.label_values;
        let says = |equal| labels.iter().all(|a| labels.iter().all(|b| pair.allows(a, b) == ((a == b) == equal)));
        [true, false].into_iter().find(|&equal| says(equal))
    }
}

impl LayerPropagator for Flags {
    /// Puts flags in the place of comparisons of labels, and requires the division.
    fn finish(mut self: Box<Self>, model: &mut Model) {
        for Statement { mut formula, origin } in std::mem::take(&mut model.statements) {
            self.rewrite(&mut formula, model);
            model.require_from(origin, formula);
        }
        let plan = self.plan;
        let vars = plan.digits.iter().copied().chain(plan.links().map(|link| link.flag)).chain(plan.labels.clone());
        let division = match plan.digits.len() {
            ..=128 => Formula::custom(vars.collect(), Division::<2>(plan)),
            _ => Formula::custom(vars.collect(), Division::<{ MAX_CELLS / 64 }>(plan)),
        };
        model.require_from(Origin::Frame, division);
    }
}
