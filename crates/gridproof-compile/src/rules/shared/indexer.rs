//! A cell whose digit says where in its row, column or box the number of its own place stands.

use crate::Frame;
use crate::rules::prelude::*;

/// The boxes, or else the irregular regions, each in reading order. Black cells keep their places.
pub fn regions_with_black(board: &Board, grid: Name) -> Vec<Vec<Cell>> {
    regions_by_grid(board, grid).concat()
}

/// The same, apart for each overlapping grid.
pub fn regions_by_grid(board: &Board, grid: Name) -> Vec<Vec<Vec<Cell>>> {
    let layout = board.layout();
    let moved = |region: &Vec<Cell>| region.iter().map(|cell| grid.at(cell.row(), cell.col())).sorted().collect();
    let regions = |frame: Frame| match layout.boxes {
        Some(shape) => frame.blocks(shape).map(|block| block.places(grid).collect()).collect(),
        None => {
            layout.regions.iter().filter(|region| region.iter().all(|&cell| frame.contains(cell))).map(moved).collect()
        }
    };
    layout.frames().into_iter().map(regions).collect()
}

pub struct Indexer {
    pub cell: Cell,
    /// The places of its house in order, itself and black ones included.
    pub house: Vec<Cell>,
}

impl Indexer {
    /// The indexer of those places in the cell's area that pass the test.
    pub fn among(board: &Board, cell: Cell, test: impl Fn(&Cell) -> bool) -> Self {
        Self { cell, house: board.area(cell.area()).into_iter().flat_map(|area| area.places()).filter(test).collect() }
    }

    fn own_place(&self) -> i32 {
        self.house.iter().take_while(|&&other| other != self.cell).count() as i32 + 1
    }

    pub fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let (cell, digit, place) = (self.cell, grid.digit(self.cell), self.own_place());
        match usize::try_from(digit - 1).ok().and_then(|index| self.house.get(index)) {
            Some(&target) if grid.board.has(target) => {
                Outcome::check(grid.digit(target) == place, &[cell, target], || {
                    format!("{cell} points to {target}, which holds {} and not {place}", grid.digit(target))
                })
            }
            _ => Outcome::false_at([cell], format!("the {digit} in {cell} points to no digit")),
        }
    }

    pub fn lower(&self, cx: &Lowering<'_>) -> Formula {
        let targets: Vec<_> = (1..).zip(&self.house).filter(|(_, target)| cx.board.has(**target)).collect();
        let points = Formula::within(cx.var(self.cell), targets.iter().map(|&(digit, _)| digit).collect());
        let place = self.own_place();
        let cases = targets.iter().map(|&(digit, &target)| cx.is(self.cell, digit).implies(cx.is(target, place)));
        Formula::all(cases.chain([points]))
    }
}
