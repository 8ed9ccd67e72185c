//! Why has the puzzle no solution?

use gridproof_compile::Puzzle;
use itertools::Itertools;

use super::probe::{Finding, Probe};
use super::removal::{members, remove_each, shrink};
use super::verdict_of;
use crate::budget::{Budget, UNLIMITED};
use crate::{Event, Settings, SolveError, Stop, Verdict};

/// The work that [`quick_clash`] may do: some tenths of a second.
const QUICK: u64 = 1000;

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

/// Finds one minimal set of clashing clues, and each clue whose removal repairs the puzzle.
pub fn why(puzzle: &Puzzle, settings: &Settings) -> Result<Why, SolveError> {
    let verdict = verdict_of(puzzle, settings)?.verdict;
    let exact = verdict != Verdict::Unknown;
    let mut why = Why { verdict, clash: Vec::new(), minimal: false, repairs: Vec::new(), exact };
    if verdict == Verdict::None {
        let mut clash = vec![true; puzzle.clues().len()];
        let mut removals = vec![Finding::Undecided; clash.len()];
        why.exact = Stop::finished(Probe::new(puzzle, None, settings).and_then(|mut probe| {
            find_clash(&mut probe, &mut clash)?;
            why.minimal = true;
            settings.progress.tell(Event::Clash(&members(&clash)));
            if probe.monotone {
                clash.iter().positions(|&member| !member).for_each(|clue| removals[clue] = Finding::Refuted);
            }
            remove_each(&mut probe, &mut removals)
        }))?;
        why.clash = members(&clash);
        why.repairs = removals.iter().positions(|&finding| finding == Finding::Solvable).collect();
    }
    Ok(why)
}

/// A minimal clash, if the puzzle has no solution and one is found with little work.
pub fn quick_clash(puzzle: &Puzzle, settings: &Settings) -> Result<Option<Vec<usize>>, SolveError> {
    let budget = Budget::new(&Settings { backend: None, ..settings.clone() });
    budget.set(QUICK);
    let (mut clash, mut refuted) = (vec![true; puzzle.clues().len()], false);
    let finished = Stop::finished(Probe::new(puzzle, None, &budget.settings).and_then(|mut probe| {
        refuted = probe.ask(&clash, UNLIMITED)? == Finding::Refuted;
        if refuted { find_clash(&mut probe, &mut clash) } else { Ok(()) }
    }));
    match finished {
        Err(SolveError::Limit(_)) => Ok(None),
        finished => Ok((finished? && refuted).then(|| members(&clash))),
    }
}

fn find_clash(probe: &mut Probe<'_>, clash: &mut Vec<bool>) -> Result<(), Stop> {
    shrink(probe, clash, vec![false; clash.len()], |_| Ok(true))
}
