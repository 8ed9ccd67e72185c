use crate::rules::prelude::*;
use crate::rules::shared::line;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Thermo(pub Cells);

form!(Thermo(Place::line(1, 2..=4).telling(2)));

impl Logic for Thermo {
    fn help() -> Help {
        Help {
            kind: "thermo",
            summary: "Digits rise strictly along a thermometer, from its bulb.",
            details: "The first cell is the bulb. Steps may be larger than 1. A thermometer that branches is several \
                      lines.",
            lying: "Some step does not rise.",
            reads: Reads::Values,
            example: r#"Thermo("r1c1-r1c4")"#,
        }
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        line::judge_pairs(grid, line::steps(&self.0), |a, b| b - a >= 1, "do not rise")
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        cx.value_steps(&self.0, |a, b| a < b)
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        line::with_bulb(&self.0, Stroke::Thick)
    }
}
