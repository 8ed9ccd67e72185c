use crate::rules::prelude::*;
use crate::rules::shared::line;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SplitPea(pub Cells);

form!(SplitPea(Place::line(3, 5..=7)));

impl Logic for SplitPea {
    fn help() -> Help {
        Help {
            kind: "split_pea",
            summary: "The digits between two circles add up to the two-digit number that the circles spell, in one \
                      order or the other.",
            details: "The first and last cells are the circles. One counts tens and the other ones, on any board.",
            lying: "The total is neither number.",
            reads: Reads::WholeValues,
            example: r#"SplitPea("r1c1-r1c5")"#,
        }
    }

    by_formula!(|_, _| "sum(inner(cells)) in [number(first, last), number(last, first)]");

    fn marks(&self, _: &Board) -> Vec<Mark> {
        line::with_ends(&self.0, Tint::Green, Figure::Circle)
    }
}
