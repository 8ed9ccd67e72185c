use crate::rules::prelude::*;
use crate::rules::shared::checks;
use crate::rules::shared::indexer::Indexer;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RowIndexer(pub Cell);

form!(RowIndexer(Place::CELL));

impl RowIndexer {
    fn indexer(&self, board: &Board) -> Indexer {
        Indexer::among(board, self.0, |other| other.col() == self.0.col())
    }
}

impl Logic for RowIndexer {
    fn help() -> Help {
        Help {
            kind: "row_indexer",
            summary: "The digit names the row in which this column holds the number of the cell's own row.",
            details: "A 7 in r2c4 puts a 2 in r7c4. Rows count from 1, so the cell is never 0.",
            lying: "The digit names no row, or that row has another digit in this column.",
            reads: Reads::OnlyDigits,
            example: r#"RowIndexer("r2c4")"#,
        }
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        checks::one_grid(board)
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        self.indexer(grid.board).evaluate(grid)
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        self.indexer(cx.board).lower(cx)
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::Shade { cells: vec![self.0], tint: Tint::Blue }]
    }
}
