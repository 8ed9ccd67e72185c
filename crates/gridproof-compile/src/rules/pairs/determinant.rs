use crate::rules::prelude::*;
use crate::rules::shared::shapes;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Determinant {
    pub cells: Cells,
    pub value: i32,
}

form!(Determinant { cells: Place::CORNER, value: Number::Total });

impl Logic for Determinant {
    fn help() -> Help {
        Help {
            kind: "determinant",
            summary: "In a 2x2 square, top left times bottom right, less top right times bottom left, is the clue.",
            details: "The cells are in reading order. The clue has a sign: it may be 0 or negative.",
            lying: "The determinant is another.",
            reads: Reads::WholeValues,
            example: r#"Determinant(cells: "r4c1..r5c2", value: -2)"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let value = sampler.digit() * sampler.digit() - sampler.digit() * sampler.digit();
        Some(Self { cells: sampler.square()?, value })
    }

    fn validate(&self, _: &Board) -> Result<(), Malformed> {
        shapes::square(&self.cells)
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let digits = grid.values(&self.cells);
        Outcome::compare(self.value, digits[0] * digits[3] - digits[1] * digits[2], &self.cells)
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        // One diagonal is multiplied up; what that exceeds the clue by is then divided by the other.
        let by_diagonals = [0, 3, 1, 2].map(|corner| self.cells[corner]);
        let step = |&state: &Option<i64>, position, digit: i32| {
            let digit = i64::from(digit);
            match (position, state) {
                (0, _) => Some(Some(digit)),
                (1, Some(first)) => Some(Some(first * digit - i64::from(self.value))),
                // `None` stands for "a factor of 0 has settled it".
                (2, Some(0)) if digit == 0 => Some(None),
                (2, Some(product)) => (digit != 0 && product % digit == 0).then(|| Some(product / digit)),
                (_, needed) => needed.is_none_or(|needed| needed == digit).then_some(None),
            }
        };
        cx.value_fold(&by_diagonals, None, step, |_| true)
    }

    fn number_choices(&self, board: &Board) -> Vec<i32> {
        let (low, high) = span(&self.cells, board);
        let most = high.max(-low).pow(2) * if low < 0 { 2 } else { 1 };
        (-most..=most).collect()
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::figure(&self.cells, Figure::Disc, Tint::White, self.value)]
    }
}
