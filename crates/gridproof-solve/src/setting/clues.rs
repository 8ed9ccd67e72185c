//! Random clues that are true of a solution, for `set` and `generate` alike.

use std::collections::VecDeque;
use std::ops::Range;

use gridproof_compile::evaluate::{Filled, Truth};
use gridproof_compile::rules::shared::quota::Quota;
use gridproof_compile::rules::{Entry, Shape, Site, validate};
use gridproof_compile::sampler::Sampler;
use gridproof_compile::{Cell, LiarGroup, Puzzle, Rule, Solution};
use gridproof_encode::random::Random;
use itertools::Itertools;

use crate::plan::{PER_GENERATED_CLUE, Purpose};
use crate::{Finding, Limit, Settings, Solver, Stop};

/// How many samples of a rule may fail in a row before it counts as exhausted.
const SAMPLES: usize = 20_000;
/// How many of those may repeat a clue. A whole-grid rule has only one.
const REPEATS: usize = 200;

/// A puzzle that grows.
pub struct Clues<'a> {
    pub puzzle: Puzzle,
    pub random: Random,
    settings: &'a Settings,
    /// Whether new clues keep clear of one another, as a setter would draw them.
    is_tidy: bool,
    /// The rules whose clues are suspects, and how many of those lie.
    suspected: Vec<&'static str>,
    lies: u32,
}

/// What can be added to rule out a rival.
pub struct Supply<'a> {
    /// The kinds of clue, which take turns.
    pub kinds: VecDeque<&'a Entry>,
    /// True givens, for where the kind whose turn it is does not help.
    pub givens: Vec<Rule>,
}

impl<'a> Supply<'a> {
    pub fn of(kinds: &[&'a Entry]) -> Self {
        Self { kinds: kinds.iter().copied().collect(), givens: Vec::new() }
    }
}

impl<'a> Clues<'a> {
    pub fn new(puzzle: Puzzle, seed: u64, settings: &'a Settings) -> Self {
        Self { puzzle, random: Random::new(seed), settings, is_tidy: false, suspected: Vec::new(), lies: 0 }
    }

    pub fn tidy(self) -> Self {
        Self { is_tidy: true, ..self }
    }

    pub fn has(&self, rule: &Rule) -> bool {
        self.puzzle.clues().iter().any(|clue| clue.rule == *rule)
    }

    /// The puzzle with one more clue, which may join an earlier one; `None` if it adds nothing, or a doubt.
    pub fn grown(&self, rule: Rule) -> Option<Puzzle> {
        let puzzle = self.puzzle.clone().with(vec![rule]).ok()?;
        let is_grown = puzzle.skipped() == self.puzzle.skipped() && puzzle.clues() != self.puzzle.clues();
        is_grown.then(|| self.with_suspects(puzzle))
    }

    fn with_suspects(&self, puzzle: Puzzle) -> Puzzle {
        if self.lies == 0 {
            return puzzle;
        }
        let suspects = puzzle.clues().iter().positions(|clue| self.is_suspect(&clue.rule)).collect();
        puzzle.with_liar_groups(vec![LiarGroup { quota: Quota::exactly(self.lies), suspects }])
    }

    fn is_suspect(&self, rule: &Rule) -> bool {
        self.suspected.contains(&rule.name()) && !rule.logic().cells(self.puzzle.board()).is_empty()
    }

    /// Makes suspects of all clues of these kinds that have cells, now and later, and adds so many that are false.
    /// Returns whether it found them.
    pub fn add_liars(&mut self, count: u32, kinds: &[&Entry], solution: &Solution) -> Result<bool, Stop> {
        self.suspected = kinds.iter().map(|entry| entry.name).collect();
        let mut turns: VecDeque<_> = kinds.iter().collect();
        while self.lies < count {
            let Some(entry) = turns.pop_front() else { return Ok(false) };
            self.lies += 1;
            match self.add(entry, Truth::False, solution, None)? {
                true => turns.push_back(entry),
                false => self.lies -= 1,
            }
        }
        Ok(true)
    }

