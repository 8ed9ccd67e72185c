use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Odd(pub Cell);

form!(Odd(Place::CELL));

impl Logic for Odd {
    fn help() -> Help {
        Help {
            kind: "odd",
            summary: "The digit in a grey circle is odd.",
            details: "",
            lying: "The digit is even.",
            reads: Reads::Digits,
            example: r#"Odd("r1c1")"#,
        }
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let digit = grid.digit(self.0);
        Outcome::check(digit & 1 == 1, &[self.0], || format!("{digit} is even"))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        cx.such_that(self.0, |digit| digit % 2 != 0)
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::figure(&[self.0], Figure::Circle, Tint::Grey, "")]
    }
}
