//! Tests a reading against the puzzle's answer key.

use std::collections::HashMap;

use gridproof_compile::evaluate::Filled;
use gridproof_compile::suggest::shortened;
use gridproof_compile::{Board, Clue, Puzzle, Rule, Solution};

/// A key that, with the givens, fills the board.
pub struct Answer(Solution);

impl Answer {
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        let (board, key) = (puzzle.board(), puzzle.about().key.as_ref()?);
        let givens = puzzle.clues().iter().filter_map(|clue| match &clue.rule {
            Rule::Given(given) => Some((given.cell, given.digit)),
            _ => None,
        });
        let digits: HashMap<_, _> = givens.chain(key.digits.iter().copied()).collect();
        let digit = |index| digits.get(&board.cell(index)).copied().filter(|&digit| board.digits().contains(digit));
        let is_full = board.layout().slots.is_none()
            && (0..board.cell_count()).all(|index| board.is_black(index) || digit(index).is_some());
        is_full.then(|| Self(Solution::new(board, Vec::new(), |index| digit(index).unwrap_or_default())))
    }

    /// How the key breaks the first of the rules that it breaks. It cannot break one that needs a layer of its own.
    pub fn breach(&self, rules: &[Rule], board: &Board, clues: &[Clue]) -> Option<String> {
        let grid = Filled::new(board, &self.0, clues);
        if rules.iter().any(|rule| matches!(rule, Rule::Liars(_)) || !rule.logic().layers(board).is_empty()) {
            return None;
        }
        rules
            .iter()
            .map(|rule| rule.logic().evaluate(&grid))
            .find(|outcome| !outcome.holds())
            .map(|outcome| shortened(&outcome.found, 160).into())
    }
}
