use crate::rules::prelude::*;
use crate::rules::shared::checks;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arrow(pub Cells);

impl Logic for Arrow {
    fn help() -> Help {
        Help {
            kind: "arrow",
            summary: "The digits along an arrow add up to the digit in its circle.",
            details: "The first cell is the circle. Digits may repeat. Each of several arrows from one circle is a \
                      clue of its own.",
            lying: "The total is not the digit in the circle.",
            example: r#"Arrow("r1c1-r1c4")"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        sampler.line(2..=4).map(Self)
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        self.0.to_vec()
    }

    fn validate(&self, _: &Board) -> Result<(), Malformed> {
        checks::at_least(&self.0, 2)
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        Outcome::compare(grid.digit(self.0[0]).into(), grid.total(&self.0[1..]), &self.0)
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        cx.equal_totals(&self.0[..1], &self.0[1..])
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![
            Mark::line(&self.0, Tint::Grey, Stroke::Arrow),
            Mark::figure(&self.0[..1], Figure::Circle, Tint::White, ""),
        ]
    }

    fn doubts(&self, _: &Board) -> Vec<String> {
        checks::jumps(&self.0)
    }
}
