//! `solve` and `truecandidates`.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::time::Duration;

use gridproof_compile::{Puzzle, Rule};
use gridproof_encode::random::Random;
use gridproof_solve::{Settings, Verdict, candidates, each_solution};

use super::{Editor, finished, logic};
use crate::{Failure, Seconds};

/// How long `solve` may go on looking for a less predictable solution than its first.
const SHUFFLING: Seconds = Seconds(Duration::from_millis(250));

fn no_solution() -> Failure {
    Failure::bad_input("There are no solutions.")
}

/// The digits of up to `limit` solutions, and whether the search was not cut short.
fn some(editor: &Editor, puzzle: &Puzzle, limit: u64, settings: &Settings) -> Result<(Vec<Vec<i32>>, bool), Failure> {
    let mut grids = Vec::new();
    let counted = each_solution(puzzle, Some(limit), settings, |found| {
        grids.push(editor.cells.iter().filter_map(|&cell| found.solution.digit(puzzle.board(), cell)).collect());
        ControlFlow::Continue(())
    })?;
    Ok((grids, counted.exact || counted.count == limit))
}

/// A solution that varies with the seed, since setters press Solve again for another grid to start from.
pub fn random(editor: &Editor, seed: u64) -> Result<Vec<i32>, Failure> {
    let (job, mut random) = (&editor.job, Random::new(seed));
    let (mut grids, complete) = some(editor, &job.puzzle, 1, &job.settings)?;
    finished(complete)?;
    let (mut solution, mut puzzle) = (grids.pop().ok_or_else(no_solution)?, job.puzzle.clone());
    let mut settings = job.settings.clone();
    settings.interrupt = job.host.interrupt_after(Some(SHUFFLING));
    // Each random given that leaves a solution is kept.
    for _ in 0..2 * editor.side() {
        let given = Rule::given(editor.cells[random.below(editor.cells.len())], 1 + random.below(editor.side()) as i32);
        let narrowed = puzzle.clone().with(vec![given])?;
        match some(editor, &narrowed, 1, &settings)? {
            (_, false) => break,
            (mut grids, true) => grids.pop().into_iter().for_each(|grid| (solution, puzzle) = (grid, narrowed.clone())),
        }
    }
    Ok(solution)
}

/// For each cell and digit, the number of solutions that have it, up to the editor's cap. If asked, -1 marks a
/// digit that no solution has and logic does not remove.
pub fn per_candidate(editor: &Editor) -> Result<Vec<i64>, Failure> {
    let (job, side, cap) = (&editor.job, editor.side(), editor.cap());
    let found = candidates(&job.puzzle, &job.settings)?;
    finished(found.exact)?;
    if found.verdict == Verdict::None {
        return Err(no_solution());
    }
    let index = |place: usize, digit: i32| place * side + digit as usize - 1;
    let (mut counts, mut seen) = (vec![0; side * editor.cells.len()], HashSet::new());
    for (place, &cell) in editor.cells.iter().enumerate() {
        for digit in found.digits(job.puzzle.board(), cell) {
            if cap == 1 || found.verdict == Verdict::Unique {
                counts[index(place, digit)] = 1;
            } else if counts[index(place, digit)] < cap {
                // This shows all of the candidate's solutions, or enough. Each new one counts for its other cells too.
                let narrowed = job.puzzle.clone().with(vec![Rule::given(cell, digit)])?;
                let (grids, complete) = some(editor, &narrowed, cap, &job.settings)?;
                finished(complete)?;
                for grid in grids.into_iter().filter(|grid| seen.insert(grid.clone())) {
                    grid.into_iter().enumerate().for_each(|(place, digit)| counts[index(place, digit)] += 1);
                }
            }
        }
    }
    let mut counts: Vec<_> = counts.into_iter().map(|count| count.min(cap) as i64).collect();
    let left = if editor.wants_logical() { logic::left_by_logic(editor)? } else { Vec::new() };
    for (place, digits) in left.into_iter().enumerate() {
        for entry in digits.iter().map(|digit| index(place, digit)) {
            counts[entry] = if counts[entry] == 0 { -1 } else { counts[entry] };
        }
    }
    Ok(counts)
}
