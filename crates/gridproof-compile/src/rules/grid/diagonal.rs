use crate::rules::prelude::*;
use crate::rules::shared::diagonals;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagonal(pub Cells);

form!(Diagonal(Place::DIAGONAL));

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
            reads: Reads::HeldDigits,
            example: r#"Diagonal("r1c1-r9c9")"#,
        }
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
