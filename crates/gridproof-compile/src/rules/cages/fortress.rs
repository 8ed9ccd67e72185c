use std::cmp::Ordering;

use crate::rules::prelude::*;
use crate::rules::shared::{fortress, shapes};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fortress(pub Cells);

impl Logic for Fortress {
    fn help() -> Help {
        Help {
            kind: "fortress",
            summary: "A shaded digit is greater than each unshaded digit that shares an edge with it.",
            details: "List all shaded cells in one clue: two shaded neighbours are not compared. `Shading` takes them \
                      as a map.",
            lying: "Some shaded digit is not greater than an unshaded neighbour.",
            example: r#"Fortress("r2c2 r2c3 r5c5")"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        sampler.scattered(1..=3).map(Self)
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        self.0.to_vec()
    }

    fn validate(&self, _: &Board) -> Result<(), Malformed> {
        shapes::shading(&self.0)
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        fortress::evaluate(&self.0, Ordering::Greater, grid)
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        fortress::lower(&self.0, |shaded, unshaded| shaded > unshaded, cx)
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::Shade { cells: self.0.to_vec(), tint: Tint::Grey }]
    }
}
