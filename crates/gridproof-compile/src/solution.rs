//! A filled board.

use crate::{AreaKind, Board, Cell, Name};

/// A digit for every cell, and for linked grids their placement.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Solution {
    digits: Vec<Option<u8>>,
    placement: Vec<usize>,
}

impl Solution {
    /// A board filled by hand, for [`Puzzle::audit`](crate::Puzzle::audit). `placement` has the label in each slot, in
    /// reading order. `None` unless every cell gets a digit that it can hold, and every grid one slot.
    pub fn filled(board: &Board, placement: &[Name], digit: impl Fn(Cell) -> Option<i32>) -> Option<Self> {
        let labels = if board.layout().slots.is_some() { &board.layout().grids[..] } else { &[] };
        let placement: Vec<_> =
            placement.iter().map(|label| labels.iter().position(|known| known == label)).collect::<Option<_>>()?;
        let is_placed = placement.len() == labels.len() && (0..labels.len()).all(|grid| placement.contains(&grid));
        let fitting = |cell| digit(cell).filter(|&digit| board.digits_of(cell).contains(digit));
        let areas = board.areas().iter().filter(|area| area.kind != AreaKind::Slot);
        let is_full = areas.flat_map(|area| board.cells_in(area.name)).all(|cell| fitting(cell).is_some());
        (is_placed && is_full).then(|| Self::new(board, placement, |index| fitting(board.cell(index)).unwrap_or(0)))
    }

    /// Asks `digit` for each cell that is neither black nor derived, by its index. `placement` has, for each slot in
    /// reading order, the number of the grid in it.
    #[doc(hidden)]
    pub fn new(board: &Board, placement: Vec<usize>, mut digit: impl FnMut(usize) -> i32) -> Self {
        let own = board.areas_of(AreaKind::Slot).next().map_or(board.cell_count(), |slot| slot.start);
        let mut digits: Vec<_> = (0..own).map(|index| (!board.is_black(index)).then(|| digit(index) as u8)).collect();
        for grid in placement.iter().map(|&grid| &board.areas()[grid]) {
            digits.extend_from_within(grid.start..grid.start + grid.count);
        }
        Self { digits, placement }
    }

    /// The digit in a cell of the board that was solved; `None` if the cell is black or does not exist.
    #[inline]
    pub fn digit(&self, board: &Board, cell: Cell) -> Option<i32> {
        self.digit_at(board.index(cell)?)
    }

    /// The higher digit of a Schrödinger cell, whose lower one is its [`Self::digit`]; `None` for any other cell.
    #[inline]
    pub fn second_digit(&self, board: &Board, cell: Cell) -> Option<i32> {
        let second = self.digit(board, board.second_digits()?.cell(cell, board))?;
        (second != 0 && Some(second) != self.digit(board, cell)).then_some(second)
    }

    #[doc(hidden)]
    #[inline]
    pub fn digit_at(&self, index: usize) -> Option<i32> {
        self.digits.get(index).copied()?.map(i32::from)
    }

    /// For each slot in reading order, the grid in it, counted from 0. Empty unless grids are placed into slots.
    pub fn placement(&self) -> &[usize] {
        &self.placement
    }
}
