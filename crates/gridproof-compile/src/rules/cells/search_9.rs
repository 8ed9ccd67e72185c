use crate::rules::prelude::*;
use crate::rules::shared::pointer;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Search9 {
    pub cell: Cell,
    pub toward: Direction,
}

form!(Search9 { cell: Place::CELL; toward });

impl Logic for Search9 {
    fn help() -> Help {
        Help {
            kind: "search_9",
            summary: "If a cell with an arrow holds X, then the first 9 in the arrow's direction is X steps away.",
            details: "A diagonal may hold several 9s; only the first counts. On other sizes the highest digit is \
                      searched for. Black cells are passed over and are not steps.",
            lying: "The first 9 is at another distance, or there is none.",
            reads: Reads::OnlyDigits,
            example: r#"Search9(cell: "r2c4", toward: DownRight)"#,
        }
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let sought = grid.board.digits_of(self.cell).highest();
        let ahead = grid.digits(&pointer::ahead(self.cell, self.toward, grid.board));
        match ahead.iter().position(|&digit| digit == sought) {
            Some(passed) => Outcome::compare(grid.digit(self.cell), passed as i32 + 1, &[self.cell]),
            None => Outcome::false_at([self.cell], format!("{} points at no {sought}", self.cell)),
        }
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let (ahead, digits) = (pointer::ahead(self.cell, self.toward, cx.board), cx.board.digits_of(self.cell));
        let first_at = |steps: i32| match ahead.get(..steps as usize) {
            Some([nearer @ .., last]) => {
                Formula::all([cx.is(*last, digits.highest()), !cx.occurs(nearer, digits.highest())])
            }
            _ => Formula::FALSE,
        };
        Formula::all(digits.iter().map(|steps| cx.is(self.cell, steps).implies(first_at(steps))))
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        pointer::marks(self.cell, self.toward)
    }
}
