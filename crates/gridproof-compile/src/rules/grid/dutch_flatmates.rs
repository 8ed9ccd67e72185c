use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DutchFlatmates;

form!(DutchFlatmates);

impl Logic for DutchFlatmates {
    fn help() -> Help {
        Help {
            kind: "dutch_flatmates",
            summary: "Every 5 has a 1 just above it or a 9 just below it.",
            details: "It may have both. The digits must run from 1 to 9.",
            lying: "Some 5 has neither.",
            reads: Reads::Digits,
            example: "DutchFlatmates",
        }
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        Malformed::unless(board.layout().digits == (1, 9), || "needs the digits 1 to 9".into())
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        Outcome::all(grid.board.grid_cells().into_iter().filter(|&cell| grid.digit(cell) == 5).map(|cell| {
            let [above, below] = [-1, 1].map(|down| cell.moved(down, 0).map(|other| grid.digit(other)));
            Outcome::check(above == Some(1) || below == Some(9), &[cell], || {
                format!("the 5 in {cell} has no 1 above and no 9 below")
            })
        }))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        Formula::all(cx.board.grid_cells().into_iter().map(|cell| {
            let mate = |(by, digit)| cx.board.step(cell, by).map_or(Formula::FALSE, |other| cx.is(other, digit));
            cx.is(cell, 5).implies(Formula::any([((-1, 0), 1), ((1, 0), 9)].map(mate)))
        }))
    }
}
