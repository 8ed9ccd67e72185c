//! Which clues can go?

use gridproof_compile::{AreaKind, Puzzle, Solution};
use gridproof_encode::ValueSet;
use itertools::Itertools;

use super::removal::{remove_each, shrink, without};
use super::subsets::{Status, Subsets};
use crate::check::verdict_of;
use crate::plan::Purpose;
use crate::{Assumption, Found, Limit, Settings, SolveError, Solver, Stop, Verdict};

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
        let (subsets, all) = (Subsets::new(puzzle, Some(solution), settings), vec![true; puzzle.clues().len()]);
        let mut removals = vec![Status::Undecided; all.len()];
        let screened = (0..all.len()).filter(|_| !subsets.monotone).try_for_each(|clue| {
            if !survives(puzzle, &without(&all, &[clue]), solution, settings)? {
                // The clue is needed, just as if its removal let in another solution.
                removals[clue] = Status::Solvable;
            }
            Ok(())
        });
        spare.exact = Stop::finished(screened.and_then(|()| remove_each(&subsets, &mut removals)))?;
        let with = |wanted| removals.iter().positions(|&status| status == wanted).collect();
        (spare.spare, spare.undecided) = (with(Status::Refuted), with(Status::Undecided));
    }
    Ok(spare)
}

/// Drops clues until none is spare. Other choices may leave fewer clues. A puzzle that is not unique stays as it is.
pub fn minimise(puzzle: &Puzzle, settings: &Settings) -> Result<Minimised, SolveError> {
    minimise_among(puzzle, &(0..puzzle.clues().len()).map(|clue| vec![clue]).collect_vec(), settings)
}

/// As [`minimise`], but drops only these groups of positions in [`Puzzle::clues`], and each whole or not at all.
pub fn minimise_among(puzzle: &Puzzle, groups: &[Vec<usize>], settings: &Settings) -> Result<Minimised, SolveError> {
    let before = spare(puzzle, settings)?;
    let (mut kept, mut exact) = (vec![true; puzzle.clues().len()], before.exact);
    if let Some(Found { solution, .. }) = before.solution.as_ref().filter(|_| exact) {
        let (needed, fixed) = (without(&kept, &before.spare), without(&kept, &groups.concat()));
        let subsets = Subsets::new(puzzle, Some(solution), settings);
        let admits = |rest: &[bool]| {
            let keeps_fixed = fixed.iter().zip(rest).all(|(&is_fixed, &is_kept)| is_kept || !is_fixed);
            Ok(keeps_fixed && (subsets.monotone || survives(puzzle, rest, solution, settings)?))
        };
        exact = Stop::finished(match groups.iter().all(|group| group.len() == 1) {
            true => shrink(&subsets, &mut kept, needed, Limit::NONE, admits).map(drop),
            false => drop_groups(&subsets, &mut kept, groups, &needed, admits),
        })?;
    }
    let dropped = kept.iter().positions(|&kept| !kept).collect();
    Ok(Minimised { before, dropped, puzzle: puzzle.keeping(|clue| kept[clue]), exact })
}

/// Tries later groups first. Where a removal can forbid something new, each success earns the others another try.
fn drop_groups(
    subsets: &Subsets<'_>,
    kept: &mut Vec<bool>,
    groups: &[Vec<usize>],
    needed: &[bool],
    admits: impl Fn(&[bool]) -> Result<bool, Stop>,
) -> Result<(), Stop> {
    let may_go = |group: &&Vec<usize>| !subsets.monotone || group.iter().all(|&clue| !needed[clue]);
    let mut pending = groups.iter().rev().filter(may_go).collect_vec();
    loop {
        let mut left = Vec::new();
        for &group in &pending {
            let rest = without(kept, group);
            match admits(&rest)? && subsets.ask(&rest, None, Limit::NONE)? == Status::Refuted {
                true => *kept = rest,
                false => left.push(group),
            }
        }
        if subsets.monotone || left.len() == pending.len() {
            return Ok(());
        }
        pending = left;
    }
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
    let mut solver = Solver::made_for(Purpose::Trial, &selection, settings)?;
    let variables = &solver.presolved().variables;
    let values = variables.answer(solution).into_iter().map(|value| ValueSet::single(value.into()));
    let same_grid: Vec<_> = variables.answers.iter().zip(values).map(|(&var, value)| Assumption(var, value)).collect();
    Ok(solver.find(&same_grid)?.is_some())
}
