//! The cells of a puzzle, their digits, and their houses.

pub(crate) mod cell;
mod direction;
mod geometry;
mod layer;
mod layout;
mod overlap;
pub(crate) mod values;

use gridproof_encode::ValueSet;
use itertools::Itertools;
use rustc_hash::FxHashMap;

pub use cell::{Cell, Cells, Name, SpellingError};
pub use direction::{Direction, Edge, Side};
pub use layer::{Layer, Look};
pub use layout::{BoardError, Extra, Layout, MAX_CELLS, MAX_SIDE};
pub use overlap::{Arrangement, Frame, Overlap};
pub use values::Effect;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum AreaKind {
    /// The only grid, or a labelled one.
    Grid,
    /// Cells outside every house: those that the layout lists, and layers.
    Extra,
    /// Derived cells: those of whichever grid is placed here.
    Slot,
}

/// A block of cells with one name.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Area {
    pub name: Name,
    pub kind: AreaKind,
    pub cols: usize,
    /// The number of cells, black ones included. The last row may be short.
    pub count: usize,
    pub digits: ValueSet,
    /// The board's index of the first cell.
    pub start: usize,
}

impl Area {
    pub fn rows(&self) -> usize {
        self.count.div_ceil(self.cols)
    }

    /// Every cell in reading order, black ones included.
    pub fn places(&self) -> impl Iterator<Item = Cell> + use<> {
        let Self { name, cols, count, .. } = *self;
        (0..count).map(move |offset| name.at(offset / cols, offset % cols))
    }
}

/// A checked [`Layout`].
#[derive(Clone, Debug)]
pub struct Board {
    layout: Layout,
    layers: Vec<Layer>,
    values: values::Values,
    /// Grids, then extra cells, then layers, then slots.
    areas: Vec<Area>,
    named: FxHashMap<Name, usize>,
    black: Vec<bool>,
    houses: Vec<Vec<usize>>,
}

impl Board {
    /// Checks a layout against itself and the limits.
    pub fn new(layout: Layout) -> Result<Self, BoardError> {
        Self::layered(layout, Vec::new())
    }

    fn layered(layout: Layout, layers: Vec<Layer>) -> Result<Self, BoardError> {
        layout.validate()?;
        let mut areas: Vec<Area> = Vec::new();
        let mut add = |name, kind, cols, count, (low, high)| {
            let start = areas.last().map_or(0, |area| area.start + area.count);
            areas.push(Area { name, kind, cols, count, digits: ValueSet::range(low, high), start });
        };
        let size = layout.rows * layout.cols;
        for &name in if layout.grids.is_empty() { &[Name::MAIN][..] } else { &layout.grids } {
            add(name, AreaKind::Grid, layout.cols, size, layout.digits);
        }
        for extra in &layout.extra {
            add(extra.name, AreaKind::Extra, extra.cols, extra.count, extra.digits);
        }
        let in_grids = size * layout.grids.len().max(1);
        let is_taken = |name| layout.grids.contains(&name) || layout.extra.iter().any(|extra| extra.name == name);
        let declared = layers.iter().filter(|layer| !is_taken(layer.name));
        for layer in declared.clone() {
            let (count, cols) = layer.size(in_grids, layout.cols);
            add(layer.name, AreaKind::Extra, cols, count, layer.values);
        }
        let (slot_rows, slot_cols) = layout.slots.unwrap_or_default();
        for (row, col) in (0..slot_rows).cartesian_product(0..slot_cols) {
            add(Name::slot(row, col), AreaKind::Slot, layout.cols, size, layout.digits);
        }
        let mut black = vec![false; areas.iter().map(|area| area.count).sum()];
        for area in areas.iter().filter(|area| area.kind != AreaKind::Extra) {
            layout.black.iter().for_each(|cell| black[area.start + cell.row() * area.cols + cell.col()] = true);
        }
        for layer in declared.filter(|layer| layer.count.is_none()) {
            let start = areas.iter().find(|area| area.name == layer.name).map_or(0, |area| area.start);
            black.copy_within(..in_grids, start);
        }
        let named = areas.iter().enumerate().skip(1).map(|(index, area)| (area.name, index)).collect();
        let values = values::Values::new(areas[0].digits, &layers);
        let values = values.map_err(|message| BoardError { part: "extra", message })?;
        let mut board = Self { layout, layers, values, areas, named, black, houses: Vec::new() };
        let houses = board.houses_in(board.areas[0].name);
        let within = |grid: &Area, house: &Vec<Cell>| {
            house.iter().map(|cell| grid.start + cell.row() * grid.cols + cell.col()).collect()
        };
        board.houses = board
            .areas_of(AreaKind::Grid)
            .cartesian_product(&houses)
            .map(|(grid, house)| within(grid, house))
            .collect();
        board.validate_house_sizes()?;
        board.validate_layers(in_grids)?;
        Ok(board)
    }

