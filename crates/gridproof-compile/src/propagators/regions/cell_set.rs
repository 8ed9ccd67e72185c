//! Sets of the cells of a grid, numbered in reading order.

use std::array;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

/// Has room for `64 * WORDS` cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellSet<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> CellSet<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    pub fn single(cell: usize) -> Self {
        let mut set = Self::EMPTY;
        set.insert(cell);
        set
    }

    pub fn insert(&mut self, cell: usize) {
        self.insert_if(true, cell);
    }

    pub fn insert_if(&mut self, condition: bool, cell: usize) {
        self.0[cell / 64 % WORDS] |= u64::from(condition) << (cell % 64);
    }

    pub fn contains(&self, cell: usize) -> bool {
        self.0[cell / 64 % WORDS] >> (cell % 64) & 1 != 0
    }

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    pub fn has_several(self) -> bool {
        self.0.iter().any(|word| word & word.wrapping_sub(1) != 0)
            || self.0.iter().filter(|&&word| word != 0).count() > 1
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn first(self) -> Option<usize> {
        self.0.iter().position(|&word| word != 0).map(|word| 64 * word + self.0[word].trailing_zeros() as usize)
    }

    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let cell = self.first()?;
            self.0[cell / 64] &= !(1 << (cell % 64));
            Some(cell)
        })
    }

    /// Each cell so many places on, from 1 to 63.
    pub fn later(self, by: usize) -> Self {
        Self(array::from_fn(|word| self.0[word] << by | word.checked_sub(1).map_or(0, |low| self.0[low] >> (64 - by))))
    }

    pub fn earlier(self, by: usize) -> Self {
        Self(array::from_fn(|word| self.0[word] >> by | self.0.get(word + 1).map_or(0, |high| high << (64 - by))))
    }
}

impl<const WORDS: usize> BitOr for CellSet<WORDS> {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const WORDS: usize> BitOrAssign for CellSet<WORDS> {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const WORDS: usize> BitAnd for CellSet<WORDS> {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const WORDS: usize> Sub for CellSet<WORDS> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}

/// Some of the edges between neighbouring cells, each known by its upper or left cell.
#[derive(Clone, Copy)]
pub struct Edges<const WORDS: usize> {
    pub across: CellSet<WORDS>,
    pub down: CellSet<WORDS>,
    pub cols: usize,
}

impl<const WORDS: usize> Edges<WORDS> {
    pub fn none(cols: usize) -> Self {
        Self { across: CellSet::EMPTY, down: CellSet::EMPTY, cols }
    }

    /// The cells at one edge from the given ones.
    pub fn next_to(&self, cells: CellSet<WORDS>) -> CellSet<WORDS> {
        (cells & self.across).later(1)
            | cells.earlier(1) & self.across
            | (cells & self.down).later(self.cols)
            | cells.earlier(self.cols) & self.down
    }

    /// The cells, and all that paths through `within` lead to from them.
    pub fn spread(&self, mut cells: CellSet<WORDS>, within: CellSet<WORDS>) -> CellSet<WORDS> {
        loop {
            let grown = cells | self.next_to(cells) & within;
            if std::mem::replace(&mut cells, grown) == grown {
                return cells;
            }
        }
    }
}