    /// Adds a new clue with this truth in `solution`, which keeps that and rules out `rival`. Returns whether it found
    /// one.
    pub fn add(
        &mut self,
        entry: &Entry,
        truth: Truth,
        solution: &Solution,
        rival: Option<&Solution>,
    ) -> Result<bool, Stop> {
        let board = &self.puzzle.board().clone();
        let mut sampler = Sampler::new(board, self.random.bits());
        let (grid, rival_grid) = (Filled::new(board, solution, &[]), rival.map(|rival| Filled::new(board, rival, &[])));
        let keeps = |puzzle: &Puzzle, solution| puzzle.audit(solution).violations.is_empty();
        let mut repeats = 0;
        for _ in 0..SAMPLES {
            self.settings.interrupt.check()?;
            let Some(rule) = (entry.sample)(&mut sampler) else { continue };
            if self.has(&rule) {
                repeats += 1;
                if repeats == REPEATS {
                    break;
                }
                continue;
            }
            // A clue with a layer of its own would need a solution that has the layer too.
            let is_valid =
                validate(&rule, board).is_ok() && rule.layers(board).iter().all(|layer| board.layers().contains(layer));
            if !is_valid || rule.logic().evaluate(&grid).truth != truth {
                continue;
            }
            let is_idle = rival_grid.as_ref().is_some_and(|rival| rule.logic().evaluate(rival).holds());
            if is_idle || truth != Truth::True && !self.is_suspect(&rule) || !self.has_room_for(&rule) {
                continue;
            }
            // A clue can change what others say, as a dot does under "all dots are given".
            let Some(puzzle) = self.grown(rule) else { continue };
            if keeps(&puzzle, solution) && !rival.is_some_and(|rival| keeps(&puzzle, rival)) {
                self.puzzle = puzzle;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Looks for another solution. Where that is hard to tell, a further clue is quicker than the answer.
    pub fn rival(&mut self, solution: &Solution) -> Result<Finding, Stop> {
        let mut solver = Solver::made_for(Purpose::Trial, &self.puzzle, self.settings)?;
        solver.shuffle(self.random.bits());
        solver.find_other(&[], &[solution], PER_GENERATED_CLUE)
    }

    /// Adds clues until the solution is the only one, or nothing in the supply helps.
    pub fn add_until_unique(&mut self, supply: &mut Supply<'_>, solution: &Solution) -> Result<(), Stop> {
        let mut undecided = 0;
        while !supply.kinds.is_empty() || !supply.givens.is_empty() {
            let rival = match self.rival(solution)? {
                Finding::Solution(found) => Some(found.solution),
                Finding::Undecided => None,
                Finding::Refuted => break,
            };
            // Each undecided search has cost the whole limit, so ever more clues go in before the next.
            undecided += usize::from(rival.is_none());
            for _ in 0..if rival.is_none() { undecided } else { 1 } {
                if !self.add_next(supply, solution, rival.as_ref())? && supply.kinds.is_empty() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Adds a clue of the kind whose turn it is, or else a given. Returns whether it found one.
    pub fn add_next(
        &mut self,
        supply: &mut Supply<'_>,
        solution: &Solution,
        rival: Option<&Solution>,
    ) -> Result<bool, Stop> {
        let entry = supply.kinds.pop_front();
        if entry.map(|entry| self.add(entry, Truth::True, solution, rival)).transpose()? == Some(true) {
            supply.kinds.extend(entry);
            return Ok(true);
        }
        let helps = |puzzle: &Puzzle| rival.is_none_or(|rival| !puzzle.audit(rival).violations.is_empty());
        let rival_grid = rival.map(|rival| Filled::new(self.puzzle.board(), rival, &[]));
        let differs = |given: &&Rule| rival_grid.as_ref().is_none_or(|rival| !given.logic().evaluate(rival).holds());
        let givens = supply.givens.iter().filter(differs).filter(|given| !self.has(given));
        let Some(puzzle) = givens.filter_map(|given| self.grown(given.clone())).find(helps) else { return Ok(false) };
        self.puzzle = puzzle;
        // A kind that could not tell this rival from the solution may tell the next.
        supply.kinds.extend(entry.filter(|_| rival.is_some()));
        Ok(true)
    }

    /// Takes away each of the clues at these positions that is spare. Whenever it stops, the solution is the only one.
    pub fn thin(&mut self, added: Range<usize>, solution: &Solution) -> Result<(), Stop> {
        for position in added.rev() {
            let rest = self.puzzle.keeping(|clue| clue != position);
            let rival =
                || Solver::made_for(Purpose::Trial, &rest, self.settings)?.find_other(&[], &[solution], Limit::NONE);
            if rest.audit(solution).violations.is_empty() && rival()? == Finding::Refuted {
                self.puzzle = rest;
            }
        }
        Ok(())
    }

    /// Whether the clue looks well made, and neither overlaps nor crosses one of its own shape, if that is asked.
    pub fn has_room_for(&self, rule: &Rule) -> bool {
        if !self.is_tidy {
            return true;
        }
        let (board, shape) = (self.puzzle.board(), rule.logic().form().place.shape);
        let cells = rule.logic().cells(board);
        let is_too_small = matches!(shape, Shape::Cage | Shape::Line) && cells.len() < 2;
        let is_misshapen = shape == Shape::Edge && cells.len() != 2 || shape == Shape::Line && cross(&cells, &cells);
        let others = self.puzzle.clues().iter().map(|clue| clue.rule.logic());
        let mut others = others.filter(|other| other.form().place.shape == shape && other.site() != Site::Nowhere);
        let is_clear = others.all(|other| {
            let theirs = other.cells(board);
            let shared = cells.iter().filter(|cell| theirs.contains(cell)).count();
            match shape {
                Shape::Outside | Shape::OutsideDiagonal => other.site() != rule.logic().site(),
                Shape::Edge | Shape::Corner | Shape::Diagonal => shared < cells.len(),
                Shape::Line => shared == 0 && !cross(&cells, &theirs),
                _ => shared == 0,
            }
        });
        is_clear && !is_too_small && !is_misshapen && rule.logic().doubts(board).is_empty()
    }
}

/// Whether a diagonal step of one line crosses one of the other.
fn cross(a: &[Cell], b: &[Cell]) -> bool {
    let is_diagonal = |step: &&[Cell]| step[0].touches(step[1]) && !step[0].is_adjacent(step[1]);
    let mut steps = a.windows(2).filter(is_diagonal).cartesian_product(b.windows(2).filter(is_diagonal));
    steps.any(|(ours, theirs)| ours.iter().cartesian_product(theirs).all(|(one, other)| one.is_adjacent(*other)))
}
