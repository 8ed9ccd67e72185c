//! Finishing a draft: a solution for it, numbers for its open clues, and just enough further clues and givens.

pub(crate) mod clues;
mod givens;
mod numbers;

use gridproof_compile::rules::Entry;
use gridproof_compile::{AreaKind, Cell, Key, Puzzle, Solution};
use gridproof_encode::random::Random;
use itertools::Itertools;

use self::clues::{Clues, Supply};
use self::givens::Givens;
use self::numbers::Numbers;
pub use self::numbers::has_numbers;
use crate::plan::{PER_GENERATED_CLUE, Purpose};
use crate::{Finding, Found, Limit, Settings, Solver, Stop};

/// So many solutions of an attempt that failed are counted, to tell which of two came closer.
const COUNTED: usize = 300;
/// How many of a near miss's givens the next attempt changes.
const CHANGED: usize = 3;

/// What a [`Setter`] may do to a draft.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Brief {
    /// The cells that may be given, in sets that are given together, as under a symmetry.
    pub orbits: Vec<Vec<Cell>>,
    /// The positions of the clues whose numbers are taken from the solution. One that has none stays as it is.
    pub open: Vec<usize>,
    /// Kinds of clue to add before any givens.
    pub kinds: Vec<&'static Entry>,
    /// Whether the solution must agree with the digits and placement of the draft's key.
    pub from_key: bool,
    /// Equal seeds give equal puzzles.
    pub seed: u64,
}

/// What came of one solution of the draft.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "there is one at a time")]
pub enum Attempt {
    /// A puzzle with one solution, which is its key. Unless `is_minimal`, an interrupt has left something spare.
    Unique {
        /// The puzzle.
        puzzle: Puzzle,
        /// Whether no added given or clue can go.
        is_minimal: bool,
    },
    /// Even with all that may be added, there is another solution.
    Ambiguous {
        /// Whether its digits are the same, so that only a layer, extra cells or the placement differ.
        has_same_digits: bool,
    },
    /// No number suits the open clue at this position, or no lie does.
    NoNumber(usize),
    /// The draft has no solution, so no attempt will do better.
    Impossible,
}

/// Makes puzzles from one draft, each attempt from a solution of its own.
///
/// ```
/// use gridproof_compile::{Cell, Draft, Layout, Puzzle};
/// use gridproof_solve::setting::{Attempt, Brief, Setter};
/// use gridproof_solve::{Settings, Verdict, check};
///
/// let (draft, settings) = (Puzzle::new(Draft::new(Layout::square(6)))?, Settings::default());
/// let mut brief = Brief::default();
/// brief.orbits = (0..36).map(|index| Cell::new(index / 6, index % 6)).map(|cell| vec![cell]).collect();
/// let Attempt::Unique { puzzle, .. } = Setter::new(&draft, brief, &settings).attempt()? else { panic!() };
/// assert_eq!(check(&puzzle, &settings)?.verdict, Verdict::Unique);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Setter<'a> {
    numbers: Numbers,
    brief: Brief,
    settings: &'a Settings,
    random: Random,
    /// The digits of the orbits in the ambiguous attempt with the fewest solutions, and their number.
    near_miss: Option<(Vec<(Cell, i32)>, usize)>,
}

impl<'a> Setter<'a> {
    /// Does no solving yet.
    pub fn new(draft: &Puzzle, brief: Brief, settings: &'a Settings) -> Self {
        let (numbers, random) = (Numbers::new(draft, &brief.open), Random::new(brief.seed));
        Self { numbers, brief, settings, random, near_miss: None }
    }

    /// What solutions are drawn from: the draft, with its open clues free to be false. The clues keep their positions.
    pub fn open_draft(&self) -> &Puzzle {
        &self.numbers.relaxed
    }

