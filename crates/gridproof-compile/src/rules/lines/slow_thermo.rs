use crate::rules::prelude::*;
use crate::rules::shared::line;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SlowThermo(pub Cells);

form!(SlowThermo(Place::line(1, 2..=4).telling(2)));

impl Logic for SlowThermo {
    fn help() -> Help {
        Help {
            kind: "slow_thermo",
            summary: "Digits never fall along a slow thermometer, from its bulb.",
            details: "The first cell is the bulb.",
            lying: "Some step falls.",
            reads: Reads::Values,
            example: r#"SlowThermo("r1c1-r4c4")"#,
        }
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        line::judge_pairs(grid, line::steps(&self.0), |a, b| b - a >= 0, "fall")
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        cx.value_steps(&self.0, |a, b| a <= b)
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        line::with_bulb(&self.0, Stroke::Dashed)
    }
}
