use crate::rules::prelude::*;
use crate::rules::shared::part::{self, Part};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unshaded(pub Cells);
form!(Unshaded(Place::shading(1..=3)));

impl Logic for Unshaded {
    fn help() -> Help {
        Help {
            kind: "unshaded",
            summary: "A cell with a white circle is unshaded.",
            details: "The shading is part of the answer. Other rules, such as `YinYang`, say what else holds of it.",
            lying: "Some such cell is shaded.",
            reads: Reads::Nothing,
            example: r#"Unshaded("r1c1 r5c5")"#,
        }
    }

    fn layers(&self, _: &Board) -> Vec<Layer> {
        vec![Part::Unshaded.layer()]
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        part::validate_cells(&self.0, board)
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        Part::Unshaded.has_all(&self.0, grid)
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        Part::Unshaded.lower_all(&self.0, cx)
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        self.0.iter().map(|&cell| Mark::figure(&[cell], Figure::Circle, Tint::White, "")).collect()
    }
}
