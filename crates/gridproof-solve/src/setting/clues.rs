//! Random clues that are true of a solution, for `set` and `generate` alike.

use std::collections::VecDeque;
use std::ops::Range;

use gridproof_compile::evaluate::Filled;
use gridproof_compile::rules::{Entry, Shape, Site, validate};
use gridproof_compile::sampler::Sampler;
use gridproof_compile::{Cell, Puzzle, Rule, Solution};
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
}

impl<'a> Clues<'a> {
    pub fn new(puzzle: Puzzle, seed: u64, settings: &'a Settings) -> Self {
        Self { puzzle, random: Random::new(seed), settings, is_tidy: false }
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
        (puzzle.skipped() == self.puzzle.skipped() && puzzle.clues() != self.puzzle.clues()).then_some(puzzle)
    }

    /// Adds a new clue that keeps `solution` and rules out `rival`. Returns whether it found one.
    pub fn add_true(&mut self, entry: &Entry, solution: &Solution, rival: Option<&Solution>) -> Result<bool, Stop> {
        let board = &self.puzzle.board().clone();
        let mut sampler = Sampler::new(board, self.random.bits());
        let holds = |rule: &Rule, solution| rule.logic().evaluate(&Filled::new(board, solution, &[])).holds();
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
            if !is_valid || !holds(&rule, solution) || rival.is_some_and(|rival| holds(&rule, rival)) {
                continue;
            }
            if self.is_tidy && !self.has_room_for(&rule) {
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

    /// Adds clues of these kinds in turn, until the solution is the only one or none of them helps.
    pub fn add_until_unique(&mut self, kinds: &[&Entry], solution: &Solution) -> Result<(), Stop> {
        let mut turns: VecDeque<_> = kinds.iter().collect();
        while let Some(entry) = turns.pop_front() {
            let rival = match self.rival(solution)? {
                Finding::Solution(found) => Some(found.solution),
                Finding::Undecided => None,
                Finding::Refuted => break,
            };
            turns.extend(self.add_true(entry, solution, rival.as_ref())?.then_some(entry));
        }
        Ok(())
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

    /// Whether the clue looks well made, and neither overlaps nor crosses one of its own shape.
    fn has_room_for(&self, rule: &Rule) -> bool {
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
