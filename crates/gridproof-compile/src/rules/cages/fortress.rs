use std::cmp::Ordering;

use crate::rules::prelude::*;
use crate::rules::shared::fortress;
use crate::rules::shared::shapes;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fortress(pub Cells);

form!(Fortress(Place::shading(1..=3)));

impl Logic for Fortress {
    fn help() -> Help {
        Help {
            kind: "fortress",
            summary: "A shaded digit is greater than each unshaded digit that shares an edge with it.",
            details: "Two shaded neighbours are not compared, so clues that touch become one. `Shading` takes them \
                      as a map.",
            lying: "Some shaded digit is not greater than an unshaded neighbour.",
            reads: Reads::Values,
            example: r#"Fortress("r2c2 r2c3 r5c5")"#,
        }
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

    fn footprint(&self, board: &Board) -> Vec<[Cell; 2]> {
        shapes::sides(&self.0, board)
    }

    fn joined(&self, later: &Rule) -> Option<Rule> {
        Some(Self(shapes::union(&self.0, later)?).into())
    }
}
