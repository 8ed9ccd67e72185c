//! Which clues, made false, leave a consistent puzzle?

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use gridproof_compile::rules::shared::quota::Quota;
use gridproof_compile::{AreaKind, LiarGroup, Puzzle};
use itertools::Itertools;

use super::removal::members;
use crate::plan::{PER_LIE, Purpose, ROUNDS};
use crate::threads::{self, lock};
use crate::{Event, Finding, Found, Limit, Settings, SolveError, Solver, Stop, Verdict};

/// Who may lie. The default is the liars that the puzzle declares, or else exactly one of all its clues. Setting
/// either field replaces what the puzzle declares by one group.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Suspects {
    /// Exactly so many lie. The default is the number of the puzzle's group if it has just one, or else 1.
    pub count: Option<u32>,
    /// The positions in [`Puzzle::clues`] of those that may; any that is out of range is ignored. The default is the
    /// declared suspects, or else all clues.
    pub among: Option<Vec<usize>>,
}

/// One set of clues that can be the lie.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Lie {
    /// Their positions in [`Puzzle::clues`], ascending.
    pub clues: Vec<usize>,
    /// How many solutions there are in which just these lie. Unknown if an interrupt came after the first.
    pub verdict: Verdict,
    /// One or two of those solutions.
    pub solutions: Vec<Found>,
}

impl Lie {
    /// What is the case instead of what a lying clue says, such as "says 8, is 24": once for each of the solutions
    /// found, without repeats.
    pub fn truths(&self, clue: usize) -> Vec<&str> {
        let outcomes = self.solutions.iter().filter_map(|found| found.outcomes.get(clue));
        outcomes.filter(|outcome| !outcome.holds()).map(|outcome| outcome.found.as_str()).unique().collect()
    }
}

/// The answer of [`liars`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Liars {
    /// Each set of clues that can be the lie, in order of their positions.
    pub lies: Vec<Lie>,
    /// How many such sets there are.
    pub liar: Verdict,
    /// How many solutions there are, whichever clues lie.
    pub grid: Verdict,
    /// False after an interrupt: there may be more lies.
    pub exact: bool,
}

type Lies = BTreeMap<Vec<usize>, Lie>;

/// Finds every set of clues that can be false while all others are true.
pub fn liars(puzzle: &Puzzle, suspects: &Suspects, settings: &Settings) -> Result<Liars, SolveError> {
    let mut found = Lies::new();
    let exact = match suspects.apply(puzzle) {
        Some(accused) => Stop::finished(find_lies(&accused, settings, &mut found))?,
        None => true,
    };
    let lies: Vec<_> = found.into_values().collect();
    let board = puzzle.board();
    let counted = board.areas().iter().filter(|area| !settings.grid_only || area.kind != AreaKind::Extra);
    let cells: Vec<_> = counted.flat_map(|area| area.start..area.start + area.count).collect();
    let solutions = lies.iter().flat_map(|lie| &lie.solutions).map(|found| &found.solution);
    let grids =
        solutions.unique_by(|grid| (cells.iter().map(|&cell| grid.digit_at(cell)).collect_vec(), grid.placement()));
    let (liar, grid) = (Verdict::of(lies.len(), exact), Verdict::of(grids.take(2).count(), exact));
    Ok(Liars { lies, liar, grid, exact })
}

impl Suspects {
    /// The puzzle with these suspects as its groups; `None` if some must lie and nobody is suspected.
    fn apply(&self, puzzle: &Puzzle) -> Option<Puzzle> {
        let (declared, clues) = (puzzle.liar_groups(), 0..puzzle.clues().len());
        let quota = match (self.count, &self.among, declared) {
            (None, None, [_, ..]) => return Some(puzzle.clone()),
            (None, _, [only]) => only.quota,
            (count, ..) => Quota::exactly(count.unwrap_or(1)),
        };
        let suspects: Vec<_> = match &self.among {
            Some(among) => among.iter().copied().filter(|clue| clues.contains(clue)).sorted().dedup().collect(),
            None if declared.is_empty() => clues.collect(),
            None => members(&puzzle.suspects()),
        };
        let possible = !suspects.is_empty() || matches!(quota, Quota::Between(0, _));
        possible.then(|| puzzle.clone().with_liar_groups(vec![LiarGroup { quota, suspects }]))
    }
}

/// Asks one solver for all lies. A suspect prunes nothing and implies no sum, so once that has cost as much as a
/// solver for each possible lie would, those are made instead.
fn find_lies(puzzle: &Puzzle, settings: &Settings, lies: &mut Lies) -> Result<(), Stop> {
    let [LiarGroup { quota: Quota::Between(fewest, most), suspects }] = puzzle.liar_groups() else {
        return together(puzzle, settings, Limit::NONE, lies).map(drop);
    };
    let sizes = *fewest as usize..=suspects.len().min(*most as usize);
    let sets = sizes.clone().map(|size| binomial(suspects.len(), size)).fold(0, u64::saturating_add);
    if together(puzzle, settings, PER_LIE.times(sets), lies)? {
        return Ok(());
    }
    let total = usize::try_from(sets).unwrap_or(usize::MAX);
    try_each(puzzle, sizes.flat_map(|size| suspects.iter().copied().combinations(size)), total, settings, lies)
}

