use crate::AreaKind;
use crate::rules::prelude::*;
use crate::rules::shared::checks;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MetaSudoku(pub Cells);

form!(MetaSudoku: typed);

/// One cell of the meta grid.
struct MetaCell {
    cell: Cell,
    row: usize,
    col: usize,
}

impl MetaSudoku {
    /// The height and width of a box of the meta grid, and the shaded cells that fill it, in reading order.
    fn layout(&self, board: &Board) -> Option<((usize, usize), Vec<Cell>)> {
        let shaded = self.0.iter().copied().sorted().collect_vec();
        let (height, width) =
            (shaded.iter().unique_by(|cell| cell.row()).count(), shaded.iter().unique_by(|cell| cell.col()).count());
        if height * width == shaded.len() {
            return Some(((height, width), shaded));
        }
        let (box_height, box_width) = board.layout().boxes?;
        let box_of = |cell: &Cell| (cell.row() / box_height, cell.col() / box_width);
        let shape = (board.rows() / box_height, board.cols() / box_width);
        let one_in_each = shaded.len() == shape.0 * shape.1 && shaded.iter().map(box_of).all_unique();
        one_in_each.then(|| (shape, shaded.into_iter().sorted_by_key(box_of).collect()))
    }

    fn places(&self, board: &Board) -> Vec<MetaCell> {
        let (Some(((height, width), shaded)), Some((rows, cols))) = (self.layout(board), board.layout().slots) else {
            return Vec::new();
        };
        let place = |(row, col, (offset, cell)): (usize, usize, (usize, &Cell))| MetaCell {
            cell: Name::slot(row, col).at(cell.row(), cell.col()),
            row: row * height + offset / width,
            col: col * width + offset % width,
        };
        itertools::iproduct!(0..rows, 0..cols, shaded.iter().enumerate()).map(place).collect()
    }

    fn shaded_in(&self, area: Name) -> Vec<Cell> {
        self.0.iter().map(|cell| area.at(cell.row(), cell.col())).collect()
    }
}

impl Logic for MetaSudoku {
    fn help() -> Help {
        Help {
            kind: "meta_sudoku",
            summary: "The shaded cells of the grid in each slot, in their layout, are one box of a further Sudoku.",
            details: "List the shaded cells once, without a label: they are the same in every grid. They form whole \
                      rows and columns, as the nine box centres do, or else there is one in each box. Digits differ in \
                      each row, column and box of the meta grid.",
            lying: "A digit repeats in a row, column or box of the meta grid.",
            reads: Reads::OnlyDigits,
            example: r#"Puzzle(size: 4, grids: {"A": "", "B": "", "C": "", "D": ""}, slots: (2, 2), rules: [MetaSudoku("r2c2..r3c3")])"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        Some(Self(sampler.square()?.iter().map(|cell| Cell::new(cell.row(), cell.col())).collect()))
    }

    fn cells(&self, board: &Board) -> Vec<Cell> {
        // No more cells can be shaded than a grid has, and validation says so.
        let slots = board.areas_of(AreaKind::Slot).filter(|slot| self.0.len() <= slot.count);
        slots.flat_map(|slot| self.shaded_in(slot.name)).collect()
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        Malformed::unless(board.layout().slots.is_some(), || {
            "needs labelled grids that are placed into `slots`".into()
        })?;
        if let Some(cell) = self.0.iter().find(|cell| cell.area() != Name::MAIN) {
            return Err(Malformed::new(format!("{cell} has a label, but the shading is that of every grid")).at(cell));
        }
        checks::at_least(&self.0, 1)?;
        checks::no_cell_twice(&self.0)?;
        let digits = board.digits().len();
        Malformed::unless(self.0.len() <= digits, || {
            format!("a box of {} cells is too large for {digits} digits", self.0.len())
        })?;
        let side = self.places(board).iter().map(|place| place.row.max(place.col) + 1).max();
        let side = side.ok_or_else(|| {
            Malformed::new("the shaded cells neither form whole rows and columns, nor are one in each box")
        })?;
        Malformed::unless(side <= digits, || {
            format!("a meta grid with a side of {side} is too large for {digits} digits")
        })
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let places = self.places(grid.board);
        let sees = |(a, b): &(&MetaCell, &MetaCell)| a.row == b.row || a.col == b.col || a.cell.area() == b.cell.area();
        Outcome::all(
            places.iter().tuple_combinations().filter(sees).map(|(a, b)| grid.all_different(&[a.cell, b.cell])),
        )
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let places = self.places(cx.board);
        let lines = |key: fn(&MetaCell) -> usize| {
            let line =
                |number| places.iter().filter(|place| key(place) == number).map(|place| place.cell).collect_vec();
            places.iter().map(key).unique().map(line).collect_vec()
        };
        // Every grid is in some slot, so its own shaded cells differ too; that prunes before any grid is placed.
        let holders = cx.board.areas().iter().filter(|area| area.kind != AreaKind::Extra);
        let boxes = holders.map(|area| self.shaded_in(area.name));
        let houses = boxes.chain(lines(|place| place.row)).chain(lines(|place| place.col));
        Formula::all(houses.map(|house| cx.all_different(&house)))
    }

    fn marks(&self, board: &Board) -> Vec<Mark> {
        let areas = board.areas().iter().filter(|area| area.kind != crate::AreaKind::Extra);
        areas.map(|area| Mark::Shade { cells: self.shaded_in(area.name), tint: Tint::Grey }).collect()
    }

    fn footprint(&self, _: &Board) -> Vec<[Cell; 2]> {
        vec![[Cell::new(0, 0); 2]]
    }
}