    /// Draws a solution, and tries to make it the only one.
    pub fn attempt(&mut self) -> Result<Attempt, Stop> {
        let Some(solution) = self.draw()? else { return Ok(Attempt::Impossible) };
        let numbered = match self.numbers.fill(&solution, &mut self.random, self.settings)? {
            Ok(numbered) => numbered,
            Err(clue) => return Ok(Attempt::NoNumber(clue)),
        };
        let own = numbered.clues().len();
        let mut clues = Clues::new(numbered, self.random.bits(), self.settings).tidy();
        clues.add_until_unique(&mut Supply::of(&self.brief.kinds), &solution)?;
        let base = clues.puzzle;
        let mut givens = Givens::new(&base, &self.brief.orbits, &solution, self.settings)?;
        if let Some(rival) = givens.rival()? {
            let board = base.board();
            let has_same_digits =
                board.grid_cells().into_iter().all(|cell| solution.digit(board, cell) == rival.digit(board, cell));
            if !has_same_digits {
                self.remember(&givens.puzzle()?, &solution)?;
            }
            return Ok(Attempt::Ambiguous { has_same_digits });
        }
        self.near_miss = None;
        let is_thinned = Stop::finished(givens.thin(&mut self.random))?;
        let mut clues = Clues::new(givens.puzzle()?, self.random.bits(), self.settings);
        let is_minimal = is_thinned && Stop::finished(clues.thin(own..base.clues().len(), &solution))?;
        Ok(Attempt::Unique { puzzle: keyed(clues.puzzle, solution)?, is_minimal })
    }

    /// A random solution of the draft; after a near miss, one that keeps most of its givens.
    fn draw(&mut self) -> Result<Option<Solution>, Stop> {
        let board = self.numbers.relaxed.board();
        let (mut cells, mut digits) = (board.grid_cells(), board.digits().iter().collect_vec());
        let mut kept = self.near_miss.as_ref().map_or_else(Vec::new, |(digits, _)| digits.clone());
        self.random.shuffle(&mut kept);
        // A SAT solver takes no notice of a shuffle, so it is pushed by random digits: fewer if those are too many.
        if kept.len() <= CHANGED {
            self.random.shuffle(&mut cells);
            self.random.shuffle(&mut digits);
            kept = cells.into_iter().zip(digits).collect();
        } else {
            kept.truncate(kept.len() - CHANGED);
        }
        loop {
            let limit = if kept.is_empty() { Limit::NONE } else { PER_GENERATED_CLUE };
            match self.solution_with(&kept, limit)? {
                Finding::Solution(found) => return Ok(Some(found.solution)),
                _ if !kept.is_empty() => kept.truncate(kept.len() / 2),
                Finding::Refuted => return Ok(None),
                Finding::Undecided => return Err(Stop::Interrupted),
            }
        }
    }

    fn solution_with(&mut self, digits: &[(Cell, i32)], limit: Limit) -> Result<Finding, Stop> {
        let draft = &self.numbers.relaxed;
        let mut solver = Solver::made_for(Purpose::Trial, draft, self.settings)?;
        solver.shuffle(self.random.bits());
        let key = draft.about().key.as_ref().filter(|_| self.brief.from_key).cloned().unwrap_or_default();
        let slots = key.placement.iter().flatten().enumerate();
        let placed = slots
            .filter_map(|(slot, label)| solver.placed(slot, draft.board().grids().position(|grid| grid == *label)?));
        let digits = key.digits.iter().chain(digits).filter_map(|&(cell, digit)| solver.digit(cell, digit));
        solver.find_other(&digits.chain(placed).collect_vec(), &[], limit)
    }

    /// Few solutions suit a sparse pattern of givens, so the attempts climb towards one.
    fn remember(&mut self, full: &Puzzle, solution: &Solution) -> Result<(), Stop> {
        let count = Solver::made_for(Purpose::Trial, full, self.settings)?.solutions(&[], COUNTED)?.len();
        if self.near_miss.as_ref().is_none_or(|&(_, fewest)| count <= fewest + self.random.below(2) * fewest / 2) {
            let cells = self.brief.orbits.iter().flatten();
            let digits = cells.filter_map(|&cell| Some((cell, solution.digit(full.board(), cell)?)));
            self.near_miss = Some((digits.collect(), count));
        }
        Ok(())
    }
}

/// The puzzle with the whole solution as its key, once the evaluators have passed it.
pub(crate) fn keyed(puzzle: Puzzle, solution: Solution) -> Result<Puzzle, Stop> {
    let Found { solution, liars, .. } = Found::audited(&puzzle, solution)?;
    let board = puzzle.board();
    let cells = board.areas().iter().filter(|area| area.kind != AreaKind::Slot).flat_map(|area| area.places());
    let (grids, placement) = (board.grids().collect_vec(), solution.placement());
    let key = Key {
        digits: cells.filter_map(|cell| Some((cell, solution.digit(board, cell)?))).collect(),
        placement: (!placement.is_empty()).then(|| placement.iter().map(|&grid| grids[grid]).collect()),
        liars: (!liars.is_empty()).then(|| liars.iter().map(|&clue| puzzle.clues()[clue].id.clone()).collect()),
    };
    puzzle.with_key(Some(key)).map_err(|error| Stop::fault(error.to_string()))
}
