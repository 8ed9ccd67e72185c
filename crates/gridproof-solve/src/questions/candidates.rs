//! Which digits occur in some solution, cell by cell?

use gridproof_compile::{AreaKind, Board, Cell, Puzzle};
use gridproof_encode::ValueSet;

use super::survey::{Survey, UNSEEN};
use crate::{Settings, SolveError, Stop, Verdict};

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

    /// Fills in what the survey proves, even if it is interrupted.
    pub(super) fn find(&mut self, survey: &mut Survey<'_>, board: &Board) -> Result<(), Stop> {
        let result = survey.begin().and_then(|()| survey.exhaust(UNSEEN));
        let (notes, slots) = (&survey.notes, board.areas_of(AreaKind::Slot).count());
        let places = notes.vars[..notes.vars.len() - slots].iter().map(|var| var.index()).chain(board.cell_count()..);
        for (place, known) in places.zip(&notes.known) {
            self.known[place] = Known { proved: known.once, undecided: UNSEEN(known) };
        }
        (self.exact, self.verdict) = (result.is_ok(), Verdict::of(notes.solutions.len(), result.is_ok()));
        result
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
    Stop::finished(Survey::new(puzzle, settings).and_then(|mut survey| candidates.find(&mut survey, puzzle.board())))?;
    Ok(candidates)
}
