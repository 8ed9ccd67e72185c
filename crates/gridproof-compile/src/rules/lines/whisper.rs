use crate::rules::prelude::*;
use crate::rules::shared::line;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Whisper {
    pub cells: Cells,
    pub gap: i32,
}

form!(Whisper { cells: Place::line(1, 2..=4).telling(2), gap: Number::Gap(0..=3) });

impl Logic for Whisper {
    fn help() -> Help {
        Help {
            kind: "whisper",
            summary: "Neighbours on a whisper line differ by at least its gap.",
            details: "A Dutch whisper has a gap of 4. A loop ends on its first cell.",
            lying: "Some two neighbours on the line are closer.",
            reads: Reads::Values,
            example: r#"Whisper(cells: "r1c1-r1c4", gap: 4)"#,
        }
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let fault = format!("differ by less than {}", self.gap);
        line::judge_pairs(
            grid,
            line::steps(&self.cells),
            |a, b| a.max(b) - a.min(b) >= self.gap.saturating_mul(grid.unit()),
            &fault,
        )
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        cx.value_steps(&self.cells, |a, b| (a - b).abs() >= self.gap.saturating_mul(cx.unit()))
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::line(&self.cells, if self.gap == 4 { Tint::Orange } else { Tint::Green }, Stroke::Thick)]
    }
}
