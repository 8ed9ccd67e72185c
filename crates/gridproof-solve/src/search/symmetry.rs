//! Puzzles that only ask digits to differ, such as an empty jigsaw layout.
//!
//! Renaming the digits of one solution gives another. So one house may be filled in order, which spares the solver
//! from refuting every renaming, and any solution at all shows that there are several.

use gridproof_compile::{AreaKind, Puzzle, Solution};
use gridproof_encode::{Formula, Model, Origin};

/// Two digits that can be exchanged, and that every solution uses.
#[derive(Clone, Copy)]
pub struct Symmetry([i32; 2]);

impl Symmetry {
    /// If all digits are alike in the model, fixes those of its largest group of different cells.
    pub fn broken_in(model: &mut Model, puzzle: &Puzzle) -> Option<Self> {
        let board = puzzle.board();
        let only_grids = board.areas().iter().all(|area| area.kind == AreaKind::Grid);
        if !only_grids || model.domains.len() != board.cell_count() {
            return None;
        }
        let groups = model.statements.iter().map(|statement| match &statement.formula {
            Formula::AllDifferent(vars) => Some(vars),
            _ => None,
        });
        let group = groups.collect::<Option<Vec<_>>>()?.into_iter().rev().max_by_key(|vars| vars.len())?.clone();
        let mut digits = board.digits().iter();
        let symmetry = Self([digits.next()?, digits.next()?]);
        let in_order = group.into_iter().zip(board.digits().iter()).map(|(var, digit)| Formula::is(var, digit));
        model.require_from(Origin::Implied, Formula::all(in_order));
        Some(symmetry)
    }

    pub fn twin(self, puzzle: &Puzzle, solution: &Solution) -> Solution {
        let Self([a, b]) = self;
        Solution::new(puzzle.board(), Vec::new(), |cell| match solution.digit_at(cell).unwrap_or_default() {
            digit if digit == a => b,
            digit if digit == b => a,
            digit => digit,
        })
    }
}
