use crate::rules::prelude::*;
use crate::rules::shared::line;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DoubleArrow(pub Cells);

form!(DoubleArrow(Place::line(3, 3..=5)));

impl Composed for DoubleArrow {
    fn help() -> Help {
        Help {
            kind: "double_arrow",
            summary: "The digits between two circles add up to the same as the circles.",
            details: "The first and last cells are the circles. Digits may repeat.",
            lying: "The two totals differ.",
            reads: Reads::Values,
            example: r#"DoubleArrow("r1c1-r1c5")"#,
        }
    }

    fn parts(&self, _: &Board) -> Result<Vec<Rule>, Malformed> {
        let (first, inner, last) = line::ends(&self.0);
        Ok(vec![EqualSum(vec![vec![first, last].into(), inner.to_vec().into()]).into()])
    }

    fn own_marks(&self, _: &Board) -> Option<Vec<Mark>> {
        Some(line::with_ends(&self.0, Tint::Red, Figure::Circle))
    }
}
