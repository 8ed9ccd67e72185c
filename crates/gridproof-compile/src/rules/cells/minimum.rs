use crate::rules::prelude::*;
use crate::rules::shared::extreme;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Minimum(pub Cell);

form!(Minimum(Place::CELL));

impl Minimum {
    fn extreme(&self) -> extreme::Extreme {
        extreme::Extreme { cell: self.0, order: std::cmp::Ordering::Less }
    }
}

impl Logic for Minimum {
    fn help() -> Help {
        Help {
            kind: "minimum",
            summary: "The digit is smaller than each digit that shares an edge with it.",
            details: "Two neighbouring `Minimum` cells are not compared.",
            lying: "It is not smaller than some neighbour.",
            reads: Reads::Values,
            example: r#"Minimum("r5c5")"#,
        }
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        self.extreme().evaluate(grid)
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        self.extreme().lower(cx)
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::Shade { cells: vec![self.0], tint: Tint::Grey }, Mark::Pencil { cell: self.0, text: "min".into() }]
    }

    fn signs(&self, _: &Board) -> Vec<Sign> {
        self.extreme().signs()
    }
}
