use std::cmp::Ordering;

use crate::rules::prelude::*;
use crate::rules::shared::fortress;
use crate::rules::shared::shapes;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AntiFortress(pub Cells);

form!(AntiFortress(Place::shading(1..=3)));

impl Logic for AntiFortress {
    fn help() -> Help {
        Help {
            kind: "anti_fortress",
            summary: "A shaded digit is smaller than each unshaded digit that shares an edge with it.",
            details: "Two shaded neighbours are not compared, so clues that touch become one.",
            lying: "Some shaded digit is not smaller than an unshaded neighbour.",
            reads: Reads::Values,
            example: r#"AntiFortress("r2c2 r2c3 r5c5")"#,
        }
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

    fn footprint(&self, board: &Board) -> Vec<[Cell; 2]> {
        shapes::sides(&self.0, board)
    }

    fn joined(&self, later: &Rule) -> Option<Rule> {
        Some(Self(shapes::union(&self.0, later)?).into())
    }
}
