//! The numbers of open clues: read off the solution, or made false for a liar.

use gridproof_compile::evaluate::{Filled, Truth};
use gridproof_compile::rules::shared::quota::Quota;
use gridproof_compile::rules::{REGISTRY, validate};
use gridproof_compile::{AreaKind, LiarGroup, Puzzle, Rule, Solution};
use gridproof_encode::random::Random;
use itertools::Itertools;

use crate::plan::{PER_GENERATED_CLUE, Purpose};
use crate::{Finding, Settings, Solver, Stop};

/// How many random numberings of a clue with several numbers are tried.
const GUESSES: usize = 50_000;
/// How many random choices of the liars are tried against groups that overlap.
const PLANTINGS: usize = 2_000;
/// A lie is one of so many false numbers that are nearest to the truth.
const NEAREST: usize = 8;

pub struct Numbers {
    draft: Puzzle,
    open: Vec<usize>,
    /// The draft, with only the part of each open clue that holds whatever its number.
    pub relaxed: Puzzle,
}

/// Whether a clue has numbers that can be left open, or room for one, as a cage without a total has.
pub fn has_numbers(puzzle: &Puzzle, clue: usize) -> bool {
    let (rule, board) = (&puzzle.clues()[clue].rule, puzzle.board());
    let is_guessed = || {
        let blank = Solution::new(board, (0..board.areas_of(AreaKind::Slot).count()).collect(), |_| 0);
        rule.logic().guess(&Filled::new(board, &blank, &[]), &mut Random::new(0)).is_some()
    };
    !rule.numbers().is_empty() || with_a_number(rule).is_some() || is_guessed()
}

/// A clue that was written without its number, with any in its place.
fn with_a_number(rule: &Rule) -> Option<Rule> {
    let entry = REGISTRY.iter().find(|entry| entry.name == rule.name())?;
    let at = |number| (entry.at)(rule.logic().site(), number);
    at(Some(1)).filter(|_| at(None).as_ref() == Some(rule))
}

impl Numbers {
    pub fn new(draft: &Puzzle, open: &[usize]) -> Self {
        let open = open.iter().copied().filter(|&clue| has_numbers(draft, clue)).sorted().dedup().collect_vec();
        let blanks = open.iter().filter_map(|&clue| Some((clue, with_a_number(&draft.clues()[clue].rule)?)));
        let draft = blanks.fold(draft.clone(), |draft, (clue, rule)| draft.restated(clue, rule));
        let is_closed = |group: &&LiarGroup| group.suspects.iter().all(|clue| open.binary_search(clue).is_err());
        let free = LiarGroup { quota: Quota::Between(0, u32::MAX), suspects: open.clone() };
        let groups = draft.liar_groups().iter().filter(is_closed).cloned().chain([free]).collect();
        Self { relaxed: draft.clone().with_liar_groups(groups), draft, open }
    }

    /// The draft with numbers that suit the solution, or else the position of a clue that has none.
    pub fn fill(
        &mut self,
        solution: &Solution,
        random: &mut Random,
        settings: &Settings,
    ) -> Result<Result<Puzzle, usize>, Stop> {
        let mut puzzle = self.draft.clone();
        let Some(&first) = self.open.first() else { return Ok(Ok(puzzle)) };
        let draft = self.draft.clone();
        let grid = Filled::new(draft.board(), solution, draft.clues());
        let Some(liars) = self.plant(&grid, random) else { return Ok(Err(first)) };
        for position in self.open.clone() {
            settings.interrupt.check()?;
            let Some(truth) = true_version(&draft.clues()[position].rule, &grid, random) else {
                self.require_some_number(position);
                return Ok(Err(position));
            };
            let printed = if liars.contains(&position) {
                self.lie(position, &truth, &grid, random, settings)?
            } else {
                Some(truth)
            };
            let Some(printed) = printed else { return Ok(Err(position)) };
            puzzle = puzzle.restated(position, printed);
        }
        // A clue that reads others, as "all dots are given" does, may object to their new numbers.
        Ok(if puzzle.audit(solution).violations.is_empty() { Ok(puzzle) } else { Err(first) })
    }

