//! What is wrong with an answer key.

use std::collections::HashMap;

use gridproof_compile::{AreaKind, Cell, Key, Puzzle, Solution};
use gridproof_solve::Found;
use itertools::Itertools;

/// One reason why the key is no solution.
pub struct Objection {
    /// The position of the clue that it breaks, if a clue is to blame.
    pub clue: Option<usize>,
    pub cells: Vec<Cell>,
    pub message: String,
}

impl Objection {
    fn about(cells: Vec<Cell>, message: String) -> Self {
        Self { clue: None, cells, message }
    }
}

/// The rules that the key breaks, if it fills the board, and where it departs from the only solution, if there is one.
pub fn objections(puzzle: &Puzzle, key: &Key, only: Option<&Found>) -> Vec<Objection> {
    let mut objections = Vec::new();
    let mut liars = only.map(|found| found.liars.clone());
    if let Some(filled) = filled_board(puzzle, key, only) {
        let audit = puzzle.audit(&filled);
        liars = audit.violations.is_empty().then_some(audit.liars);
        let broken = audit.violations.into_iter();
        objections.extend(broken.map(|v| Objection { clue: v.clue, cells: v.cells, message: v.message }));
    }
    if let (Some(stated), Some(liars)) = (&key.liars, liars) {
        let actual = liars.iter().map(|&clue| &puzzle.clues()[clue].id).collect_vec();
        if !stated.iter().sorted().dedup().eq(actual.iter().copied().sorted()) {
            let list = |ids: String| if ids.is_empty() { "none".into() } else { ids };
            let (stated, actual) = (list(stated.join(" ")), list(actual.iter().join(" ")));
            objections
                .push(Objection::about(Vec::new(), format!("liars: the key says {stated}, the grid has {actual}")));
        }
    }
    objections.extend(only.into_iter().flat_map(|found| departures(puzzle, key, &found.solution)));
    objections
}

/// The board as the key fills it. The only solution supplies the extra cells and placement that a key leaves out.
fn filled_board(puzzle: &Puzzle, key: &Key, only: Option<&Found>) -> Option<Solution> {
    let (board, fallback) = (puzzle.board(), only.map(|found| &found.solution));
    let stated: HashMap<_, _> = key.digits.iter().copied().collect();
    let mut digits = vec![0; board.cell_count()];
    for area in board.areas().iter().filter(|area| area.kind != AreaKind::Slot) {
        for cell in board.cells_in(area.name) {
            let supplied = || fallback.filter(|_| area.kind == AreaKind::Extra)?.digit(board, cell);
            digits[board.index(cell)?] = stated.get(&cell).copied().or_else(supplied)?;
        }
    }
    let placement = match (&key.placement, board.layout().slots) {
        (Some(labels), _) => labels.iter().map(|&label| board.grids().position(|grid| grid == label)).collect(),
        (None, Some(_)) => fallback.map(|solution| solution.placement().to_vec()),
        (None, None) => Some(Vec::new()),
    };
    // Evaluators may assume that each digit is one that its cell can hold.
    let in_range = stated.iter().all(|(&cell, &digit)| board.digits_of(cell).contains(digit));
    placement.filter(|_| in_range).map(|placement| Solution::new(board, placement, |index| digits[index]))
}

fn departures(puzzle: &Puzzle, key: &Key, solution: &Solution) -> Vec<Objection> {
    let board = puzzle.board();
    let placed = solution.placement().iter().map(|&grid| board.layout().grids[grid]).collect_vec();
    let misplaced = key.placement.iter().filter(|&stated| *stated != placed).map(|stated| {
        let (stated, placed) = (stated.iter().join(" "), placed.iter().join(" "));
        Objection::about(Vec::new(), format!("placement: the key says {stated}, the solution has {placed}"))
    });
    let wrong_digits = key.digits.iter().filter_map(|&(cell, stated)| {
        let digit = solution.digit(board, cell).filter(|&digit| digit != stated)?;
        Some(Objection::about(vec![cell], format!("{cell}: the key says {stated}, the solution has {digit}")))
    });
    misplaced.chain(wrong_digits).collect()
}
