use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AntiKing;

form!(AntiKing);

impl Logic for AntiKing {
    fn help() -> Help {
        Help {
            kind: "anti_king",
            summary: "Cells a king's move apart hold different digits.",
            details: "Also printed as No Touch. Where digits differ along rows and columns, this adds only the cells \
                      that touch at a corner.",
            lying: "Some two cells that touch hold the same digit.",
            reads: Reads::HeldDigits,
            example: "AntiKing",
        }
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let onward = [Direction::Right, Direction::DownLeft, Direction::Down, Direction::DownRight];
        let moves = grid.board.grid_cells().into_iter().cartesian_product(onward);
        let pairs = moves.filter_map(|(cell, way)| Some([cell, grid.board.step(cell, way.step())?]));
        Outcome::all(pairs.map(|pair| grid.all_different(&pair)))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let mut pairs = cx.board.pairs_at(&[(1, -1), (1, 1)]);
        if !cx.board.layout().rows_and_columns || !cx.is_plain() {
            pairs.extend(cx.board.adjacent_pairs());
        }
        Formula::all(pairs.iter().map(|pair| cx.all_different(pair)))
    }
}
