use crate::rules::prelude::*;
use crate::rules::shared::checks;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DisjointBoxes {
    pub height: usize,
    pub width: usize,
}

form!(DisjointBoxes: typed);

impl Logic for DisjointBoxes {
    fn help() -> Help {
        Help {
            kind: "disjoint_boxes",
            summary: "With the grid cut into rectangles of this shape, cells at the same place in them differ.",
            details: "The rectangles need not be the puzzle's boxes; where they are, `DisjointGroups` says the same.",
            lying: "Some two cells at the same place in their rectangles hold the same digit.",
            reads: Reads::HeldDigits,
            example: "DisjointBoxes(height: 3, width: 3)",
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        Some(Self { height: sampler.number(2..=3), width: sampler.number(2..=4) })
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        checks::one_grid(board)?;
        let Self { height, width } = *self;
        Malformed::unless(board.rows().is_multiple_of(height) && board.cols().is_multiple_of(width), || {
            format!("rectangles of {height}x{width} do not tile the {}x{} grid", board.rows(), board.cols())
        })
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let place = |cell: &Cell| (cell.area(), cell.row() % self.height, cell.col() % self.width);
        let groups = grid.board.grid_cells().into_iter().into_group_map_by(place);
        Outcome::all(groups.values().sorted().map(|group| grid.all_different(group)))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let board = cx.board;
        let groups = itertools::iproduct!(board.grids(), 0..self.height, 0..self.width).map(|(name, top, left)| {
            let places =
                (top..board.rows()).step_by(self.height).cartesian_product((left..board.cols()).step_by(self.width));
            places.map(|(row, col)| name.at(row, col)).filter(|&cell| board.has(cell)).collect_vec()
        });
        Formula::all(groups.map(|group| cx.all_different(&group)))
    }
}
