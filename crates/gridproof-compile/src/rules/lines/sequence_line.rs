use crate::rules::prelude::*;
use crate::rules::shared::{checks, line};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SequenceLine(pub Cells);

impl Logic for SequenceLine {
    fn help() -> Help {
        Help {
            kind: "sequence_line",
            summary: "The digits along the line go up or down in equal steps.",
            details: "The step may be 0.",
            lying: "The steps are not all the same.",
            example: r#"SequenceLine("r1c1-r1c4")"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        sampler.line(2..=4).map(Self)
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        self.0.to_vec()
    }

    fn validate(&self, _: &Board) -> Result<(), Malformed> {
        checks::at_least(&self.0, 1)
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let digits = grid.digits(&self.0);
        let is_even = digits.windows(2).map(|step| step[1] - step[0]).all_equal();
        Outcome::check(is_even, &self.0, || format!("{} has unequal steps", digits.iter().join(" ")))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        Formula::all(self.0.windows(3).map(|three| {
            let digits = cx.digits_among(three);
            let rows = digits.iter().cartesian_product(digits.iter()).map(|(a, b)| vec![a, b, 2 * b - a]);
            Formula::table(cx.vars(three), rows.filter(|row| digits.contains(row[2])))
        }))
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::line(&self.0, Tint::Grey, Stroke::Dashed)]
    }

    fn doubts(&self, _: &Board) -> Vec<String> {
        line::doubts(&self.0, 3)
    }
}
