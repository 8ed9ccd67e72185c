//! Why has the puzzle no solution?

use gridproof_compile::Puzzle;
use itertools::Itertools;

use super::removal::{members, remove_each, shrink, without};
use super::subsets::{Status, Subsets};
use crate::check::verdict_of;
use crate::plan::{FIRST_REMOVAL, QUICK_CLASH};
use crate::{Engine, Event, Limit, Settings, SolveError, Stop, Verdict};

/// The answer of [`why`]. Clues are positions in [`Puzzle::clues`], ascending; the lists are empty unless the verdict
/// is [`Verdict::None`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Why {
    /// How many solutions the puzzle has.
    pub verdict: Verdict,
    /// Clues that have no solution even when all others are removed. Empty if the bare board has none.
    pub clash: Vec<usize>,
    /// Whether it is proved that removing any one clue from the clash leaves a solution.
    pub minimal: bool,
    /// The clues whose removal alone gives the puzzle a solution. With liars or negative rules, a repair may lie
    /// outside the clash.
    pub repairs: Vec<usize>,
    /// False after an interrupt: the clash may not be minimal, and there may be more repairs.
    pub exact: bool,
}

/// Finds one minimal set of clashing clues, and then each clue whose removal repairs the puzzle. In between, the clash
/// is sent as an [`Event::Clash`].
pub fn why(puzzle: &Puzzle, settings: &Settings) -> Result<Why, SolveError> {
    let verdict = verdict_of(puzzle, settings)?.verdict;
    let exact = verdict != Verdict::Unknown;
    let mut why = Why { verdict, clash: Vec::new(), minimal: false, repairs: Vec::new(), exact };
    if verdict == Verdict::None {
        let (subsets, mut clash) = (Subsets::new(puzzle, None, settings), vec![true; puzzle.clues().len()]);
        let mut removals = vec![Status::Undecided; clash.len()];
        why.exact = Stop::finished(find_clash(&subsets, &mut clash, Limit::NONE).and_then(|_| {
            why.minimal = true;
            settings.progress.tell(Event::Clash(&members(&clash)));
            if subsets.monotone {
                clash.iter().positions(|&member| !member).for_each(|clue| removals[clue] = Status::Refuted);
            }
            remove_each(&subsets, &mut removals)
        }))?;
        why.clash = members(&clash);
        why.repairs = removals.iter().positions(|&status| status == Status::Solvable).collect();
    }
    Ok(why)
}

/// A minimal clash, if the puzzle has no solution and one is found with some tenths of a second's work.
pub fn quick_clash(puzzle: &Puzzle, settings: &Settings) -> Result<Option<Vec<usize>>, SolveError> {
    // Another solver's work cannot be measured.
    let settings = Settings { backend: None, engine: Engine::Auto, ..settings.clone() };
    let (subsets, mut clash) = (Subsets::new(puzzle, None, &settings), vec![true; puzzle.clues().len()]);
    let is_minimal = subsets
        .ask(&clash, None, QUICK_CLASH)
        .and_then(|status| Ok(status == Status::Refuted && find_clash(&subsets, &mut clash, QUICK_CLASH)?));
    match is_minimal {
        Ok(true) => Ok(Some(members(&clash))),
        Ok(false) | Err(Stop::Interrupted | Stop::Failed(SolveError::Limit(_))) => Ok(None),
        Err(Stop::Failed(error)) => Err(error),
    }
}

fn find_clash(subsets: &Subsets<'_>, clash: &mut Vec<bool>, most: Limit) -> Result<bool, Stop> {
    // A clash without the whole-grid rules is quicker to shrink and to repair, so those go first if they can.
    let board = subsets.puzzle.board();
    for (position, clue) in subsets.puzzle.clues().iter().enumerate() {
        let is_local = (1..board.cell_count() / 2).contains(&clue.rule.logic().cells(board).len());
        if !is_local && subsets.work() < most {
            clash[position] = subsets.ask(&without(clash, &[position]), None, FIRST_REMOVAL)? != Status::Refuted;
        }
    }
    shrink(subsets, clash, vec![false; clash.len()], most, |_| Ok(true))
}
