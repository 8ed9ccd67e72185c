use crate::rules::prelude::*;
use crate::rules::shared::extreme;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Maximum(pub Cell);

form!(Maximum(Place::CELL));

impl Maximum {
    fn extreme(&self) -> extreme::Extreme {
        extreme::Extreme { cell: self.0, order: std::cmp::Ordering::Greater }
    }
}

impl Logic for Maximum {
    fn help() -> Help {
        Help {
            kind: "maximum",
            summary: "The digit is greater than each digit that shares an edge with it.",
            details: "Two neighbouring `Maximum` cells are not compared.",
            lying: "It is not greater than some neighbour.",
            reads: Reads::Values,
            example: r#"Maximum("r5c5")"#,
        }
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        self.extreme().evaluate(grid)
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        self.extreme().lower(cx)
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::Shade { cells: vec![self.0], tint: Tint::Grey }, Mark::Pencil { cell: self.0, text: "max".into() }]
    }

    fn signs(&self, _: &Board) -> Vec<Sign> {
        self.extreme().signs()
    }
}
