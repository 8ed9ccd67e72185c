use crate::rules::prelude::*;
use crate::rules::shared::checks;
use crate::rules::shared::indexer::Indexer;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ColumnIndexer(pub Cell);

form!(ColumnIndexer(Place::CELL));

impl ColumnIndexer {
    fn indexer(&self, board: &Board) -> Indexer {
        Indexer::among(board, self.0, |other| other.row() == self.0.row())
    }
}

impl Logic for ColumnIndexer {
    fn help() -> Help {
        Help {
            kind: "column_indexer",
            summary: "The digit names the column in which this row holds the number of the cell's own column.",
            details: "A 7 in r2c1 puts a 1 in r2c7. Columns count from 1, so the cell is never 0. In a 159 puzzle, \
                      every cell of columns 1, 5 and 9 is one.",
            lying: "The digit names no column, or that column has another digit in this row.",
            reads: Reads::OnlyDigits,
            example: r#"ColumnIndexer("r2c1")"#,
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
        vec![Mark::Shade { cells: vec![self.0], tint: Tint::Red }]
    }
}
