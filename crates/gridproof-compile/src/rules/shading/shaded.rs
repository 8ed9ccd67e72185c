use crate::rules::prelude::*;
use crate::rules::shared::part::{self, Part};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shaded(pub Cells);
form!(Shaded(Place::shading(1..=3)));

impl Logic for Shaded {
    fn help() -> Help {
        Help {
            kind: "shaded",
            summary: "A cell with a grey circle is shaded.",
            details: "The shading is part of the answer. Other rules, such as `YinYang`, say what else holds of it.",
            lying: "Some such cell is unshaded.",
            reads: Reads::Nothing,
            example: r#"Shaded("r1c1 r5c5")"#,
        }
    }

    fn layers(&self, _: &Board) -> Vec<Layer> {
        vec![Part::Shaded.layer()]
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        part::validate_cells(&self.0, board)
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        Part::Shaded.has_all(&self.0, grid)
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        Part::Shaded.lower_all(&self.0, cx)
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        self.0.iter().map(|&cell| Mark::figure(&[cell], Figure::Circle, Tint::Grey, "")).collect()
    }
}
