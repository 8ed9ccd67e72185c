use std::cmp::Ordering;

use crate::rules::prelude::*;
use crate::rules::shared::{fortress, shapes};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AntiFortress(pub Cells);

impl Logic for AntiFortress {
    fn help() -> Help {
        Help {
            kind: "anti_fortress",
            summary: "A shaded digit is smaller than each unshaded digit that shares an edge with it.",
            details: "List all shaded cells in one clue: two shaded neighbours are not compared.",
            lying: "Some shaded digit is not smaller than an unshaded neighbour.",
            example: r#"AntiFortress("r2c2 r2c3 r5c5")"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        sampler.cage(1..=3).map(Self)
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        self.0.to_vec()
    }

    fn validate(&self, _: &Board) -> Result<(), Malformed> {
        shapes::shading(&self.0)
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        fortress::evaluate(&self.0, Ordering::Less, grid)
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        fortress::lower(&self.0, |shaded, unshaded| shaded < unshaded, cx)
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::Shade { cells: self.0.to_vec(), tint: Tint::Blue }]
    }
}
