//! What a grid says, whatever its form.

use gridproof_compile::rules::{Given, Pencilmark};
use gridproof_compile::{Area, Cell, Draft, Layout, Name, Rule};

use crate::ReadError;

/// The block of cells that a text must fill.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// The last row may be short.
    pub count: usize,
    pub cols: usize,
    pub digits: (i32, i32),
}

impl Shape {
    pub fn square(side: usize) -> Self {
        Self { count: side * side, cols: side, digits: (1, side as i32) }
    }

    pub fn of(layout: &Layout) -> Self {
        Self { count: layout.rows * layout.cols, cols: layout.cols, digits: layout.digits }
    }

    pub fn rows(self) -> usize {
        self.count.div_ceil(self.cols)
    }

    pub fn of_area(area: &Area) -> Self {
        Self { count: area.count, cols: area.cols, digits: (area.digits.lowest(), area.digits.highest()) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    Blank,
    Black,
    Digit(i32),
    /// Fewer than all digits, and not just one.
    Candidates(Vec<i32>),
}

impl Entry {
    pub fn of_candidates(mut digits: Vec<i32>, (low, high): (i32, i32)) -> Self {
        digits.sort_unstable();
        digits.dedup();
        match digits[..] {
            [digit] => Self::Digit(digit),
            _ if digits.iter().copied().eq(low..=high) => Self::Blank,
            _ => Self::Candidates(digits),
        }
    }
}

pub struct Cells {
    pub shape: Shape,
    /// In reading order.
    pub entries: Vec<Entry>,
    pub warnings: Vec<String>,
    /// What stands round the cells and may be a clue.
    pub skipped: Vec<String>,
}

impl Cells {
    pub fn new(shape: Shape, entries: Vec<Entry>) -> Self {
        Self { shape, entries, warnings: Vec::new(), skipped: Vec::new() }
    }

    /// An ordinary Sudoku with these cells.
    pub fn into_draft(self) -> Draft {
        let mut draft = Draft::new(Layout::square(self.shape.cols));
        draft.layout.digits = self.shape.digits;
        draft.rules = self.rules(Name::MAIN).collect();
        (draft.warnings, draft.skipped) = (self.warnings, self.skipped);
        draft
    }

    fn placed(&self, grid: Name) -> impl Iterator<Item = (Cell, &Entry)> {
        let cols = self.shape.cols;
        self.entries.iter().enumerate().map(move |(index, entry)| (grid.at(index / cols, index % cols), entry))
    }

    pub fn black(&self) -> impl Iterator<Item = Cell> {
        self.placed(Name::MAIN).filter(|(_, entry)| **entry == Entry::Black).map(|(cell, _)| cell)
    }

    pub fn rules(&self, grid: Name) -> impl Iterator<Item = Rule> {
        self.placed(grid).filter_map(|(cell, entry)| match entry {
            Entry::Blank | Entry::Black => None,
            &Entry::Digit(digit) => Some(Given { cell, digit }.into()),
            Entry::Candidates(digits) => Some(Pencilmark { cell, digits: digits.clone() }.into()),
        })
    }

    /// The grid as an answer key.
    pub fn digits(&self, grid: Name) -> Result<Vec<(Cell, i32)>, ReadError> {
        let stated = self.placed(grid).filter_map(|(cell, entry)| match entry {
            Entry::Blank | Entry::Black => None,
            &Entry::Digit(digit) => Some(Ok((cell, digit))),
            Entry::Candidates(_) => {
                Some(Err(ReadError::new(format!("an answer key has one digit a cell, but {cell} has several"))))
            }
        });
        stated.collect()
    }
}
