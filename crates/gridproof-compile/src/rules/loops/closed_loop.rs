use crate::rules::prelude::*;
use crate::rules::shared::track::{self, Touch};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Loop {
    #[serde(default, skip_serializing_if = "Touch::is_free")]
    pub touch: Touch,
}
form!(Loop: typed);

const SUMMARY: &str =
    "Draw one closed loop that steps across the edges of cells, and neither branches nor crosses itself.";

impl Logic for Loop {
    fn help() -> Help {
        Help {
            kind: "loop",
            summary: SUMMARY,
            details: "`Loop()` may touch itself. With `touch: AtCorners` it does not run beside itself, and with \
                      `touch: Never` it does not touch at a corner either. Each grid has a loop of its own. It is part \
                      of the answer, as the cells `loop:r1c1` and so on: 1 for a step to the right, 2 for a step down, \
                      and 3 for both.",
            lying: "The steps are no such loop.",
            reads: Reads::Nothing,
            example: "Loop(touch: Never)",
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        Some(Self { touch: Touch::sample(sampler)? })
    }

    fn layers(&self, _: &Board) -> Vec<Layer> {
        vec![track::LAYER]
    }

    fn sentence(&self, _: &Board) -> Option<String> {
        Some(format!("{SUMMARY} {}", self.touch.words()))
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        Outcome::all(grid.board.grids().filter_map(|name| track::trace(name, true, self.touch, grid).err()))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        Formula::all(cx.board.grids().map(|grid| track::lower(grid, self.touch, |_| false, cx)))
    }
}
