//! Which givens would make the puzzle unique?

use gridproof_compile::compile::Goal;
use gridproof_compile::{Board, Cell, Puzzle, Solution};

use super::candidates::{Candidate, Candidates, Survey};
use crate::{Settings, SolveError, Stop, Verdict};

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
    let (board, mut survey) = (puzzle.board(), Survey::open(puzzle, settings, Goal::Every)?);
    survey.find_candidates(&mut answer.candidates)?;
    if answer.candidates.verdict != Verdict::Multiple {
        return Ok(());
    }
    let as_given = |candidate: &Candidate| (board.cell(candidate.place), candidate.value);
    let surveyed = survey.see_each(2);
    let singles = in_cells(&survey, board).filter(|candidate| candidate.seen == 1 && candidate.exhausted);
    answer.singles = singles.map(as_given).collect();
    surveyed?;
    // The solutions found last hold the rarest candidates, so they have the fewest rivals.
    for target in (0..survey.solutions.len()).rev().take(if answer.singles.is_empty() { TARGETS } else { 0 }) {
        let target = survey.solutions[target].clone();
        if let Some(givens) = single_out(&mut survey, board, &target)?
            && (answer.together.is_empty() || givens.len() < answer.together.len())
        {
            answer.together = givens.iter().map(as_given).collect();
        }
    }
    Ok(())
}

fn in_cells<'a>(survey: &'a Survey<'_>, board: &'a Board) -> impl Iterator<Item = &'a Candidate> {
    survey.candidates.iter().filter(|candidate| candidate.place < board.cell_count())
}

/// Givens that leave only the target: each time the one that fewest rivals share, and in the end only those needed.
fn single_out(survey: &mut Survey<'_>, board: &Board, target: &Solution) -> Result<Option<Vec<Candidate>>, Stop> {
    let choices: Vec<_> = in_cells(survey, board).filter(|choice| choice.is_in(board, target)).copied().collect();
    let mut givens = Vec::new();
    loop {
        let rivals = rivals(survey, board, target, &givens, RIVALS)?;
        if rivals.is_empty() {
            break;
        }
        let sharing =
            |choice: &Candidate| rivals.iter().filter(|&&at| choice.is_in(board, &survey.solutions[at])).count();
        match choices.iter().min_by_key(|choice| (sharing(choice), choice.seen)) {
            Some(best) if sharing(best) < rivals.len() => givens.push(*best),
            _ => return Ok(None),
        }
    }
    for _ in 0..givens.len() {
        let given = givens.remove(0);
        if !rivals(survey, board, target, &givens, 1)?.is_empty() {
            givens.push(given);
        }
    }
    givens.sort_by_key(|given| given.place);
    Ok(Some(givens))
}

/// The positions in the survey of other solutions that have these givens: at least `wanted`, or all that there are.
fn rivals(
    survey: &mut Survey<'_>,
    board: &Board,
    target: &Solution,
    givens: &[Candidate],
    wanted: usize,
) -> Result<Vec<usize>, Stop> {
    let is_rival = |other: &Solution| givens.iter().all(|given| given.is_in(board, other)) && other != target;
    let mut rivals: Vec<_> = (0..survey.solutions.len()).filter(|&at| is_rival(&survey.solutions[at])).collect();
    let assumptions: Vec<_> = givens.iter().map(|given| given.lit).collect();
    while rivals.len() < wanted && survey.find(&assumptions, usize::MAX)? {
        rivals.push(survey.solutions.len() - 1);
    }
    Ok(rivals)
}