/// Finds a solution, looks for a second with the same liars, bans that set of liars, and starts again. Returns whether
/// the work was enough.
fn together(puzzle: &Puzzle, settings: &Settings, limit: Limit, lies: &mut Lies) -> Result<bool, Stop> {
    let (mut solver, suspects) = (Solver::new(puzzle, settings)?, members(&puzzle.suspects()));
    let start = solver.work();
    let left = |solver: &Solver<'_>| limit.less(solver.work().0 - start.0);
    loop {
        let first = match solver.find_other(&[], &[], left(&solver))? {
            Finding::Solution(first) => first,
            finding => return Ok(finding == Finding::Refuted),
        };
        let clues = first.liars.clone();
        let role = |&clue: &usize| solver.lies(clue).map(|lies| if clues.contains(&clue) { lies } else { !lies });
        let same_liars: Vec<_> = suspects.iter().filter_map(role).collect();
        let second = solver.find_other(&same_liars, &[&first.solution], left(&solver));
        let (mut solutions, is_decided) = (vec![first], matches!(second, Ok(Finding::Refuted)));
        if let Ok(Finding::Solution(second)) = &second {
            solutions.push(second.clone());
        }
        if lies.contains_key(&clues) {
            return Err(disagreement());
        }
        record(&clues, solutions, is_decided, lies)?;
        if second? == Finding::Undecided {
            return Ok(false);
        }
        solver.forbid(&same_liars);
    }
}

/// Makes a solver for each of so many sets of clues, unless it is settled, leaving the hard ones for last.
fn try_each(
    puzzle: &Puzzle,
    sets: impl Iterator<Item = Vec<usize>> + Send,
    total: usize,
    settings: &Settings,
    lies: &mut Lies,
) -> Result<(), Stop> {
    let (lies, done) = (Mutex::new(lies), AtomicUsize::new(0));
    let mut pending: Box<dyn Iterator<Item = Vec<usize>> + Send + '_> = Box::new(sets);
    for limit in ROUNDS {
        let hard = Mutex::new(Vec::new());
        threads::try_each(settings.threads, pending, |set| {
            let is_settled = lock(&lies).get(&set).is_some_and(|lie| lie.verdict != Verdict::Unknown);
            match is_settled || try_set(puzzle, &set, limit, settings, &lies)? {
                true => settings.progress.tell(Event::Decided { done: done.fetch_add(1, Relaxed) + 1, total }),
                false => lock(&hard).push(set),
            }
            Ok(())
        })?;
        pending = Box::new(std::mem::take(&mut *lock(&hard)).into_iter());
    }
    Ok(())
}

/// Whether the work was enough to settle if just these clues can lie.
fn try_set(
    puzzle: &Puzzle,
    set: &[usize],
    limit: Limit,
    settings: &Settings,
    lies: &Mutex<&mut Lies>,
) -> Result<bool, Stop> {
    let group = LiarGroup { quota: Quota::exactly(set.len() as u32), suspects: set.to_vec() };
    let (accused, mut solutions) = (puzzle.clone().with_liar_groups(vec![group]), Vec::new());
    let is_complete = Solver::made_for(Purpose::Trial, &accused, settings)?.collect(&[], 2, limit, &mut solutions);
    let is_settled = solutions.len() == 2 || is_complete == Ok(true);
    if !solutions.is_empty() {
        record(set, solutions, is_settled, &mut lock(lies))?;
    }
    is_complete.map(|_| is_settled)
}

fn record(clues: &[usize], solutions: Vec<Found>, is_complete: bool, lies: &mut Lies) -> Result<(), Stop> {
    if solutions.iter().any(|found| found.liars != clues) {
        return Err(disagreement());
    }
    let verdict = Verdict::of(solutions.len(), is_complete);
    lies.insert(clues.to_vec(), Lie { clues: clues.to_vec(), verdict, solutions });
    Ok(())
}

fn disagreement() -> Stop {
    Stop::fault("the solver and the evaluators disagree on which clues lie")
}

/// The number of ways to choose, or `u64::MAX` if that is very large.
fn binomial(items: usize, chosen: usize) -> u64 {
    let mut steps = 0..chosen.min(items - chosen) as u64;
    steps.try_fold(1u64, |ways, step| Some(ways.checked_mul(items as u64 - step)? / (step + 1))).unwrap_or(u64::MAX)
}

#[cfg(test)]
mod tests {
    use gridproof_compile::rules::Given;
    use gridproof_compile::{Cell, Draft, Layout};

    use super::*;

    /// Small puzzles never spend the budget, so no other test gets this far.
    #[test]
    fn a_compile_for_each_set_finds_what_one_solver_does() {
        let mut draft = Draft::new(Layout::square(4));
        let givens = [(0, 0, 1), (0, 1, 1), (1, 2, 2), (2, 1, 3), (3, 3, 4), (3, 0, 2)];
        draft.rules = givens.map(|(row, col, digit)| Given { cell: Cell::new(row, col), digit }.into()).into();
        let (puzzle, settings) = (Puzzle::new(draft).unwrap(), Settings::default());
        for count in 1..=2 {
            let together = liars(&puzzle, &Suspects { count: Some(count), among: None }, &settings).unwrap().lies;
            let mut apart = Lies::new();
            try_each(&puzzle, (0..givens.len()).combinations(count as usize), 0, &settings, &mut apart).unwrap();
            let outline = |lie: &Lie| (lie.clues.clone(), lie.verdict);
            assert!(!together.is_empty());
            assert_eq!(apart.values().map(outline).collect_vec(), together.iter().map(outline).collect_vec());
        }
    }
}
