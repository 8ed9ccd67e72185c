//! The parts into which shading or a loop divides the grid.

use crate::rules::prelude::*;
use crate::rules::shared::track;

/// 1 over a shaded cell.
pub const SHADING: Layer = Layer::over_grid("shading", (0, 1), Look::Shade(Tint::Grey));

// Some cells of the grid, which the solver finds.
choice!(Part: Shaded, Unshaded, OnLoop, OffLoop);

impl Part {
    pub fn layer(self) -> Layer {
        match self {
            Self::Shaded | Self::Unshaded => SHADING,
            Self::OnLoop | Self::OffLoop => track::LAYER,
        }
    }

    /// Whether the cell is in this part of a filled grid.
    pub fn has(self, cell: Cell, grid: &Filled<'_>) -> bool {
        match self {
            Self::Shaded => grid.entry(SHADING.cell(cell, grid.board)) == 1,
            Self::Unshaded => !Self::Shaded.has(cell, grid),
            Self::OnLoop => !track::next_to(cell, grid).is_empty(),
            Self::OffLoop => !Self::OnLoop.has(cell, grid),
        }
    }

    /// Those of the cells that are in this part.
    pub fn among(self, cells: impl IntoIterator<Item = Cell>, grid: &Filled<'_>) -> Vec<Cell> {
        cells.into_iter().filter(|&cell| self.has(cell, grid)).collect()
    }

    /// True if every one of the cells is in this part.
    pub fn has_all(self, cells: &[Cell], grid: &Filled<'_>) -> Outcome {
        let strays = cells.iter().copied().filter(|&cell| !self.has(cell, grid)).collect_vec();
        Outcome::check(strays.is_empty(), &strays, || format!("{} is not {self}", strays.iter().join(", ")))
    }

    /// The cell is in this part.
    pub fn lower(self, cell: Cell, cx: &Lowering<'_>) -> Formula {
        match self {
            Self::Shaded => Formula::is(cx.var(SHADING.cell(cell, cx.board)), 1),
            Self::Unshaded => Formula::is(cx.var(SHADING.cell(cell, cx.board)), 0),
            Self::OnLoop => Formula::any(track::arms(cell, cx)),
            Self::OffLoop => !Self::OnLoop.lower(cell, cx),
        }
    }

    pub fn lower_all(self, cells: &[Cell], cx: &Lowering<'_>) -> Formula {
        Formula::all(cells.iter().map(|&cell| self.lower(cell, cx)))
    }
}

impl std::fmt::Display for Part {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Shaded => "shaded",
            Self::Unshaded => "unshaded",
            Self::OnLoop => "on the loop",
            Self::OffLoop => "off the loop",
        })
    }
}

/// Objects to an extra cell or a cell of a slot, over which there is no layer.
pub fn validate_cells(cells: &[Cell], board: &Board) -> Result<(), Malformed> {
    let stray = cells.iter().find(|cell| !board.grids().contains(&cell.area()));
    stray.map_or(Ok(()), |cell| Err(Malformed::new(format!("{cell} is not a cell of a grid")).at(cell)))
}

/// Every two of the cells that share an edge, as positions among them. The cells are in reading order.
pub fn edges_among(cells: &[Cell], board: &Board) -> Vec<(usize, usize)> {
    let steps = cells.iter().enumerate().cartesian_product([(0, 1), (1, 0)]);
    steps.filter_map(|((node, &cell), by)| Some((node, cells.binary_search(&board.step(cell, by)?).ok()?))).collect()
}

/// Every 2x2 square of every grid, in reading order.
pub fn squares(board: &Board) -> Vec<[Cell; 4]> {
    let square = |cell| Some([cell, board.step(cell, (0, 1))?, board.step(cell, (1, 0))?, board.step(cell, (1, 1))?]);
    board.grid_cells().into_iter().filter_map(square).collect()
}

/// The line in runs of one colour.
pub fn runs<'a>(line: &'a [Cell], grid: &'a Filled<'_>) -> impl Iterator<Item = &'a [Cell]> {
    line.chunk_by(|&a, &b| Part::Shaded.has(a, grid) == Part::Shaded.has(b, grid))
}

/// How far negative values can bring a running total down again.
pub fn most_regained(line: &[Cell], board: &Board) -> i64 {
    line.iter().map(|&cell| -i64::from(board.values_of(cell).into_iter().fold(0, i32::min))).sum()
}

/// Reading the cells in order through `step(state, is_shaded, value)` ends in a state that `accepts`.
pub fn fold<State: Clone + Eq + std::hash::Hash>(
    line: &[Cell],
    start: State,
    step: impl Fn(&State, bool, i32) -> Option<State>,
    accepts: impl Fn(&State) -> bool,
    cx: &mut Lowering<'_>,
) -> Formula {
    let read = line.iter().flat_map(|&cell| [SHADING.cell(cell, cx.board), cell]).collect_vec();
    let either = |(state, colour): &(State, Option<bool>), _, value: i32| match *colour {
        None => Some((state.clone(), Some(value == 1))),
        Some(is_shaded) => Some((step(state, is_shaded, value)?, None)),
    };
    cx.value_fold(&read, (start, None), either, |(state, _)| accepts(state))
}
