//! Puzzles that only ask digits to differ, such as an empty jigsaw layout.
//!
//! Renaming the digits of one solution gives another. So one house may be filled in order, which spares the solver
//! from refuting every renaming, and any solution at all shows that there are several.

use gridproof_compile::compile::Presolved;
use gridproof_compile::{AreaKind, Puzzle, Solution};
use gridproof_encode::{Formula, IntVar, ValueSet};

use crate::Assumption;

pub struct Symmetry {
    /// The digits of the largest group of different cells, in order.
    pub in_order: Vec<Assumption>,
    /// Two digits that can be exchanged, and that every solution uses.
    pair: [i32; 2],
}

impl Symmetry {
    /// `None` unless all digits are alike in the model, and the pass is on.
    pub fn of(presolved: &Presolved<'_>, puzzle: &Puzzle) -> Option<Self> {
        let (model, board) = (&presolved.model, puzzle.board());
        let only_grids = board.areas().iter().all(|area| area.kind == AreaKind::Grid);
        let is_free = |var: &IntVar| model.domains[var.index()] == board.digits();
        if !presolved.options().symmetry
            || !only_grids
            || model.domains.len() != board.cell_count()
            || !model.answers().iter().all(is_free)
        {
            return None;
        }
        let groups = model.statements.iter().map(|statement| match &statement.formula {
            Formula::AllDifferent(vars) => Some(vars),
            _ => None,
        });
        let group = groups.collect::<Option<Vec<_>>>()?.into_iter().rev().max_by_key(|vars| vars.len())?;
        let in_order =
            group.iter().zip(board.digits().iter()).map(|(&var, digit)| Assumption(var, ValueSet::single(digit)));
        let mut digits = board.digits().iter();
        Some(Self { in_order: in_order.collect(), pair: [digits.next()?, digits.next()?] })
    }

    /// Another solution.
    pub fn twin(&self, puzzle: &Puzzle, solution: &Solution) -> Solution {
        let [a, b] = self.pair;
        Solution::new(puzzle.board(), Vec::new(), |cell| match solution.digit_at(cell).unwrap_or_default() {
            digit if digit == a => b,
            digit if digit == b => a,
            digit => digit,
        })
    }
}
