use crate::rules::prelude::*;
use crate::rules::shared::part::{self, Part};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OnLoop(pub Cells);
form!(OnLoop(Place::shading(1..=3)));

impl Logic for OnLoop {
    fn help() -> Help {
        Help {
            kind: "on_loop",
            summary: "The loop or path visits each cell with a blue circle.",
            details: "It goes with `Loop` or `Path`.",
            lying: "Some such cell is not visited.",
            reads: Reads::Nothing,
            example: r#"OnLoop("r1c1 r5c5")"#,
        }
    }

    fn layers(&self, _: &Board) -> Vec<Layer> {
        vec![Part::OnLoop.layer()]
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        part::validate_cells(&self.0, board)
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        Part::OnLoop.has_all(&self.0, grid)
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        Part::OnLoop.lower_all(&self.0, cx)
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        self.0.iter().map(|&cell| Mark::figure(&[cell], Figure::Circle, Tint::Blue, "")).collect()
    }
}
