use crate::rules::prelude::*;
use crate::rules::shared::{digit_list, shapes};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exclusion {
    pub cells: Cells,
    pub digits: Vec<i32>,
}

form!(Exclusion { cells: Place::CORNER, digits: Number::Digit });

impl Logic for Exclusion {
    fn help() -> Help {
        Help {
            kind: "exclusion",
            summary: "None of the digits in a circle is in the four cells round it.",
            details: "The cells are a 2x2 square, in any order. Each digit is banned by itself.",
            lying: "At least one of the digits is there.",
            reads: Reads::HeldDigits,
            example: r#"Exclusion(cells: "r2c7..r3c8", digits: [6, 7])"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        Some(Self { cells: sampler.square()?, digits: digit_list::sample(sampler, 2) })
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        shapes::square(&self.cells.iter().copied().sorted().collect_vec())?;
        digit_list::validate(&self.digits, board.digits_of(self.cells[0]))
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let offender = self
            .cells
            .iter()
            .cartesian_product(&self.digits)
            .find(|&(&cell, digit)| grid.held(&[cell]).contains(digit));
        offender.map_or(Outcome::TRUE, |(&cell, digit)| Outcome::false_at([cell], format!("{cell} holds {digit}")))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        !Formula::any(self.digits.iter().map(|&digit| cx.occurs(&self.cells, digit)))
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::figure(&self.cells, Figure::Disc, Tint::Red, self.digits.iter().join(" "))]
    }
}
