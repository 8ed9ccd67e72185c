//! From the index of a point to where a player sees it.

use gridproof_compile::{Cell, Direction};
use itertools::Itertools;
use serde_json::Value;

use super::document::{Document, text_of};
use crate::ReadError;
use crate::drawings::{Point, direction_at};

/// Down and right from the board's top left corner, in quarters of a cell: the centre of r1c1 is (2, 2).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Node(pub i64, pub i64);

impl Node {
    pub fn centre_of(cell: Cell) -> Self {
        Self(4 * cell.row() as i64 + 2, 4 * cell.col() as i64 + 2)
    }

    /// The place, perhaps off the board, in which it lies. A point on a line lies in none.
    pub fn cell(self) -> Option<Cell> {
        let place = |at: i64| usize::try_from(at).ok().filter(|at| at % 4 > 0).map(|at| at / 4);
        Some(Cell::new(place(self.0)?, place(self.1)?))
    }

    /// The cell whose centre it is.
    pub fn centre(self) -> Option<Cell> {
        self.cell().filter(|&cell| Self::centre_of(cell) == self)
    }

    pub fn point(self) -> Point {
        (self.0 as f64 / 4.0, self.1 as f64 / 4.0)
    }
}

pub struct Lattice {
    /// The cells of a row and of the whole sheet, with the two hidden ones that pad each side.
    width: i64,
    count: i64,
    quarter_turns: usize,
    is_mirrored: [bool; 2],
    origin: Node,
}

impl Lattice {
    pub fn new(document: &Document) -> Result<Self, ReadError> {
        let (width, height) = (document.cols as i64 + 4, document.rows as i64 + 4);
        let &Document { quarter_turns, is_mirrored, .. } = document;
        let mut lattice = Self { width, count: width * height, quarter_turns, is_mirrored, origin: Node(0, 0) };
        let centres: Option<Vec<_>> =
            document.cells.iter().map(|&cell| lattice.node(cell).filter(|_| cell < lattice.count)).collect();
        let least = |along: fn(&Node) -> i64| centres.as_ref()?.iter().map(along).min();
        let origin = least(|node| node.0).zip(least(|node| node.1));
        let (top, left) = origin.ok_or_else(|| ReadError::new("the Penpa+ link has no board"))?;
        lattice.origin = Node(top - 2, left - 2);
        Ok(lattice)
    }

    /// The editor turns the sheet clockwise, and then mirrors it.
    fn as_seen(&self, step: (i64, i64)) -> (i64, i64) {
        let (down, right) = (0..self.quarter_turns).fold(step, |(down, right), _| (right, -down));
        let [across, upright] = self.is_mirrored;
        (if upright { -down } else { down }, if across { -right } else { right })
    }

    /// Indices run through the centres, the bottom right corners, the bottom edges and the right edges of all cells;
    /// then through four points in the corners of each, and four at its sides.
    pub fn node(&self, index: i64) -> Option<Node> {
        let (kind, quarter) = (index.div_euclid(self.count), index.rem_euclid(4) as usize);
        let (cell, (down, right)) = match kind {
            0..4 => (index % self.count, [(2, 2), (4, 4), (4, 2), (2, 4)][kind as usize]),
            4..8 => (index / 4 - self.count, [(1, 1), (1, 3), (3, 1), (3, 3)][quarter]),
            8..12 => (index / 4 - 2 * self.count, [(1, 2), (2, 3), (2, 1), (3, 2)][quarter]),
            _ => return None,
        };
        let (down, right) = self.as_seen((4 * (cell / self.width) + down, 4 * (cell % self.width) + right));
        Some(Node(down - self.origin.0, right - self.origin.1))
    }

    /// The point of a key. Text on an edge has an `E` after its index.
    pub fn at(&self, key: &str) -> Option<Node> {
        self.node(key.trim_end_matches('E').parse().ok()?)
    }

    /// The two ends of a stroke, the earlier first.
    pub fn stroke(&self, key: &str) -> Option<[Node; 2]> {
        let (a, b) = key.split(',').map(|end| self.at(end)).collect_tuple()?;
        Some([a?.min(b?), a?.max(b?)])
    }

    pub fn path(&self, indices: &[Value]) -> Option<Vec<Node>> {
        indices.iter().map(|index| self.at(&text_of(index))).collect()
    }

    /// Where something points that was drawn so many eighths of a turn clockwise from the left.
    pub fn direction(&self, eighths: usize) -> Direction {
        let step = [(0, -1), (-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1)][eighths % 8];
        let (down, right) = self.as_seen(step);
        direction_at((down as f64).atan2(right as f64).to_degrees())
    }
}
