//! Which digits occur in some solution, cell by cell?

use std::sync::Arc;

use gridproof_compile::compile::{Goal, Request};
use gridproof_compile::{AreaKind, Board, Cell, Puzzle, Solution};
use gridproof_encode::random::Random;
use gridproof_encode::{Lit, ValueSet};

use crate::cdcl::Steerable;
use crate::session::Session;
use crate::{Found, Settings, SolveError, Stop, Verdict};

/// How many scarce candidates the solver is asked to try first.
const PREFERRED: usize = 1000;

/// What is known of the values of one cell or slot.
#[derive(Clone, Copy, Debug, Default)]
struct Known {
    proved: ValueSet,
    undecided: ValueSet,
}

/// The answer of [`candidates`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Candidates {
    /// How many solutions the puzzle has.
    pub verdict: Verdict,
    /// False after an interrupt: some digits are undecided.
    pub exact: bool,
    /// The board's cells by index, then its slots.
    known: Vec<Known>,
}

impl Candidates {
    /// The digits that a cell has in some solution, ascending. Empty for a black cell, a cell of a slot, and under
    /// [`Settings::grid_only`] an extra cell.
    pub fn digits(&self, board: &Board, cell: Cell) -> Vec<i32> {
        self.of(board.index(cell)).proved.iter().collect()
    }

    /// The digits of a cell that an interrupt left neither proved nor refuted, ascending.
    pub fn undecided(&self, board: &Board, cell: Cell) -> Vec<i32> {
        self.of(board.index(cell)).undecided.iter().collect()
    }

    /// The grids that are in a slot in some solution, and those that are undecided. Both count from 0.
    pub fn occupants(&self, board: &Board, slot: usize) -> [Vec<i32>; 2] {
        let known = self.of(Some(board.cell_count() + slot));
        [known.proved, known.undecided].map(|grids| grids.iter().collect())
    }

    fn of(&self, place: Option<usize>) -> Known {
        place.and_then(|place| self.known.get(place)).copied().unwrap_or_default()
    }

    /// Everything is undecided.
    pub(super) fn unknown(board: &Board, settings: &Settings) -> Self {
        let mut known = vec![Known::default(); board.cell_count()];
        for area in board.areas() {
            if area.kind == AreaKind::Grid || area.kind == AreaKind::Extra && !settings.grid_only {
                let cells = (area.start..area.start + area.count).filter(|&cell| !board.is_black(cell));
                cells.for_each(|cell| known[cell].undecided = area.digits);
            }
        }
        let slots = board.areas_of(AreaKind::Slot).count();
        let any_grid = Known { proved: ValueSet::EMPTY, undecided: ValueSet::range(0, slots as i32 - 1) };
        known.extend(std::iter::repeat_n(any_grid, slots));
        Self { verdict: Verdict::Unknown, exact: false, known }
    }
}

/// Finds the digits that each cell has in some solution.
pub fn candidates(puzzle: &Puzzle, settings: &Settings) -> Result<Candidates, SolveError> {
    let mut candidates = Candidates::unknown(puzzle.board(), settings);
    Stop::finished(
        Survey::open(puzzle, settings, Goal::Examples).and_then(|mut survey| survey.find_candidates(&mut candidates)),
    )?;
    Ok(candidates)
}

/// A value that a cell or slot may have.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    /// The index of a cell; for a slot, its number after the last cell.
    pub place: usize,
    pub value: i32,
    pub lit: Lit,
    /// How many of the solutions found have it.
    pub seen: usize,
    /// No other solution has it.
    pub exhausted: bool,
}

impl Candidate {
    pub fn is_in(&self, board: &Board, solution: &Solution) -> bool {
        match self.place.checked_sub(board.cell_count()) {
            None => solution.digit_at(self.place) == Some(self.value),
            Some(slot) => solution.placement()[slot] == self.value as usize,
        }
    }
}

/// Collects solutions, each different from the others, until every candidate has been seen often enough.
pub(super) struct Survey<'a> {
    session: Session<'a>,
    pub candidates: Vec<Candidate>,
    /// The solver finds none of these again.
    pub solutions: Vec<Solution>,
    random: Random,
}

impl<'a> Survey<'a> {
    /// Under [`Goal::Examples`] it is good only for [`Self::find_candidates`].
    pub fn open(puzzle: &'a Puzzle, settings: &Settings, goal: Goal) -> Result<Self, Stop> {
        let request = Request { goal, ..settings.light().request() };
        let mut settings = settings.clone();
        settings.backend.get_or_insert_with(|| Arc::new(Steerable));
        let session = Session::open(puzzle, &request, &settings)?;
        let (board, answers) = (puzzle.board(), &session.compiled.answers);
        let slots = board.areas_of(AreaKind::Slot).count();
        let places = answers[..answers.len() - slots].iter().map(|var| var.index()).chain(board.cell_count()..);
        let candidates = answers.iter().zip(places).flat_map(|(&var, place)| {
            let unseen = move |(value, lit)| Candidate { place, value, lit, seen: 0, exhausted: false };
            session.compiled.values_of(var).map(unseen)
        });
        let (candidates, examples) = (candidates.collect(), session.compiled.examples(board));
        let mut survey = Self { candidates, session, solutions: Vec::new(), random: Random::new(0) };
        for example in examples {
            survey.record(Found::audited(puzzle, example)?);
        }
        Ok(survey)
    }

    /// Fills in what it proves, even if it is interrupted.
    pub fn find_candidates(&mut self, answer: &mut Candidates) -> Result<(), Stop> {
        let solvable = if self.solutions.is_empty() { self.find(&[], 1) } else { Ok(true) };
        let result = solvable.and_then(|solvable| {
            self.candidates.iter_mut().for_each(|candidate| candidate.exhausted = !solvable);
            self.see_each(1)
        });
        answer.known.fill(Known::default());
        for candidate in &self.candidates {
            let known = &mut answer.known[candidate.place];
            if candidate.seen > 0 {
                known.proved |= ValueSet::single(candidate.value);
            } else if !candidate.exhausted {
                known.undecided |= ValueSet::single(candidate.value);
            }
        }
        answer.exact = result.is_ok();
        answer.verdict = Verdict::of(self.solutions.len(), answer.exact);
        result
    }

    /// Goes on until each candidate has been seen so many times, or in all the solutions that have it.
    pub fn see_each(&mut self, times: usize) -> Result<(), Stop> {
        for index in 0..self.candidates.len() {
            while self.candidates[index].seen < times && !self.candidates[index].exhausted {
                let lit = self.candidates[index].lit;
                if !self.find(&[lit], times)? {
                    self.candidates[index].exhausted = true;
                    self.session.backend.add_clause(&[!lit]);
                }
            }
        }
        Ok(())
    }

    /// Looks for a new solution under the assumptions, best one with many candidates seen less than `times`.
    pub fn find(&mut self, assumptions: &[Lit], times: usize) -> Result<bool, Stop> {
        let scarce = self.candidates.iter().filter(|candidate| candidate.seen < times && !candidate.exhausted);
        let mut preferences: Vec<_> = scarce.map(|candidate| candidate.lit).collect();
        self.random.shuffle(&mut preferences);
        preferences.truncate(PREFERRED);
        self.session.backend.prefer(&preferences);
        Ok(self.session.find(assumptions)?.map(|found| self.record(found)).is_some())
    }

    fn record(&mut self, found: Found) {
        let board = self.session.puzzle.board();
        for candidate in &mut self.candidates {
            candidate.seen += usize::from(candidate.is_in(board, &found.solution));
        }
        self.session.block(&found.solution);
        self.solutions.push(found.solution);
    }
}
