use crate::rules::prelude::*;
use crate::rules::shared::part::{Part, SHADING};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Minesweeper(pub Cell);
form!(Minesweeper(Place::CELL));

impl Composed for Minesweeper {
    fn help() -> Help {
        Help {
            kind: "minesweeper",
            summary: "A cell with an orange circle is unshaded, and its digit counts the shaded cells among the eight \
                      around it.",
            details: "`CountNeighbours` counts in other ways, and leaves the cell's own colour open.",
            lying: "The cell is shaded, or has another number of shaded neighbours.",
            reads: Reads::OnlyDigits,
            example: r#"Minesweeper("r5c5")"#,
        }
    }

    fn layers(&self, _: &Board) -> Vec<Layer> {
        vec![SHADING]
    }

    fn parts(&self, _: &Board) -> Result<Vec<Rule>, Malformed> {
        let cell = self.0;
        let count = CountNeighbours { cell, count: None, that_are: Part::Shaded, edges_only: false, itself: false };
        Ok(vec![Unshaded(vec![cell].into()).into(), count.into()])
    }

    fn own_marks(&self, _: &Board) -> Option<Vec<Mark>> {
        Some(vec![Mark::figure(&[self.0], Figure::Circle, Tint::Orange, "")])
    }
}
