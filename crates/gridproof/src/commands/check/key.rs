//! What is wrong with an answer key.

use std::collections::HashMap;

use gridproof_compile::rules::Given;
use gridproof_compile::{AreaKind, Cell, Key, Puzzle, Solution};
use gridproof_solve::{Found, quick_clash};
use itertools::Itertools;

use crate::failure::Failure;
use crate::job::Job;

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

/// The rules that the key breaks, and where it departs from the only solution, if there is one.
pub fn objections(job: &Job<'_>, key: &Key, only: Option<&Found>) -> Result<Vec<Objection>, Failure> {
    let puzzle = &job.puzzle;
    let strays = key.digits.iter().filter(|&&(cell, digit)| !puzzle.board().digits_of(cell).contains(digit));
    let mut objections =
        strays.map(|&(cell, digit)| Objection::about(vec![cell], format!("{cell} cannot hold {digit}"))).collect_vec();
    // Evaluators and givens need digits that their cells can hold.
    if !objections.is_empty() {
        return Ok(objections);
    }
    let mut liars = only.map(|found| found.liars.clone());
    if let Some(filled) = filled_board(puzzle, key) {
        let audit = puzzle.audit(&filled);
        liars = audit.violations.is_empty().then_some(audit.liars);
        let broken = audit.violations.into_iter();
        objections.extend(broken.map(|v| Objection { clue: v.clue, cells: v.cells, message: v.message }));
    } else if only.is_none() {
        objections.extend(clash_with(job, key)?);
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
    Ok(objections)
}

/// The board as the key fills it, if it leaves nothing out.
fn filled_board(puzzle: &Puzzle, key: &Key) -> Option<Solution> {
    let board = puzzle.board();
    let stated: HashMap<_, _> = key.digits.iter().copied().collect();
    let areas = board.areas().iter().filter(|area| area.kind != AreaKind::Slot);
    let is_complete = areas.flat_map(|area| board.cells_in(area.name)).all(|cell| stated.contains_key(&cell));
    let labels = if board.layout().slots.is_some() { &key.placement.as_ref()?[..] } else { &[] };
    let placement = labels.iter().map(|&label| board.grids().position(|grid| grid == label)).collect::<Option<_>>()?;
    is_complete.then(|| Solution::new(board, placement, |index| stated[&board.cell(index)]))
}

/// Rules can judge only a full board. For a key with gaps, the solver looks for digits and clues that clash.
fn clash_with(job: &Job<'_>, key: &Key) -> Result<Option<Objection>, Failure> {
    let (clues, givens) = (job.puzzle.clues(), key.digits.iter().map(|&(cell, digit)| Given { cell, digit }.into()));
    let clash = quick_clash(&job.puzzle.clone().with(givens.collect())?, &job.settings)?.unwrap_or_default();
    let (own, added) = clash.split_at(clash.partition_point(|&clue| clue < clues.len()));
    let digits = added.iter().map(|&clue| key.digits[clue - clues.len()]).collect_vec();
    let spelt = digits.iter().map(|(cell, digit)| format!("{cell}={digit}")).join(" ");
    let against = if own.is_empty() { "the board".into() } else { own.iter().map(|&clue| &clues[clue].id).join(", ") };
    let cells = digits.iter().map(|&(cell, _)| cell).collect();
    Ok((!digits.is_empty()).then(|| Objection::about(cells, format!("the key's {spelt} cannot stand with {against}"))))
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
