//! Which clues, made false, leave a consistent puzzle?

use std::collections::BTreeMap;

use gridproof_compile::rules::shared::quota::Quota;
use gridproof_compile::{AreaKind, LiarGroup, Puzzle};
use gridproof_encode::Lit;
use itertools::Itertools;

use super::removal::members;
use crate::budget::{Budget, ROUNDS, cost_of_compiling};
use crate::session::Session;
use crate::{Found, Settings, SolveError, Stop, Verdict};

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
/// compile for each possible lie would, those are made instead.
fn find_lies(puzzle: &Puzzle, settings: &Settings, lies: &mut Lies) -> Result<(), Stop> {
    let budget = Budget::new(settings);
    let mut session = Session::open(puzzle, &budget.settings.light().request(), settings)?;
    let [LiarGroup { quota: Quota::Between(fewest, most), suspects }] = puzzle.liar_groups() else {
        return search(&mut session, lies);
    };
    let sizes = *fewest as usize..=suspects.len().min(*most as usize);
    let sets = sizes.clone().map(|size| binomial(suspects.len(), size)).fold(0, u64::saturating_add);
    budget.set(sets.saturating_mul(cost_of_compiling(session.stats.clauses)) / 2);
    if budget.unless_spent(search(&mut session, lies))?.is_some() {
        return Ok(());
    }
    drop(session);
    try_each(puzzle, sizes.flat_map(|size| suspects.iter().copied().combinations(size)), settings, lies)
}

/// Compiles for each set of clues that is not settled yet, leaving the hard ones for last.
fn try_each(
    puzzle: &Puzzle,
    sets: impl Iterator<Item = Vec<usize>>,
    settings: &Settings,
    lies: &mut Lies,
) -> Result<(), Stop> {
    let mut pending: Box<dyn Iterator<Item = Vec<usize>> + '_> = Box::new(sets);
    for effort in ROUNDS {
        let mut hard = Vec::new();
        for set in pending {
            let settled = lies.get(&set).is_some_and(|lie| lie.verdict != Verdict::Unknown);
            if !settled && !try_set(puzzle, &set, effort, settings, lies)? {
                hard.push(set);
            }
        }
        pending = Box::new(hard.into_iter());
    }
    Ok(())
}

/// Whether the effort was enough to settle if just these clues can lie.
fn try_set(puzzle: &Puzzle, set: &[usize], effort: u64, settings: &Settings, lies: &mut Lies) -> Result<bool, Stop> {
    let group = LiarGroup { quota: Quota::exactly(set.len() as u32), suspects: set.to_vec() };
    let (accused, budget) = (puzzle.clone().with_liar_groups(vec![group]), Budget::new(settings));
    let mut session = Session::open(&accused, &budget.settings.light().request(), settings)?;
    budget.set(effort);
    Ok(budget.unless_spent(search(&mut session, lies))?.is_some())
}

/// Finds a solution, looks for a second with the same liars, bans that set of liars, and starts again.
fn search(session: &mut Session<'_>, lies: &mut Lies) -> Result<(), Stop> {
    let suspects = members(&session.puzzle.suspects());
    while let Some(first) = session.find(&[])? {
        let clues = first.liars.clone();
        let lying = |&clue: &usize| session.compiled.lying(clue).is(clues.binary_search(&clue).is_ok());
        let same_liars: Vec<_> = suspects.iter().map(lying).collect();
        let other_liars: Vec<Lit> = same_liars.iter().map(|&lit| !lit).collect();
        // With extra cells left out of the answer, the same grid may come again with other liars.
        session.backend.add_clause(&[session.compiled.blocking_clause(&first.solution), other_liars.clone()].concat());
        let lie = Lie { clues: clues.clone(), verdict: Verdict::Unknown, solutions: vec![first] };
        lies.remove(&clues);
        let lie = lies.entry(clues).or_insert(lie);
        lie.solutions.extend(session.find(&same_liars)?);
        if lie.solutions.iter().any(|found| found.liars != lie.clues) {
            return Err(Stop::fault("the solver and the evaluators disagree on which clues lie"));
        }
        lie.verdict = Verdict::of(lie.solutions.len(), true);
        session.backend.add_clause(&other_liars);
    }
    Ok(())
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
            try_each(&puzzle, (0..givens.len()).combinations(count as usize), &settings, &mut apart).unwrap();
            let outline = |lie: &Lie| (lie.clues.clone(), lie.verdict);
            assert!(!together.is_empty());
            assert_eq!(apart.values().map(outline).collect_vec(), together.iter().map(outline).collect_vec());
        }
    }
}
