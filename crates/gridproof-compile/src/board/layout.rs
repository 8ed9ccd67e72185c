//! The description of a board, and what makes one unusable.

use itertools::Itertools;

use super::{Cell, Name, Overlap};
use crate::language::Definitions;

/// The longest side of a grid, and the highest digit.
pub const MAX_SIDE: usize = 32;
/// The most cells of a board, extra ones included.
pub const MAX_CELLS: usize = 10_000;
/// The most grids that can be placed into slots.
const MAX_SLOTS: usize = 64;
/// The highest value of an extra cell; 63 stays free for automata to use as a separator.
const MAX_EXTRA_VALUE: i32 = 62;

/// The shape of a board. Start from [`Layout::square`] or [`Layout::new`] and change the fields.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layout {
    /// The height of a grid.
    pub rows: usize,
    /// The width of a grid.
    pub cols: usize,
    /// The lowest and the highest digit.
    pub digits: (i32, i32),
    /// Whether digits differ along each row and column.
    pub rows_and_columns: bool,
    /// The height and width of a box, if there are boxes.
    pub boxes: Option<(usize, usize)>,
    /// Irregular regions. They do not switch the boxes off, and need not cover the grid.
    pub regions: Vec<Vec<Cell>>,
    /// Cells that hold no digit.
    pub black: Vec<Cell>,
    /// The grids, if the board is several that share cells. [`Layout::overlapping`] sets it, and with it makes `rows` and
    /// `cols` the span of all grids, their gaps `black`, and `rows_and_columns` false, since only each grid's own differ.
    pub overlap: Option<Overlap>,
    /// The labels of several grids of this one shape, regions and black cells included. Empty for a single grid.
    pub grids: Vec<Name>,
    /// The rows and columns of the template into which the solver places the labelled grids.
    pub slots: Option<(usize, usize)>,
    /// The groups of cells outside every house.
    pub extra: Vec<Extra>,
    /// The rules that the puzzle defines. Clues find them here by name.
    #[doc(hidden)]
    pub definitions: Definitions,
}

/// A group of cells outside every house, filled row by row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Extra {
    /// The label of its cells.
    pub name: Name,
    /// How many cells it has.
    pub count: usize,
    /// The length of a row; the last may be shorter.
    pub cols: usize,
    /// The lowest and the highest value.
    pub digits: (i32, i32),
}

/// Why a layout is not a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct BoardError {
    /// The part of the layout at fault: `size`, `digits`, `boxes`, `regions`, `black`, `overlap`, `grids`, `slots` or `extra`.
    pub part: &'static str,
    /// What is wrong with it.
    pub message: String,
}

fn demand(condition: bool, part: &'static str, message: impl FnOnce() -> String) -> Result<(), BoardError> {
    if condition { Ok(()) } else { Err(BoardError { part, message: message() }) }
}

impl Layout {
    /// An ordinary Sudoku of this side.
    pub fn square(size: usize) -> Self {
        Self::new(size, size)
    }

    /// A grid with digits from 1 to its longer side, and the usual boxes of that many cells if any fit.
    pub fn new(rows: usize, cols: usize) -> Self {
        let size = rows.max(cols).min(MAX_CELLS);
        Self {
            rows,
            cols,
            digits: (1, size as i32),
            rows_and_columns: true,
            boxes: Self::usual_boxes(rows, cols, size),
            regions: Vec::new(),
            black: Vec::new(),
            overlap: None,
            grids: Vec::new(),
            slots: None,
            extra: Vec::new(),
            definitions: Definitions::default(),
        }
    }

    /// The squarest box of `size` cells that tiles the grid, wide rather than tall, and at least 2 each way.
    #[doc(hidden)]
    pub fn usual_boxes(rows: usize, cols: usize, size: usize) -> Option<(usize, usize)> {
        let heights = (2..=size.isqrt().min(MAX_SIDE)).rev().filter(|&height| size.is_multiple_of(height));
        let mut shapes = heights.flat_map(|height| [(height, size / height), (size / height, height)]);
        shapes.find(|&(height, width)| rows.is_multiple_of(height) && cols.is_multiple_of(width))
    }

