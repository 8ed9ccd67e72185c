use crate::rules::prelude::*;
use crate::rules::shared::checks;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pencilmark {
    pub cell: Cell,
    pub digits: Vec<i32>,
}

form!(Pencilmark { cell: Place::CELL; digits });

impl Logic for Pencilmark {
    fn help() -> Help {
        Help {
            kind: "pencilmark",
            summary: "The cell holds one of the small digits printed in it.",
            details: "With no digits it cannot hold.",
            lying: "The cell holds a digit that is not listed.",
            reads: Reads::HeldDigits,
            example: r#"Pencilmark(cell: "r1c1", digits: [2, 4, 7])"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        Some(Self { cell: sampler.cell()?, digits: (0..sampler.number(0..=3)).map(|_| sampler.digit()).collect() })
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        checks::digits_fit(&self.digits, board.digits_of(self.cell))
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let held = grid.held(&[self.cell]);
        Outcome::check(held.iter().any(|digit| self.digits.contains(digit)), &[self.cell], || {
            format!("{} is not listed", held[0])
        })
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        if !cx.is_plain() {
            return Formula::any(self.digits.iter().map(|&digit| cx.is(self.cell, digit)));
        }
        Formula::within(cx.var(self.cell), self.digits.iter().copied().collect())
    }

    fn marks(&self, board: &Board) -> Vec<Mark> {
        let gap = if board.digits_of(self.cell).highest() > 9 { " " } else { "" };
        vec![Mark::Pencil { cell: self.cell, text: self.digits.iter().join(gap) }]
    }

    fn doubts(&self, _: &Board) -> Vec<String> {
        self.digits.is_empty().then(|| "has no digits, so it cannot hold".into()).into_iter().collect()
    }
}
