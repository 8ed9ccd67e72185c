use crate::rules::prelude::*;
use crate::rules::shared::part::{self, Part};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct No2x2(pub Part);
form!(No2x2: typed);

impl Logic for No2x2 {
    fn help() -> Help {
        Help {
            kind: "no_2x2",
            summary: "No 2x2 square is wholly of one kind of cell.",
            details: "The kind is `Shaded`, `Unshaded`, `OnLoop` or `OffLoop`. A square with a black cell is free.",
            lying: "Some 2x2 square is.",
            reads: Reads::Nothing,
            example: "No2x2(Shaded)",
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        Part::sample(sampler).map(Self)
    }

    fn layers(&self, _: &Board) -> Vec<Layer> {
        vec![self.0.layer()]
    }

    fn sentence(&self, _: &Board) -> Option<String> {
        Some(format!("No 2x2 square is wholly {}.", self.0))
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let full = part::squares(grid.board).into_iter().find(|square| self.0.has_all(square, grid).holds());
        full.map_or(Outcome::TRUE, |square| {
            Outcome::false_at(square, format!("the square at {} is wholly {}", square[0], self.0))
        })
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        Formula::all(part::squares(cx.board).iter().map(|square| !self.0.lower_all(square, cx)))
    }
}
