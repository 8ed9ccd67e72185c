//! What the solver finds besides the digits: regions, shading, a loop, the places of modifiers.
//!
//! A rule declares a layer, and the board then has it as a group of extra cells. So it belongs to the answer, is
//! reported, can be in the key, and any rule can name its cells, as in `shading:r1c1`.

use super::{Area, AreaKind, Board, BoardError, Cell, Effect, MAX_CELLS, Name};
use crate::marks::Tint;

const MAX_LAYERS: usize = 100;

/// Variables that a rule declares and that belong to the answer. Rules that declare the same layer share it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Layer {
    pub name: Name,
    /// The number of cells; `None` for one over each cell of the grids, which follow one another downwards.
    pub count: Option<usize>,
    /// The lowest and the highest value. Every cell rests at the lowest while no clue declares the layer.
    pub values: (i32, i32),
    pub look: Look,
    /// What it does to the values of the cells under it.
    pub effect: Option<Effect>,
    /// Whether it is a letter of a cipher: one cell, which differs from the other letters.
    pub is_letter: bool,
}

/// How a layer is drawn with a solution. A cell at rest shows nothing, except among `Numbers` and `Regions`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Look {
    /// A block of numbers beside the grid.
    Numbers,
    /// An outline round the cells of each value.
    Regions,
    Shade(Tint),
    /// A ring round the digit.
    Ring(Tint),
    /// A line to the cell on the right if the value has the bit 1, and to the one below if it has the bit 2.
    Path(Tint),
    /// Beside the first digit of its cell.
    SecondDigit,
    /// Not at all, since the clues or another layer show it.
    Unseen,
}

impl Layer {
    /// A value for each cell of the grid.
    pub const fn over_grid(name: &str, values: (i32, i32), look: Look) -> Self {
        Self { name: Name::known(name), count: None, values, look, effect: None, is_letter: false }
    }

    /// A row of so many values.
    pub const fn list(name: Name, count: usize, values: (i32, i32)) -> Self {
        Self { name, count: Some(count), values, look: Look::Numbers, effect: None, is_letter: false }
    }

    /// The cell of the layer over a cell of a grid. Over any other it is one that the board lacks.
    pub fn cell(&self, under: Cell, board: &Board) -> Cell {
        let grid = board.grids().position(|grid| grid == under.area());
        self.name.at(grid.map_or(MAX_CELLS, |grid| grid * board.rows() + under.row()), under.col())
    }

    /// The number of cells, and the length of a row.
    pub(super) fn size(&self, in_grids: usize, cols: usize) -> (usize, usize) {
        self.count.map_or((in_grids, cols), |count| (count, count))
    }

    /// Whether extra cells that the puzzle declares by this name can serve as the layer.
    fn fits(&self, area: &Area, in_grids: usize, cols: usize) -> bool {
        let values = (area.digits.lowest(), area.digits.highest());
        area.kind == AreaKind::Extra && (area.count, area.cols) == self.size(in_grids, cols) && values == self.values
    }
}

#[doc(hidden)]
impl Board {
    /// The layers that rules have declared, in that order.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// Whether the answer has more than the digits of the grids: extra cells of the layout, or layers.
    pub fn has_extra_cells(&self) -> bool {
        self.areas_of(AreaKind::Extra).next().is_some()
    }

    pub fn layer(&self, name: Name) -> Option<&Layer> {
        self.layers.iter().find(|layer| layer.name == name)
    }

    /// Whether the area is there only because a rule declares it.
    pub fn is_declared(&self, name: Name) -> bool {
        self.layer(name).is_some() && self.layout.extra.iter().all(|extra| extra.name != name)
    }

    /// Whether the area is shown on the grid alone, with no block of its own.
    pub fn is_overlaid(&self, name: Name) -> bool {
        self.is_declared(name) && self.layer(name).is_some_and(|layer| layer.look != Look::Numbers)
    }

    /// The cell of a grid under a cell of a layer.
    pub fn under(&self, cell: Cell) -> Option<Cell> {
        self.layer(cell.area()).filter(|layer| layer.count.is_none())?;
        Some(self.grids().nth(cell.row() / self.rows())?.at(cell.row() % self.rows(), cell.col()))
    }

    /// The board with this layer too; `None` if it has it already.
    pub fn with_layer(&self, layer: Layer) -> Result<Option<Self>, BoardError> {
        let objection = match self.layer(layer.name) {
            Some(known) if *known == layer => return Ok(None),
            Some(_) => format!("another rule gives the name {} to something else", layer.name),
            None if self.layers.len() == MAX_LAYERS => format!("the puzzle is over the limit of {MAX_LAYERS} layers"),
            None => return Self::layered(self.layout.clone(), [&self.layers[..], &[layer]].concat()).map(Some),
        };
        Err(BoardError { part: "extra", message: objection })
    }
}

impl Board {
    pub(super) fn validate_layers(&self, in_grids: usize) -> Result<(), BoardError> {
        let fits = |layer: &&Layer| self.area(layer.name).is_some_and(|area| layer.fits(area, in_grids, self.cols()));
        let own = self.areas_of(AreaKind::Slot).next().map_or(self.cell_count(), |slot| slot.start);
        let message = match self.layers.iter().find(|layer| !fits(layer)) {
            Some(layer) => format!("it needs the name {}, which a grid or other extra cells have", layer.name),
            None if own > MAX_CELLS => format!("the board has {own} cells with its layers, over the limit of 10,000"),
            None if !self.modifiers().is_empty() && self.layout.slots.is_some() => {
                "modifiers cannot be on grids that are placed into slots".into()
            }
            None => return Ok(()),
        };
        Err(BoardError { part: "extra", message })
    }
}
