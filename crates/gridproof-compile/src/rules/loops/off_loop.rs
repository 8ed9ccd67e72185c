use crate::rules::prelude::*;
use crate::rules::shared::part::{self, Part};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OffLoop(pub Cells);
form!(OffLoop(Place::shading(1..=3)));

impl Logic for OffLoop {
    fn help() -> Help {
        Help {
            kind: "off_loop",
            summary: "The loop or path avoids each cell with a red square.",
            details: "It goes with `Loop` or `Path`.",
            lying: "Some such cell is visited.",
            reads: Reads::Nothing,
            example: r#"OffLoop("r1c1 r5c5")"#,
        }
    }

    fn layers(&self, _: &Board) -> Vec<Layer> {
        vec![Part::OffLoop.layer()]
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        part::validate_cells(&self.0, board)
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        Part::OffLoop.has_all(&self.0, grid)
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        Part::OffLoop.lower_all(&self.0, cx)
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        self.0.iter().map(|&cell| Mark::figure(&[cell], Figure::Square, Tint::Red, "")).collect()
    }
}
