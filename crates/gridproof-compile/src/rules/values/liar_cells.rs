use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LiarCells;

form!(LiarCells);

impl LiarCells {
    fn houses(board: &Board) -> Result<Vec<Cells>, Malformed> {
        Malformed::unless(board.digits().lowest() > 0, || "needs digits that start above 0".into())?;
        Ok(board.house_cells().map(Cells).collect())
    }
}

impl Logic for LiarCells {
    fn help() -> Help {
        Help {
            kind: "liar_cells",
            summary: "Each row, column and box has one liar cell, whose value is a digit other than the one written \
                      in it. No two liars hold the same digit, or have the same value.",
            details: "The layer `real` has the value of each liar, and 0 elsewhere, so the digits must start above 0.",
            lying: "The liar cells or their values are not placed in this way.",
            reads: Reads::OnlyDigits,
            example: "LiarCells",
        }
    }

    fn layers(&self, board: &Board) -> Vec<Layer> {
        let layer = Layer::over_grid("real", (0, board.digits().highest()), Look::Numbers);
        vec![Layer { effect: Some(Effect::Replace), ..layer }]
    }

    by_formula!(
        |_, board| "all(count(layer(real, x) > 0 for x in house) == 1 for house in houses)
            and all(layer(real, x) != x and not 0 < layer(real, x) < lowest for x in grid)
            and all(count(layer(real, x) == v for x in cells) <= 1 and count(layer(real, x) > 0 and x == v for x in cells) <= 1
                for cells in sudokus for v in lowest..highest)";
        houses = LiarCells::houses(board)?, sudokus = board.sudokus().into_iter().map(Cells).collect_vec()
    );
}
