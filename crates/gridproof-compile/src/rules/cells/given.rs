use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Given {
    pub cell: Cell,
    pub digit: i32,
}

impl Logic for Given {
    fn help() -> Help {
        Help {
            kind: "given",
            summary: "The cell holds the digit.",
            details: "Givens are usually typed as a grid, under `givens`. The id of a given is its cell.",
            lying: "The cell holds any other digit.",
            example: r#"Given(cell: "r1c1", digit: 4)"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        Some(Self { cell: sampler.cell()?, digit: sampler.digit() })
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        vec![self.cell]
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        let digits = board.digits_of(self.cell);
        Malformed::unless(digits.contains(self.digit), || {
            format!("{} is given {}, but holds {} to {}", self.cell, self.digit, digits.lowest(), digits.highest())
        })
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        Outcome::compare(self.digit, grid.digit(self.cell), &[self.cell])
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        cx.is(self.cell, self.digit)
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::Digit { cell: self.cell, digit: self.digit }]
    }
}
