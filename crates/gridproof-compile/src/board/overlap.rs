//! Grids that share cells, as in a Samurai.
//!
//! The board is one area, the rectangle round all of them, and what lies in no grid is black. So cells have their usual
//! names, and a clue may cross from grid to grid. Only the houses, and the lines that outside clues see, are each grid's own.

use itertools::Itertools;

use super::{BoardError, Cell, Layout, MAX_SIDE, Name};

/// The longest side of the rectangle round overlapping grids.
const MAX_SPAN: usize = 64;
const MAX_GRIDS: usize = 100;

/// Where grids of one size lie on a board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overlap {
    /// The rows and columns of each grid.
    pub size: (usize, usize),
    /// The top left cell of each grid.
    pub corners: Vec<Cell>,
}

/// An arrangement of overlapping grids that has a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Arrangement {
    /// Four grids that each share a corner box with a fifth in the middle.
    Samurai,
    /// Two grids that share a corner box.
    Twin,
    /// Four grids in a ring, each sharing a corner box with the next.
    Sohei,
    /// Four grids, one box apart across and down.
    Butterfly,
    /// One grid, and four that are one box above, below and beside it.
    Flower,
}

impl Arrangement {
    /// Every arrangement.
    pub const ALL: &[Self] = &[Self::Samurai, Self::Twin, Self::Sohei, Self::Butterfly, Self::Flower];

    /// The top left cell of each grid, unless the grid has no boxes, neither its own nor usual ones.
    pub fn corners(self, grid: &Layout) -> Option<Vec<Cell>> {
        let (height, width) = grid.boxes.or(Layout::new(grid.rows, grid.cols).boxes)?;
        let sharing_a_box = (grid.rows.checked_sub(height)?, grid.cols.checked_sub(width)?);
        let (step, places): (_, &[_]) = match self {
            Self::Samurai => (sharing_a_box, &[(0, 0), (0, 2), (1, 1), (2, 0), (2, 2)]),
            Self::Twin => (sharing_a_box, &[(0, 0), (1, 1)]),
            Self::Sohei => (sharing_a_box, &[(0, 1), (1, 0), (1, 2), (2, 1)]),
            Self::Butterfly => ((height, width), &[(0, 0), (0, 1), (1, 0), (1, 1)]),
            Self::Flower => ((height, width), &[(0, 1), (1, 0), (1, 1), (1, 2), (2, 1)]),
        };
        Some(places.iter().map(|(down, across)| Cell::new(down * step.0, across * step.1)).collect())
    }

    /// The name of the layout's arrangement, if it has one.
    pub fn of(layout: &Layout) -> Option<Self> {
        let (corners, grid) = (&layout.overlap.as_ref()?.corners, layout.single());
        Self::ALL.iter().copied().find(|known| known.corners(&grid).as_ref() == Some(corners))
    }
}

/// The rectangle of one grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Frame {
    pub top: usize,
    pub left: usize,
    pub rows: usize,
    pub cols: usize,
}

impl Frame {
    pub fn contains(self, cell: Cell) -> bool {
        (self.top..self.top + self.rows).contains(&cell.row())
            && (self.left..self.left + self.cols).contains(&cell.col())
    }

    /// Its cells in reading order, black ones included.
    pub fn places(self, area: Name) -> impl Iterator<Item = Cell> {
        (0..self.rows * self.cols)
            .map(move |place| area.at(self.top + place / self.cols, self.left + place % self.cols))
    }

    /// The rectangles of a height and width into which it is cut, in reading order. The last may be smaller.
    pub fn blocks(self, (height, width): (usize, usize)) -> impl Iterator<Item = Self> {
        let corners = (0..self.rows).step_by(height).cartesian_product((0..self.cols).step_by(width));
        corners.map(move |(down, across)| Self {
            top: self.top + down,
            left: self.left + across,
            rows: height.min(self.rows - down),
            cols: width.min(self.cols - across),
        })
    }
}

fn objection(message: String) -> BoardError {
    BoardError { part: "overlap", message }
}

impl Overlap {
    fn frames(&self) -> impl Iterator<Item = Frame> + Clone {
        let (rows, cols) = self.size;
        self.corners.iter().map(move |corner| Frame { top: corner.row(), left: corner.col(), rows, cols })
    }

