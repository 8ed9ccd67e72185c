use crate::rules::prelude::*;
use crate::rules::shared::diagonals;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagonal(pub Cells);

impl Diagonal {
    /// From the top left to the bottom right of a square grid.
    pub fn falling(size: usize) -> Self {
        Self(diagonals::falling(Name::MAIN, size))
    }

    /// From the bottom left to the top right of a square grid.
    pub fn rising(size: usize) -> Self {
        Self(diagonals::rising(Name::MAIN, size))
    }
}

impl Logic for Diagonal {
    fn help() -> Help {
        Help {
            kind: "diagonal",
            summary: "The digits on a marked diagonal differ.",
            details: "Each diagonal is a clue, so Diagonal Sudoku has two. A diagonal runs from edge to edge, may be \
                      a short one, and passes over black cells.",
            lying: "A digit repeats on the diagonal.",
            example: r#"Diagonal("r1c1-r9c9")"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        diagonals::sample(sampler).map(Self)
    }

    fn cells(&self, board: &Board) -> Vec<Cell> {
        diagonals::open_cells(&self.0, board)
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        diagonals::validate(&self.0, board)
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        grid.all_different(&self.cells(grid.board))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        cx.all_different(&self.cells(cx.board))
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::line(&self.0, Tint::Blue, Stroke::Thin)]
    }
}
