use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Even(pub Cell);

form!(Even(Place::CELL));

impl Logic for Even {
    fn help() -> Help {
        Help {
            kind: "even",
            summary: "The digit in a grey square is even.",
            details: "0 is even.",
            lying: "The digit is odd.",
            reads: Reads::Digits,
            example: r#"Even("r1c1")"#,
        }
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let digit = grid.digit(self.0);
        Outcome::check(digit & 1 == 0, &[self.0], || format!("{digit} is odd"))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        cx.such_that(self.0, |digit| digit % 2 == 0)
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::figure(&[self.0], Figure::Square, Tint::Grey, "")]
    }
}
