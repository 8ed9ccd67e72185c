//! Judges a filled board by the plain evaluators alone.

use itertools::Itertools;

use super::{Key, Puzzle};
use crate::evaluate::{Filled, Outcome, Truth};
use crate::{Cell, Solution};

/// One way in which a filled board is no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Violation {
    /// The position of the clue; `None` for the board itself and for a wrong number of liars.
    pub clue: Option<usize>,
    /// The cells at fault.
    pub cells: Vec<Cell>,
    /// What is wrong.
    pub message: String,
}

/// What the rules' plain evaluators make of a filled board.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Audit {
    /// Empty for a solution.
    pub violations: Vec<Violation>,
    /// The positions of the suspects that lie.
    pub liars: Vec<usize>,
    /// What each clue's evaluator found.
    #[doc(hidden)]
    pub outcomes: Vec<Outcome>,
}

impl Puzzle {
    /// Holds a filled board against every rule, with no solver.
    pub fn audit(&self, solution: &Solution) -> Audit {
        let grid = Filled::new(&self.board, solution, &self.clues);
        let mut violations = self.board_violations(&grid);
        let outcomes: Vec<_> = self.clues.iter().map(|clue| clue.rule.logic().evaluate(&grid)).collect();
        let mut liars = Vec::new();
        for (clue, (outcome, suspect)) in outcomes.iter().zip(self.suspects()).enumerate() {
            match outcome.truth {
                Truth::True => {}
                Truth::False if suspect => liars.push(clue),
                _ => violations.push(Violation {
                    clue: Some(clue),
                    cells: outcome.at_fault.iter().copied().unique().collect(),
                    message: outcome.found.clone(),
                }),
            }
        }
        for group in &self.groups {
            let lying = || group.suspects.iter().filter(|&&clue| !outcomes[clue].holds());
            if let Some(found) = group.quota.objection(lying().count(), &grid) {
                let ids = lying().map(|&clue| format!(" {}", self.clues[clue].id)).join("");
                let message = format!("the number of liars {found}{}{ids}", if ids.is_empty() { "" } else { ":" });
                violations.push(Violation { clue: None, cells: Vec::new(), message });
            }
        }
        Audit { violations, liars, outcomes }
    }

    fn board_violations(&self, grid: &Filled<'_>) -> Vec<Violation> {
        let mut violations = Vec::new();
        let mut report = |cells, message| violations.push(Violation { clue: None, cells, message });
        for area in self.board.areas() {
            for index in area.start..area.start + area.count {
                if let Some(digit) = grid.solution.digit_at(index).filter(|&digit| !area.digits.contains(digit)) {
                    report(vec![self.board.cell(index)], format!("{} cannot hold {digit}", self.board.cell(index)));
                }
            }
        }
        for house in self.board.houses() {
            let mut seen = [false; 256];
            let mut digits = house.iter().filter_map(|&index| grid.solution.digit_at(index));
            if digits.any(|digit| std::mem::replace(&mut seen[digit as usize], true)) {
                let repeat = grid.all_different(&house.iter().map(|&index| self.board.cell(index)).collect_vec());
                report(repeat.at_fault, repeat.found);
            }
        }
        for (layer, _) in self.declared_layers().into_iter().filter(|(_, clues)| clues.is_empty()) {
            let mut cells = self.board.cells_in(layer.name);
            cells.retain(|&cell| grid.digit(cell) != layer.values.0);
            if !cells.is_empty() {
                report(cells, format!("no clue declares {}", layer.name));
            }
        }
        if !grid.solution.placement().iter().all_unique() {
            report(Vec::new(), "a grid is placed twice".into());
        }
        violations.into_iter().unique_by(|violation| violation.message.clone()).collect()
    }

    /// Whether a solution, whose lying clues are `liars`, agrees with all that the key states.
    pub fn agrees_with(&self, key: &Key, solution: &Solution, liars: &[usize]) -> bool {
        let labels = solution.placement().iter().map(|&grid| &self.board.layout().grids[grid]);
        let lying = liars.iter().map(|&clue| &self.clues[clue].id).sorted();
        key.digits.iter().all(|&(cell, digit)| solution.digit(&self.board, cell) == Some(digit))
            && key.placement.as_ref().is_none_or(|stated| stated.iter().eq(labels))
            && key.liars.as_ref().is_none_or(|stated| stated.iter().sorted().dedup().eq(lying))
    }
}
