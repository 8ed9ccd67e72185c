//! How a rule looks on the page, free of any picture format.

use crate::{Cell, Direction};

/// The customary colours.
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
    /// The label alone, in the colour of the fill, as an X or V is.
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
    /// A solid thin outline round the cells: the look of a clue that has no customary one.
    Outline {
        cells: Vec<Cell>,
        tint: Tint,
    },
    /// A letter in the corner of a cell, which the legend explains.
    Tag {
        cell: Cell,
        tint: Tint,
        letter: String,
    },
}

impl Tint {
    /// The colour as `#rrggbb`, light enough for a digit to be read on top of it.
    pub const fn light(self) -> &'static str {
        self.shades().0
    }

    /// The colour as `#rrggbb`, dark enough for a thin line or for text.
    pub const fn dark(self) -> &'static str {
        self.shades().1
    }

    const fn shades(self) -> (&'static str, &'static str) {
        match self {
            Self::White => ("#ffffff", "#ffffff"),
            Self::Black => ("#000000", "#000000"),
            Self::Grey => ("#c8c8c8", "#787878"),
            Self::Red => ("#f7a3a0", "#cc2222"),
            Self::Orange => ("#fbc48a", "#c96a00"),
            Self::Yellow => ("#f5e27a", "#9a8200"),
            Self::Green => ("#8fdc94", "#1d8533"),
            Self::Teal => ("#86dcd4", "#0b8078"),
            Self::Blue => ("#9cc7f5", "#1d5fc2"),
            Self::Purple => ("#d3aef0", "#8039bd"),
            Self::Pink => ("#f9bcdc", "#c9378a"),
        }
    }
}

impl Mark {
    /// Whether it prints some text.
    pub fn has_label(&self) -> bool {
        match self {
            Self::Pencil { text: label, .. }
            | Self::Cage { label, .. }
            | Self::Figure { label, .. }
            | Self::Outside { label, .. } => !label.is_empty(),
            _ => false,
        }
    }

    pub fn line(cells: &[Cell], tint: Tint, stroke: Stroke) -> Self {
        Self::Line { cells: cells.to_vec(), tint, stroke }
    }

    pub fn figure(cells: &[Cell], figure: Figure, fill: Tint, label: impl ToString) -> Self {
        Self::Figure { cells: cells.to_vec(), figure, fill, label: label.to_string() }
    }
}
