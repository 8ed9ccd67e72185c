//! Which givens would make the puzzle unique?

use gridproof_compile::{Board, Cell, Puzzle};
use gridproof_encode::ValueSet;

use super::candidates::Candidates;
use super::survey::{Candidate, Known, SEEN_AT_MOST_ONCE, Survey};
use crate::{Finding, Limit, Settings, SolveError, Stop, Verdict};

/// For how many solutions a set of givens is built; the shortest is kept.
const TARGETS: usize = 4;
/// How many rival solutions to have in view when choosing the next given.
const RIVALS: usize = 8;

/// The answer of [`settle`]. Both lists are empty unless the puzzle has several solutions.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settlement {
    /// The candidates of the puzzle as it is.
    pub candidates: Candidates,
    /// Each given that alone leaves exactly one solution.
    pub singles: Vec<(Cell, i32)>,
    /// If there is no such given: givens that together do, none of which can be left out. A shorter set may exist.
    /// Empty too if the solutions tried differ from others only in the placement of grids.
    pub together: Vec<(Cell, i32)>,
    /// False after an interrupt: what is listed does leave one solution, but there may be more or shorter ways.
    pub exact: bool,
}

/// Finds the candidates, and the givens to add so that just one solution is left.
pub fn settle(puzzle: &Puzzle, settings: &Settings) -> Result<Settlement, SolveError> {
    let candidates = Candidates::unknown(puzzle.board(), settings);
    let mut answer = Settlement { candidates, singles: Vec::new(), together: Vec::new(), exact: false };
    answer.exact = Stop::finished(find_givens(puzzle, settings, &mut answer))?;
    Ok(answer)
}

fn find_givens(puzzle: &Puzzle, settings: &Settings, answer: &mut Settlement) -> Result<(), Stop> {
    let (board, mut survey) = (puzzle.board(), Survey::new(puzzle, settings)?);
    answer.candidates.find(&mut survey, board)?;
    if answer.candidates.verdict != Verdict::Multiple {
        return Ok(());
    }
    let as_given = |candidate: &Candidate| (board.cell(candidate.var.index()), candidate.value);
    let surveyed = survey.exhaust(SEEN_AT_MOST_ONCE);
    answer.singles =
        in_cells(&survey, board, |known| known.once - known.twice - known.open).iter().map(as_given).collect();
    surveyed?;
    // The solutions found last hold the rarest candidates, so they have the fewest rivals.
    for target in (0..survey.notes.solutions.len()).rev().take(if answer.singles.is_empty() { TARGETS } else { 0 }) {
        let target = survey.notes.solutions[target].1.clone();
        if let Some(givens) = single_out(&mut survey, board, &target)?
            && (answer.together.is_empty() || givens.len() < answer.together.len())
        {
            answer.together = givens.iter().map(as_given).collect();
        }
    }
    Ok(())
}

/// Some candidates of the cells, and none of the slots.
fn in_cells(survey: &Survey<'_>, board: &Board, values: fn(&Known) -> ValueSet) -> Vec<Candidate> {
    let mut candidates = survey.notes.candidates(values);
    candidates.retain(|candidate| candidate.var.index() < board.cell_count());
    candidates
}

/// Givens that leave only the target: each time the one that fewest rivals share, and in the end only those needed.
fn single_out(survey: &mut Survey<'_>, board: &Board, target: &[u8]) -> Result<Option<Vec<Candidate>>, Stop> {
    let is_in = |choice: &Candidate, answer: &[u8]| i32::from(answer[choice.position]) == choice.value;
    let (mut choices, mut givens) = (in_cells(survey, board, |known| known.once), Vec::new());
    choices.retain(|choice| is_in(choice, target));
    choices.sort_by_cached_key(|&choice| survey.notes.having(&[choice]).count());
    while has_rivals(survey, &givens, RIVALS)? {
        let left: Vec<_> = survey.notes.having(&givens).collect();
        let sharing = |choice: &Candidate| left.iter().filter(|(_, answer)| is_in(choice, answer)).count();
        match choices.iter().min_by_key(|choice| sharing(choice)).filter(|best| sharing(best) < left.len()) {
            Some(&best) => givens.push(best),
            None => return Ok(None),
        }
    }
    for _ in 0..givens.len() {
        let given = givens.remove(0);
        if has_rivals(survey, &givens, 1)? {
            givens.push(given);
        }
    }
    givens.sort_by_key(|given| given.position);
    Ok(Some(givens))
}

/// Whether a solution other than the target has these givens. The survey is left with `wanted` such, or with all.
fn has_rivals(survey: &mut Survey<'_>, givens: &[Candidate], wanted: usize) -> Result<bool, Stop> {
    let assumptions: Vec<_> = givens.iter().map(|given| given.assumption()).collect();
    survey.solver.prefer(&[], None);
    loop {
        let known: Vec<_> = survey.notes.having(givens).map(|(solution, _)| solution).collect();
        if known.len() > wanted {
            return Ok(true);
        }
        let Finding::Solution(found) = survey.solver.find_other(&assumptions, &known, Limit::NONE)? else {
            return Ok(known.len() > 1);
        };
        survey.record(found.solution);
    }
}
