use crate::rules::prelude::*;
use crate::rules::shared::line;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ParityBridge(pub Cells);

form!(ParityBridge(Place::line(3, 4..=6).distinct()));

impl Logic for ParityBridge {
    fn help() -> Help {
        Help {
            kind: "parity_bridge",
            summary: "One circle of the line is odd and counts the odd digits between the circles; the other is even \
                      and counts the even ones.",
            details: "The first and last cells are the circles, and are not counted.",
            lying: "The circles are both odd or both even, or a count is wrong.",
            reads: Reads::Digits,
            example: r#"ParityBridge("r3c1-r3c4-r6c4")"#,
        }
    }

    by_formula!(|_, _| "odd(first + last) and first + last == len(inner(cells))
            and count(odd(x) for x in inner(cells)) == (first if odd(first) else last)");

    fn marks(&self, _: &Board) -> Vec<Mark> {
        line::with_ends(&self.0, Tint::Red, Figure::Circle)
    }
}
