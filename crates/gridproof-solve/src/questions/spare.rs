//! Which clues can go?

use gridproof_compile::{AreaKind, Puzzle, Solution};
use itertools::Itertools;

use super::probe::{Finding, Probe};
use super::removal::{remove_each, shrink, without};
use super::verdict_of;
use crate::session::Session;
use crate::{Found, Settings, SolveError, Stop, Verdict};

/// The answer of [`spare`]. Clues are positions in [`Puzzle::clues`], ascending; the lists are empty unless the
/// verdict is [`Verdict::Unique`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Spare {
    /// How many solutions the puzzle has.
    pub verdict: Verdict,
    /// The solution, if it is unique.
    pub solution: Option<Found>,
    /// The clues that can each go, leaving the same solution the only one. Two of them may not be spare together.
    pub spare: Vec<usize>,
    /// The clues that an interrupt left untried.
    pub undecided: Vec<usize>,
    /// False after an interrupt.
    pub exact: bool,
}

/// The answer of [`minimise`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Minimised {
    /// The spare clues of the puzzle as it was.
    pub before: Spare,
    /// The positions of clues that can all go together.
    pub dropped: Vec<usize>,
    /// The puzzle without them.
    pub puzzle: Puzzle,
    /// False after an interrupt: the solution is still the only one, but spare clues may be left.
    pub exact: bool,
}

/// Finds each clue without which the puzzle still has its one solution and no other.
pub fn spare(puzzle: &Puzzle, settings: &Settings) -> Result<Spare, SolveError> {
    let check = verdict_of(puzzle, settings)?;
    let (verdict, exact) = (check.verdict, check.verdict != Verdict::Unknown);
    let solution = check.solutions.into_iter().next().filter(|_| verdict == Verdict::Unique);
    let mut spare = Spare { verdict, solution, spare: Vec::new(), undecided: Vec::new(), exact };
    if let Some(Found { solution, .. }) = &spare.solution {
        let all = vec![true; puzzle.clues().len()];
        let mut removals = vec![Finding::Undecided; all.len()];
        spare.exact = Stop::finished(Probe::new(puzzle, Some(solution), settings).and_then(|mut probe| {
            for clue in (0..all.len()).filter(|_| !probe.monotone) {
                if !survives(puzzle, &without(&all, &[clue]), solution, settings)? {
                    // The clue is needed, just as if its removal let in another solution.
                    removals[clue] = Finding::Solvable;
                }
            }
            remove_each(&mut probe, &mut removals)
        }))?;
        let with = |wanted| removals.iter().positions(|&finding| finding == wanted).collect();
        (spare.spare, spare.undecided) = (with(Finding::Refuted), with(Finding::Undecided));
    }
    Ok(spare)
}

/// Drops clues until none is spare. Other choices may leave fewer clues. A puzzle that is not unique stays as it is.
pub fn minimise(puzzle: &Puzzle, settings: &Settings) -> Result<Minimised, SolveError> {
    let before = spare(puzzle, settings)?;
    let (mut kept, mut exact) = (vec![true; puzzle.clues().len()], before.exact);
    if let Some(Found { solution, .. }) = before.solution.as_ref().filter(|_| exact && !before.spare.is_empty()) {
        let needed = without(&kept, &before.spare);
        exact = Stop::finished(Probe::new(puzzle, Some(solution), settings).and_then(|mut probe| {
            let monotone = probe.monotone;
            shrink(&mut probe, &mut kept, needed, |rest| Ok(monotone || survives(puzzle, rest, solution, settings)?))
        }))?;
    }
    let dropped = kept.iter().positions(|&kept| !kept).collect();
    Ok(Minimised { before, dropped, puzzle: puzzle.keeping(|clue| kept[clue]), exact })
}

/// Whether the solution is still one when only some clues are kept.
fn survives(puzzle: &Puzzle, kept: &[bool], solution: &Solution, settings: &Settings) -> Result<bool, Stop> {
    settings.interrupt.check()?;
    let selection = puzzle.keeping(|clue| kept[clue]);
    let intact = selection.audit(solution).violations.is_empty();
    if intact || !settings.grid_only || puzzle.board().areas_of(AreaKind::Extra).next().is_none() {
        return Ok(intact);
    }
    // The same grid may do with other digits in the extra cells.
    let mut session = Session::open(&selection, &settings.light().request(), settings)?;
    Ok(session.find(&session.compiled.answer_lits(solution))?.is_some())
}