    /// The rows and columns of the rectangle round the grids.
    fn span(&self) -> Result<(usize, usize), BoardError> {
        let Self { size: (rows, cols), corners } = self;
        let furthest = |place: fn(Cell) -> usize| corners.iter().copied().map(place).max().unwrap_or(0);
        let span = (furthest(Cell::row).saturating_add(*rows), furthest(Cell::col).saturating_add(*cols));
        let fault = if !(2..=MAX_GRIDS).contains(&corners.len()) {
            format!("overlapping grids are from 2 to the limit of {MAX_GRIDS}, not {}", corners.len())
        } else if [rows, cols].iter().any(|side| !(1..=MAX_SIDE).contains(side)) {
            format!("each grid is {rows}x{cols}, but a side must be from 1 to the limit of {MAX_SIDE}")
        } else if let Some(corner) = corners.iter().find(|corner| corner.area() != Name::MAIN) {
            format!("{corner} has a label, which the corner of a grid cannot")
        } else if let Some(corner) = corners.iter().duplicates().next() {
            format!("two grids start at {corner}")
        } else if corners.iter().all(|corner| corner.row() > 0) || corners.iter().all(|corner| corner.col() > 0) {
            "some grid must start in row 1, and some in column 1".to_owned()
        } else if span.0.max(span.1) > MAX_SPAN {
            format!("the grids span {}x{} cells, over the limit of {MAX_SPAN} each way", span.0, span.1)
        } else {
            return Ok(span);
        };
        Err(objection(fault))
    }
}

impl Layout {
    /// Several grids with the size, digits and boxes of this one, and these top left cells. Regions and black cells are
    /// then named on the whole board.
    ///
    /// ```
    /// use gridproof_compile::{Arrangement, Layout};
    ///
    /// let grid = Layout::square(9);
    /// let samurai = grid.overlapping(Arrangement::Samurai.corners(&grid).unwrap())?;
    /// assert_eq!((samurai.rows, samurai.cols, samurai.black.len()), (21, 21, 72));
    /// # Ok::<(), gridproof_compile::BoardError>(())
    /// ```
    pub fn overlapping(&self, corners: Vec<Cell>) -> Result<Self, BoardError> {
        let overlap = Overlap { size: (self.rows, self.cols), corners };
        if !self.rows_and_columns {
            return Err(objection("overlapping grids differ by their rows and columns, so those cannot be off".into()));
        }
        let (rows, cols) = overlap.span()?;
        let mut layout = Self { rows, cols, rows_and_columns: false, overlap: Some(overlap), ..self.clone() };
        layout.black = layout.gaps().chain(self.black.iter().copied()).unique().collect();
        Ok(layout)
    }

    pub(super) fn validate_overlap(&self, overlap: &Overlap) -> Result<(), BoardError> {
        if !self.grids.is_empty() {
            return Err(objection("labelled grids cannot overlap".into()));
        }
        let black: rustc_hash::FxHashSet<_> = self.black.iter().collect();
        let fits = overlap.span()? == (self.rows, self.cols) && !self.rows_and_columns;
        if fits && self.gaps().all(|gap| black.contains(&gap)) {
            return Ok(());
        }
        Err(objection("the size, the lines or the black cells are not those that `Layout::overlapping` gives".into()))
    }
}

#[doc(hidden)]
impl Layout {
    /// The rectangle of each overlapping grid, or else of the whole.
    pub fn frames(&self) -> Vec<Frame> {
        let whole = Frame { top: 0, left: 0, rows: self.rows, cols: self.cols };
        self.overlap.as_ref().map_or_else(|| vec![whole], |overlap| overlap.frames().collect())
    }

    /// The size, digits and boxes of one grid.
    pub fn single(&self) -> Self {
        let (rows, cols) = self.overlap.as_ref().map_or((self.rows, self.cols), |overlap| overlap.size);
        Self { digits: self.digits, boxes: self.boxes, rows_and_columns: self.has_lines(), ..Self::new(rows, cols) }
    }

    /// Whether digits differ along the rows and columns of each grid.
    pub fn has_lines(&self) -> bool {
        self.rows_and_columns || self.overlap.is_some()
    }

    /// Whether the place lies between overlapping grids, and is no cell of any.
    pub fn is_gap(&self, cell: Cell) -> bool {
        self.overlap.as_ref().is_some_and(|overlap| !overlap.frames().any(|frame| frame.contains(cell)))
    }

    fn gaps(&self) -> impl Iterator<Item = Cell> {
        Frame { top: 0, left: 0, rows: self.rows, cols: self.cols }.places(Name::MAIN).filter(|&cell| self.is_gap(cell))
    }

    /// The black cells within the grids.
    pub fn blackened(&self) -> Vec<Cell> {
        self.black.iter().copied().filter(|&cell| !self.is_gap(cell)).collect()
    }

    /// Whether the boxes of overlapping grids coincide where they meet, so that each cell is in one.
    pub fn boxes_are_apart(&self) -> bool {
        let (height, width) = self.boxes.unwrap_or((1, 1));
        let is_in_step = |corner: &Cell| corner.row().is_multiple_of(height) && corner.col().is_multiple_of(width);
        self.overlap.iter().flat_map(|overlap| &overlap.corners).all(is_in_step)
    }
}