    /// Open clues to be false, so that each group has its number of liars, and one at least where it may.
    fn plant(&self, grid: &Filled<'_>, random: &mut Random) -> Option<Vec<usize>> {
        let is_open = |clue: &usize| self.open.binary_search(clue).is_ok();
        let groups = self.draft.liar_groups().iter().filter(|group| group.suspects.iter().any(is_open)).collect_vec();
        let count =
            |group: &LiarGroup, liars: &[usize]| liars.iter().filter(|clue| group.suspects.contains(clue)).count();
        let allows = |group: &LiarGroup, lies: usize| group.quota.objection(lies, grid).is_none();
        let wanted = |group: &&LiarGroup| (1..=group.suspects.len()).find(|&lies| allows(group, lies)).unwrap_or(0);
        let wanted = groups.iter().map(wanted).collect_vec();
        let mut suspects =
            groups.iter().flat_map(|group| &group.suspects).copied().filter(is_open).unique().collect_vec();
        (0..PLANTINGS).find_map(|_| {
            random.shuffle(&mut suspects);
            let mut liars = Vec::new();
            for &suspect in &suspects {
                let mut own = groups.iter().zip(&wanted).filter(|(group, _)| group.suspects.contains(&suspect));
                liars.extend(own.all(|(group, &wanted)| count(group, &liars) < wanted).then_some(suspect));
            }
            groups.iter().all(|group| allows(group, count(group, &liars))).then_some(liars)
        })
    }

    /// A false version, near the true one, that could hold in another grid.
    fn lie(
        &self,
        position: usize,
        truth: &Rule,
        grid: &Filled<'_>,
        random: &mut Random,
        settings: &Settings,
    ) -> Result<Option<Rule>, Stop> {
        let (numbers, choices) = (truth.numbers(), truth.logic().number_choices(grid.board));
        let changes = (0..numbers.len())
            .cartesian_product(choices)
            .sorted_by_key(|&(place, number)| number.abs_diff(numbers[place]));
        let changed = changes
            .map(|(place, number)| truth.with_numbers(&[&numbers[..place], &[number], &numbers[place + 1..]].concat()));
        let guesses = std::iter::from_fn(|| truth.logic().guess(grid, random)).take(GUESSES);
        let mut lies =
            changed.chain(guesses).filter(|rule| judged(rule, grid) == Some(Truth::False)).take(NEAREST).collect_vec();
        random.shuffle(&mut lies);
        let alone = self.draft.keeping(|clue| clue == position).with_liar_groups(Vec::new());
        for lie in lies {
            let puzzle = alone.clone().restated(0, lie.clone());
            let finding =
                Solver::made_for(Purpose::Trial, &puzzle, settings)?.find_other(&[], &[], PER_GENERATED_CLUE)?;
            if finding != Finding::Refuted {
                return Ok(Some(lie));
            }
        }
        Ok(None)
    }

    /// Has later solutions suit the clue with some number, which for most rules goes without saying.
    fn require_some_number(&mut self, position: usize) {
        let (rule, board) = (&self.draft.clues()[position].rule, self.draft.board());
        if rule.numbers().len() != 1 {
            return;
        }
        let versions = rule.logic().number_choices(board).into_iter().map(|number| rule.with_numbers(&[number]));
        let any = Rule::any(versions.filter(|version| validate(version, board).is_ok()));
        let mut groups = self.relaxed.liar_groups().to_vec();
        groups.iter_mut().for_each(|group| group.suspects.retain(|&clue| clue != position));
        self.relaxed = self.relaxed.clone().restated(position, any).with_liar_groups(groups);
    }
}

/// `None` if the numbers make no clue.
fn judged(rule: &Rule, grid: &Filled<'_>) -> Option<Truth> {
    validate(rule, grid.board).ok().map(|()| rule.logic().evaluate(grid).truth)
}

/// The clue with numbers that are true of the grid, at random if several are.
fn true_version(rule: &Rule, grid: &Filled<'_>, random: &mut Random) -> Option<Rule> {
    let is_true = |version: &Rule| judged(version, grid) == Some(Truth::True);
    let mut choices = rule.logic().number_choices(grid.board);
    random.shuffle(&mut choices);
    match rule.numbers().len() {
        0 => std::iter::from_fn(|| rule.logic().guess(grid, random)).take(GUESSES).find(is_true),
        1 => choices.iter().map(|&number| rule.with_numbers(&[number])).find(is_true),
        several => {
            let guess = |_| {
                rule.logic().guess(grid, random).or_else(|| {
                    let numbers: Option<Vec<_>> = (0..several).map(|_| random.pick(&choices)).collect();
                    Some(rule.with_numbers(&numbers?))
                })
            };
            let found = (0..GUESSES).filter_map(guess).find(is_true)?;
            let ascending = found.with_numbers(&found.numbers().iter().copied().sorted().collect_vec());
            Some(if is_true(&ascending) { ascending } else { found })
        }
    }
}
