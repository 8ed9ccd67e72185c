//! What a grid says, whatever its form.

use gridproof_compile::rules::Given;
use gridproof_compile::{Area, Cell, Layout, Name, Rule};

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
    pub fn of(layout: &Layout) -> Self {
        Self { count: layout.rows * layout.cols, cols: layout.cols, digits: layout.digits }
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
}

pub struct Cells {
    pub shape: Shape,
    /// In reading order.
    pub entries: Vec<Entry>,
    pub warnings: Vec<String>,
}

impl Cells {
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
        })
    }

    /// The grid as an answer key.
    pub fn digits(&self, grid: Name) -> Result<Vec<(Cell, i32)>, ReadError> {
        let stated = self.placed(grid).filter_map(|(cell, entry)| match entry {
            Entry::Blank | Entry::Black => None,
            &Entry::Digit(digit) => Some(Ok((cell, digit))),
        });
        stated.collect()
    }
}
