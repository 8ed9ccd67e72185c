//! How a rule looks on the page, free of any picture format.

use crate::{Cell, Direction};

/// The customary colours; a picture format picks the shades.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tint {
    White,
    Black,
    Grey,
    Red,
    Orange,
    Yellow,
    Green,
    Teal,
    Blue,
    Purple,
    Pink,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stroke {
    Thin,
    Thick,
    Dashed,
    /// Thin, with a head at the last cell.
    Arrow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Figure {
    /// A Kropki dot.
    Dot,
    /// About half a cell wide, as a quadruple's circle is.
    Disc,
    /// Nearly as wide as a cell.
    Circle,
    Square,
    Diamond,
    /// The label alone, as an X or V is.
    Text,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    /// A given.
    Digit {
        cell: Cell,
        digit: i32,
    },
    /// Small text at the top of a cell.
    Pencil {
        cell: Cell,
        text: String,
    },
    /// A dashed outline with a label, perhaps empty, in its first corner.
    Cage {
        cells: Vec<Cell>,
        label: String,
    },
    Shade {
        cells: Vec<Cell>,
        tint: Tint,
    },
    /// Through the centres of the cells, in order.
    Line {
        cells: Vec<Cell>,
        tint: Tint,
        stroke: Stroke,
    },
    /// At the middle of the cells: one for a centre, two for an edge, four for a corner. White is outlined.
    Figure {
        cells: Vec<Cell>,
        figure: Figure,
        fill: Tint,
        label: String,
    },
    /// An outlined capsule round the cells, as the bulb of an arrow with several digits is.
    Pill {
        cells: Vec<Cell>,
    },
    /// A small arrow inside a cell.
    Pointer {
        cell: Cell,
        direction: Direction,
    },
    /// A label one step before `first`, against `direction`. A diagonal one gets a small arrow.
    Outside {
        first: Cell,
        direction: Direction,
        label: String,
    },
}

impl Mark {
    pub fn line(cells: &[Cell], tint: Tint, stroke: Stroke) -> Self {
        Self::Line { cells: cells.to_vec(), tint, stroke }
    }

    pub fn figure(cells: &[Cell], figure: Figure, fill: Tint, label: impl ToString) -> Self {
        Self::Figure { cells: cells.to_vec(), figure, fill, label: label.to_string() }
    }
}
