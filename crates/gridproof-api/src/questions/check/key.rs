//! What is wrong with an answer key.

use std::collections::HashMap;

use gridproof_compile::rules::Given;
use gridproof_compile::{Cell, Key, Puzzle, Solution};
use gridproof_solve::{Found, quick_clash};
use itertools::Itertools;
use serde::Serialize;

use crate::json::Clue;
use crate::{Failure, Job};

/// One reason why the answer key is no solution.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Violation {
    /// The clue that it breaks, if one is to blame.
    pub clue: Option<Clue>,
    /// The cells at fault.
    pub cells: Vec<Cell>,
    /// What is wrong.
    pub message: String,
    #[serde(skip)]
    pub(super) position: Option<usize>,
}

impl Violation {
    fn about(cells: Vec<Cell>, message: String) -> Self {
        Self { clue: None, cells, message, position: None }
    }
}

/// The rules that the key breaks, and where it departs from the only solution, if there is one.
pub fn violations(job: &Job, key: &Key, only: Option<&Found>) -> Result<Vec<Violation>, Failure> {
    let puzzle = &job.puzzle;
    let strays = key.digits.iter().filter(|&&(cell, digit)| !puzzle.board().digits_of(cell).contains(digit));
    let mut violations =
        strays.map(|&(cell, digit)| Violation::about(vec![cell], format!("{cell} cannot hold {digit}"))).collect_vec();
    // Evaluators and givens need digits that their cells can hold.
    if !violations.is_empty() {
        return Ok(violations);
    }
    let mut liars = only.map(|found| found.liars.clone());
    if let Some(filled) = filled_board(puzzle, key) {
        let audit = puzzle.audit(&filled);
        liars = audit.violations.is_empty().then_some(audit.liars);
        violations.extend(audit.violations.into_iter().map(|broken| Violation {
            clue: broken.clue.map(|clue| Clue::at(puzzle, clue)),
            position: broken.clue,
            ..Violation::about(broken.cells, broken.message)
        }));
    } else if only.is_none() {
        violations.extend(clash_with(job, key)?);
    }
    if let (Some(stated), Some(liars)) = (&key.liars, liars) {
        let actual = liars.iter().map(|&clue| &puzzle.clues()[clue].id).collect_vec();
        if !stated.iter().sorted().dedup().eq(actual.iter().copied().sorted()) {
            let list = |ids: String| if ids.is_empty() { "none".into() } else { ids };
            let (stated, actual) = (list(stated.join(" ")), list(actual.iter().join(" ")));
            violations
                .push(Violation::about(Vec::new(), format!("liars: the key says {stated}, the grid has {actual}")));
        }
    }
    violations.extend(only.into_iter().flat_map(|found| departures(puzzle, key, &found.solution)));
    Ok(violations)
}

/// The board as the key fills it, if it leaves nothing out.
fn filled_board(puzzle: &Puzzle, key: &Key) -> Option<Solution> {
    let stated: HashMap<_, _> = key.digits.iter().copied().collect();
    Solution::filled(puzzle.board(), key.placement.as_deref().unwrap_or_default(), |cell| stated.get(&cell).copied())
}

/// Rules can judge only a full board. For a key with gaps, the solver looks for digits and clues that clash.
fn clash_with(job: &Job, key: &Key) -> Result<Option<Violation>, Failure> {
    let (clues, givens) = (job.puzzle.clues(), key.digits.iter().map(|&(cell, digit)| Given { cell, digit }.into()));
    let clash = quick_clash(&job.puzzle.clone().with(givens.collect())?, &job.settings)?.unwrap_or_default();
    let (own, added) = clash.split_at(clash.partition_point(|&clue| clue < clues.len()));
    let digits = added.iter().map(|&clue| key.digits[clue - clues.len()]).collect_vec();
    let spelt = digits.iter().map(|(cell, digit)| format!("{cell}={digit}")).join(" ");
    let against = if own.is_empty() { "the board".into() } else { own.iter().map(|&clue| &clues[clue].id).join(", ") };
    let cells = digits.iter().map(|&(cell, _)| cell).collect();
    Ok((!digits.is_empty()).then(|| Violation::about(cells, format!("the key's {spelt} cannot stand with {against}"))))
}

fn departures(puzzle: &Puzzle, key: &Key, solution: &Solution) -> Vec<Violation> {
    let board = puzzle.board();
    let placed = solution.placement().iter().map(|&grid| board.layout().grids[grid]).collect_vec();
    let misplaced = key.placement.iter().filter(|&stated| *stated != placed).map(|stated| {
        let (stated, placed) = (stated.iter().join(" "), placed.iter().join(" "));
        Violation::about(Vec::new(), format!("placement: the key says {stated}, the solution has {placed}"))
    });
    let wrong_digits = key.digits.iter().filter_map(|&(cell, stated)| {
        let digit = solution.digit(board, cell).filter(|&digit| digit != stated)?;
        Some(Violation::about(vec![cell], format!("{cell}: the key says {stated}, the solution has {digit}")))
    });
    misplaced.chain(wrong_digits).collect()
}
