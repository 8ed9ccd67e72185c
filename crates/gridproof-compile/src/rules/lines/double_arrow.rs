use crate::rules::prelude::*;
use crate::rules::shared::{checks, line};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DoubleArrow(pub Cells);

impl Composed for DoubleArrow {
    fn help() -> Help {
        Help {
            kind: "double_arrow",
            summary: "The digits between two circles add up to the same as the circles.",
            details: "The first and last cells are the circles. Digits may repeat.",
            lying: "The two totals differ.",
            example: r#"DoubleArrow("r1c1-r1c5")"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        sampler.line(3..=5).map(Self)
    }

    fn parts(&self, _: &Board) -> Result<Vec<Rule>, Malformed> {
        checks::at_least(&self.0, 3)?;
        let (first, inner, last) = line::ends(&self.0);
        Ok(vec![EqualSum(vec![vec![first, last].into(), inner.to_vec().into()]).into()])
    }

    fn own_cells(&self, _: &Board) -> Option<Vec<Cell>> {
        Some(self.0.to_vec())
    }

    fn own_marks(&self, _: &Board) -> Option<Vec<Mark>> {
        Some(line::with_ends(&self.0, Tint::Red, Figure::Circle))
    }

    fn own_doubts(&self, _: &Board) -> Vec<String> {
        checks::jumps(&self.0)
    }
}