    fn validate_house_sizes(&self) -> Result<(), BoardError> {
        let digits = self.digits().len();
        let Some(house) = self.houses.iter().find(|house| house.len() > digits) else { return Ok(()) };
        let cells: Cells = house.iter().map(|&index| self.cell(index)).collect();
        let is_region = self.layout.regions.iter().any(|region| region.len() >= house.len());
        let message = format!("{cells} must all differ, but are {} cells for {digits} digits", house.len());
        Err(BoardError { part: if is_region { "regions" } else { "digits" }, message })
    }

    /// What the board was made from.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }
}

#[doc(hidden)]
impl Board {
    pub fn rows(&self) -> usize {
        self.layout.rows
    }

    pub fn cols(&self) -> usize {
        self.layout.cols
    }

    /// The digits of the grid.
    pub fn digits(&self) -> ValueSet {
        self.areas[0].digits
    }

    /// The values that a cell can hold, which for an extra cell may differ from the grid's.
    pub fn digits_of(&self, cell: Cell) -> ValueSet {
        self.area(cell.area()).map_or(self.digits(), |area| area.digits)
    }

    pub fn definitions(&self) -> &crate::language::Definitions {
        &self.layout.definitions
    }

    pub fn areas(&self) -> &[Area] {
        &self.areas
    }

    pub fn areas_of(&self, kind: AreaKind) -> impl Iterator<Item = &Area> + Clone {
        self.areas.iter().filter(move |area| area.kind == kind)
    }

    #[inline]
    pub fn area(&self, name: Name) -> Option<&Area> {
        self.areas.get(if self.areas[0].name == name { 0 } else { *self.named.get(&name)? })
    }

    /// The number of indices: every cell, black and derived ones included.
    pub fn cell_count(&self) -> usize {
        self.black.len()
    }

    /// The place of a cell, black or not, among all cells.
    #[inline]
    pub fn index(&self, cell: Cell) -> Option<usize> {
        let area = self.area(cell.area())?;
        let offset = cell.row() * area.cols + cell.col();
        (cell.col() < area.cols && offset < area.count).then_some(area.start + offset)
    }

    pub fn cell(&self, index: usize) -> Cell {
        let area = &self.areas[self.areas.partition_point(|area| area.start <= index) - 1];
        area.name.at((index - area.start) / area.cols, (index - area.start) % area.cols)
    }

    #[inline]
    pub fn is_black(&self, index: usize) -> bool {
        self.black[index]
    }

    /// Whether the cell exists and holds a digit.
    #[inline]
    pub fn has(&self, cell: Cell) -> bool {
        self.index(cell).is_some_and(|index| !self.black[index])
    }

    /// Why a rule cannot name this cell, if it cannot.
    pub fn objection_to(&self, cell: Cell) -> Option<String> {
        if self.has(cell) {
            return None;
        }
        let names = || self.areas.iter().map(|area| area.name).filter(|&name| name != Name::MAIN).take(20).join(", ");
        Some(match self.area(cell.area()) {
            Some(_) if self.index(cell).is_some() && self.layout.is_gap(cell) => format!("{cell} lies in no grid"),
            Some(_) if self.index(cell).is_some() => format!("{cell} is black and holds no digit"),
            Some(area) => format!("{cell} is outside the {}x{} grid", area.rows(), area.cols),
            None if cell.area() == Name::MAIN => format!("{cell} needs a label in front, one of {}", names()),
            None if self.areas.len() == 1 && self.layout.grids.is_empty() => {
                format!("{cell} has a label, but the puzzle has one grid and no extra cells")
            }
            None => format!("{cell} is in no grid, slot or group of extra cells; there are {}", names()),
        })
    }

    /// The indices of the cells of every row, column, box and region of every grid, without black cells.
    pub fn houses(&self) -> &[Vec<usize>] {
        &self.houses
    }
}
