use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ConsecutiveLine(pub Cells);

form!(ConsecutiveLine(Place::line(1, 2..=3)));

impl Logic for ConsecutiveLine {
    fn help() -> Help {
        Help {
            kind: "consecutive_line",
            summary: "Neighbours on a consecutive line differ by exactly 1.",
            details: "The digits may go up and down, and so repeat. A loop ends on its first cell.",
            lying: "Some two neighbours on the line are not consecutive.",
            reads: Reads::WholeValues,
            example: r#"ConsecutiveLine("r1c1-r1c4")"#,
        }
    }

    by_formula!(|_, _| "all(abs(x - y) == 1 for x, y in pairs(cells))");

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::line(&self.0, Tint::Orange, Stroke::Dashed)]
    }
}
