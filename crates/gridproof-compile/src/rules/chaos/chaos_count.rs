use crate::rules::prelude::*;
use crate::rules::shared::chaos;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChaosCount {
    pub cell: Cell,
    #[serde(default, skip_serializing_if = "<[Cell]>::is_empty")]
    pub among: Cells,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub others_only: bool,
}

form!(ChaosCount: typed);

impl ChaosCount {
    fn counted(&self, board: &Board) -> Vec<Cell> {
        if !self.among.is_empty() {
            return self.among.to_vec();
        }
        let around = Direction::STRAIGHT.into_iter().chain(Direction::DIAGONAL);
        [self.cell].into_iter().chain(around.filter_map(|way| board.step(self.cell, way.step())).sorted()).collect()
    }
}

impl Logic for ChaosCount {
    fn help() -> Help {
        Help {
            kind: "chaos_count",
            summary: "The digit counts those of the cell and its eight neighbours that lie in its region.",
            details: "It goes with `ChaosConstruction`. With `among`, it counts the listed cells that lie in the \
                      region of the first. With `others_only: true` that first cell does not count itself.",
            lying: "Another number of the cells lie in the region.",
            reads: Reads::OnlyDigits,
            example: r#"Puzzle(size: 4, boxes: None, rules: [ChaosConstruction, ChaosCount(cell: "r2c2")])"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        Some(Self { cell: sampler.cell()?, among: sampler.scattered(0..=4)?, others_only: sampler.random.coin() })
    }

    fn cells(&self, board: &Board) -> Vec<Cell> {
        [self.cell].into_iter().chain(self.counted(board)).unique().collect()
    }

    fn layers(&self, board: &Board) -> Vec<Layer> {
        chaos::layer(board).into_iter().collect()
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        chaos::validate(board, &self.counted(board))
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let labels = self.counted(grid.board).into_iter().map(|cell| grid.digit(chaos::label_of(cell))).collect_vec();
        let alike = labels.iter().skip(self.others_only.into()).filter(|&&label| label == labels[0]).count();
        Outcome::compare(grid.digit(self.cell), alike as i32, &self.cells(grid.board))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let counted = self.counted(cx.board);
        let alike = counted[1..].iter().map(|&other| chaos::same_region(counted[0], other, cx));
        Formula::count_is(alike, cx.var(self.cell), i32::from(self.others_only) - 1)
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        let listed = (!self.among.is_empty()).then(|| Mark::Shade { cells: self.among.to_vec(), tint: Tint::Orange });
        listed.into_iter().chain([Mark::figure(&[self.cell], Figure::Circle, Tint::White, "")]).collect()
    }
}