    pub(super) fn validate(&self) -> Result<(), BoardError> {
        self.overlap.iter().try_for_each(|overlap| self.validate_overlap(overlap))?;
        let (rows, cols) = self.overlap.as_ref().map_or((self.rows, self.cols), |overlap| overlap.size);
        let (low, high) = self.digits;
        demand([rows, cols].iter().all(|side| (1..=MAX_SIDE).contains(side)), "size", || {
            format!("the grid is {rows}x{cols}, but a side must be from 1 to the limit of {MAX_SIDE}")
        })?;
        let limit = MAX_SIDE as i32;
        demand(0 <= low && low <= high && high <= limit && high - low < limit, "digits", || {
            format!("digits run from {low} to {high}, but the limit is {limit} digits, from 0 up to {limit}")
        })?;
        if let Some((height, width)) = self.boxes {
            demand(rows.is_multiple_of(height) && cols.is_multiple_of(width), "boxes", || {
                format!("boxes of {height}x{width} do not tile a {rows}x{cols} grid")
            })?;
        }
        self.validate_cells("black", self.black.iter())?;
        self.validate_cells("regions", self.regions.iter().flatten())?;
        self.validate_areas()
    }

    fn validate_cells<'a>(&self, part: &'static str, cells: impl Iterator<Item = &'a Cell>) -> Result<(), BoardError> {
        let mut seen = Vec::new();
        for cell in cells {
            let inside = cell.area() == Name::MAIN && cell.row() < self.rows && cell.col() < self.cols;
            demand(inside, part, || format!("{cell} is not in the {}x{} grid", self.rows, self.cols))?;
            seen.resize(self.rows * self.cols, false);
            let again = std::mem::replace(&mut seen[cell.row() * self.cols + cell.col()], true);
            demand(!again, part, || format!("{cell} is listed twice"))?;
        }
        Ok(())
    }

    fn validate_areas(&self) -> Result<(), BoardError> {
        let in_grids = self.grids.len().max(1).saturating_mul(self.rows * self.cols);
        let cells = self.extra.iter().fold(in_grids, |cells, extra| cells.saturating_add(extra.count));
        demand(cells <= MAX_CELLS, if in_grids > MAX_CELLS { "grids" } else { "extra" }, || {
            format!("the board has {cells} cells, over the limit of 10,000 cells")
        })?;
        if let Some((rows, cols)) = self.slots {
            let grids = self.grids.len();
            demand(grids > 0 && rows.checked_mul(cols) == Some(grids), "slots", || {
                format!("{rows}x{cols} slots cannot take {grids} labelled grids, one each")
            })?;
            demand(grids <= MAX_SLOTS, "slots", || format!("{grids} slots are over the limit of {MAX_SLOTS}"))?;
        }
        for Extra { name, count, cols, digits: (low, high) } in &self.extra {
            demand(*count > 0 && *cols > 0, "extra", || format!("{name} has no cells"))?;
            demand(0 <= *low && low <= high && *high <= MAX_EXTRA_VALUE, "extra", || {
                format!("{name} holds {low} to {high}, but the limit for extra cells is 0 to {MAX_EXTRA_VALUE}")
            })?;
        }
        let names = self.grids.iter().map(|name| ("grids", name));
        let names = names.chain(self.extra.iter().map(|extra| ("extra", &extra.name)));
        for (part, name) in names.clone() {
            demand(*name != Name::MAIN && !name.as_str().contains('.'), part, || {
                format!("{name:?} is not a name of letters, digits and underscores")
            })?;
        }
        let repeated = names.duplicates_by(|(_, name)| **name).next();
        repeated.map_or(Ok(()), |(part, name)| demand(false, part, || format!("{name} is named twice")))
    }
}
