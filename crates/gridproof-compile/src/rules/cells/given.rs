use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Given {
    pub cell: Cell,
    pub digit: i32,
}

form!(Given { cell: Place::CELL, digit: Number::Digit });

impl Logic for Given {
    fn help() -> Help {
        Help {
            kind: "given",
            summary: "The cell holds the digit.",
            details: "Givens are usually typed as a grid, under `givens`. The id of a given is its cell.",
            lying: "The cell holds any other digit.",
            reads: Reads::HeldDigits,
            example: r#"Given(cell: "r1c1", digit: 4)"#,
        }
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        let digits = board.digits_of(self.cell);
        Malformed::unless(digits.contains(self.digit), || {
            format!("{} is given {}, but holds {} to {}", self.cell, self.digit, digits.lowest(), digits.highest())
        })
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let held = grid.held(&[self.cell]);
        Outcome::check(held.contains(&self.digit), &[self.cell], || {
            format!("says {}, is {}", self.digit, held.iter().join(" and "))
        })
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        cx.is(self.cell, self.digit)
    }

    fn marks(&self, board: &Board) -> Vec<Mark> {
        let Self { cell, digit } = *self;
        match board.under(cell).filter(|_| board.is_overlaid(cell.area())) {
            Some(under) => vec![Mark::Pencil { cell: under, text: format!("{} {digit}", cell.area()) }],
            None => vec![Mark::Digit { cell, digit }],
        }
    }
}
