//! Where a clue stands. The place supplies a rule's cells, its usual checks and doubts, and random clues.

use std::ops::RangeInclusive;

use serde::Serialize;

use super::Malformed;
use super::shared::{checks, diagonals, domino, margin, shapes};
use crate::sampler::Sampler;
use crate::{Board, Cell, Cells, Edge};

/// What a setter draws to make a clue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// Nothing: the rule holds everywhere.
    Grid,
    Cell,
    /// The edge between two cells.
    Edge,
    /// The corner that four cells share.
    Corner,
    /// Cells in order, each touching the last.
    Line,
    /// Cells that hang together by their edges.
    Cage,
    /// Cells anywhere in one grid.
    Shading,
    /// Cells anywhere.
    Cells,
    /// A diagonal from one border to another.
    Diagonal,
    /// The margin beside a row or column.
    Outside,
    /// The margin, looking along a diagonal: its first cell and a direction.
    OutsideDiagonal,
    /// No one gesture makes it, so it is typed.
    Typed,
}

/// A shape, and how many cells a rule wants of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub shape: Shape,
    /// With fewer cells a clue has no meaning.
    pub fewest: usize,
    /// The numbers of cells of a random clue.
    pub usual: RangeInclusive<usize>,
    /// With fewer cells a clue says nothing.
    telling: usize,
    /// Whether a cell may be listed only once.
    is_distinct: bool,
}

/// The place of one clue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site<'a> {
    Nowhere,
    Cells(&'a [Cell]),
    Outside(Edge),
}

impl Place {
    pub const GRID: Self = Self::new(Shape::Grid, 0, 0..=0);
    pub const TYPED: Self = Self::new(Shape::Typed, 0, 0..=0);
    pub const CELL: Self = Self::new(Shape::Cell, 1, 1..=1);
    pub const CORNER: Self = Self::new(Shape::Corner, 4, 4..=4).distinct();
    pub const DIAGONAL: Self = Self::new(Shape::Diagonal, 2, 0..=0);
    pub const OUTSIDE: Self = Self::new(Shape::Outside, 0, 0..=0);
    pub const OUTSIDE_DIAGONAL: Self = Self::new(Shape::OutsideDiagonal, 1, 1..=1);

    const fn new(shape: Shape, fewest: usize, usual: RangeInclusive<usize>) -> Self {
        Self { shape, fewest, usual, telling: 0, is_distinct: false }
    }

    /// Two cells; or of more, every two that share an edge.
    pub const fn edge(usual: RangeInclusive<usize>) -> Self {
        Self::new(Shape::Edge, 2, usual)
    }

    pub const fn line(fewest: usize, usual: RangeInclusive<usize>) -> Self {
        Self::new(Shape::Line, fewest, usual)
    }

    pub const fn cage(fewest: usize, usual: RangeInclusive<usize>) -> Self {
        Self::new(Shape::Cage, fewest, usual).distinct()
    }

    pub const fn shading(usual: RangeInclusive<usize>) -> Self {
        Self::new(Shape::Shading, 1, usual)
    }

    pub const fn cells(fewest: usize, usual: RangeInclusive<usize>) -> Self {
        Self::new(Shape::Cells, fewest, usual)
    }

    /// A line of fewer cells gets a warning.
    pub const fn telling(self, telling: usize) -> Self {
        Self { telling, ..self }
    }

    /// A cell that is listed twice is an error.
    pub const fn distinct(self) -> Self {
        Self { is_distinct: true, ..self }
    }

    /// A cell may be listed twice.
    pub const fn repeating(self) -> Self {
        Self { is_distinct: false, ..self }
    }

    pub(super) fn cells_of(&self, site: Site<'_>, board: &Board) -> Vec<Cell> {
        match site {
            Site::Nowhere => Vec::new(),
            Site::Cells(cells) if self.shape == Shape::Diagonal => diagonals::open_cells(cells, board),
            Site::Cells(cells) => cells.to_vec(),
            Site::Outside(edge) => board.line_from(edge),
        }
    }

    pub(super) fn validate(&self, site: Site<'_>, board: &Board) -> Result<(), Malformed> {
        let cells = match site {
            Site::Nowhere => return Ok(()),
            Site::Outside(edge) => return margin::validate(edge, board),
            Site::Cells(cells) => cells,
        };
        match self.shape {
            Shape::Edge => domino::validate(cells),
            Shape::Corner => checks::exactly(cells, 4),
            Shape::Shading => shapes::shading(cells),
            Shape::Diagonal => diagonals::validate(cells, board),
            _ => checks::at_least(cells, self.fewest),
        }?;
        if self.is_distinct { checks::no_cell_twice(cells) } else { Ok(()) }
    }

    pub(super) fn doubts(&self, site: Site<'_>) -> Vec<String> {
        let Site::Cells(cells) = site else { return Vec::new() };
        let mut doubts = match self.shape {
            Shape::Edge => domino::doubts(cells),
            Shape::Line => checks::jumps(cells),
            // A cage whose cells may repeat comes from formats that take any list for one.
            Shape::Cage if self.is_distinct => checks::pieces(cells, Cell::is_adjacent),
            _ => Vec::new(),
        };
        let telling = self.telling;
        doubts.extend((cells.len() < telling).then(|| format!("has fewer than {telling} cells, so it says nothing")));
        doubts
    }
}

/// The type of a field that holds a place.
pub trait Located: Sized {
    fn site(&self) -> Site<'_>;

    fn from_site(site: Site<'_>) -> Option<Self>;

    fn sample(place: &Place, sampler: &mut Sampler<'_>) -> Option<Self>;
}

impl Located for Cell {
    fn site(&self) -> Site<'_> {
        Site::Cells(std::slice::from_ref(self))
    }

    fn from_site(site: Site<'_>) -> Option<Self> {
        if let Site::Cells(&[cell]) = site { Some(cell) } else { None }
    }

    fn sample(_: &Place, sampler: &mut Sampler<'_>) -> Option<Self> {
        sampler.cell()
    }
}

impl Located for Cells {
    fn site(&self) -> Site<'_> {
        Site::Cells(self)
    }

    fn from_site(site: Site<'_>) -> Option<Self> {
        if let Site::Cells(cells) = site { Some(cells.to_vec().into()) } else { None }
    }

    fn sample(place: &Place, sampler: &mut Sampler<'_>) -> Option<Self> {
        let usual = place.usual.clone();
        match place.shape {
            Shape::Line => sampler.line(usual),
            Shape::Edge | Shape::Cage => sampler.cage(usual),
            Shape::Corner => sampler.square(),
            Shape::Diagonal => diagonals::sample(sampler),
            _ => sampler.scattered(usual),
        }
    }
}

impl Located for Edge {
    fn site(&self) -> Site<'_> {
        Site::Outside(*self)
    }

    fn from_site(site: Site<'_>) -> Option<Self> {
        if let Site::Outside(edge) = site { Some(edge) } else { None }
    }

    fn sample(_: &Place, sampler: &mut Sampler<'_>) -> Option<Self> {
        sampler.edge()
    }
}
