use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AntiKnight;

form!(AntiKnight);

impl Logic for AntiKnight {
    fn help() -> Help {
        Help {
            kind: "anti_knight",
            summary: "Cells a knight's move apart hold different digits.",
            details: "",
            lying: "Some two cells a knight's move apart hold the same digit.",
            reads: Reads::HeldDigits,
            example: "AntiKnight",
        }
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let moves = (1..=2).cartesian_product(-2..=2).filter(|&(down, right): &(i32, i32)| down * right.abs() == 2);
        let leaps = grid.board.grid_cells().into_iter().cartesian_product(moves);
        Outcome::all(leaps.filter_map(|(cell, by)| Some(grid.all_different(&[cell, grid.board.step(cell, by)?]))))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let pairs = cx.board.pairs_at(&[(1, -2), (1, 2), (2, -1), (2, 1)]);
        Formula::all(pairs.iter().map(|pair| cx.all_different(pair)))
    }
}
