use crate::AreaKind;
use crate::rules::prelude::*;
use crate::rules::shared::indexer::{Indexer, regions_with_black};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BoxIndexer(pub Cell);

form!(BoxIndexer(Place::CELL));

impl BoxIndexer {
    fn indexer(&self, board: &Board) -> Indexer {
        let region = regions_with_black(board, self.0.area()).into_iter().find(|region| region.contains(&self.0));
        Indexer { cell: self.0, house: region.unwrap_or_default() }
    }
}

impl Logic for BoxIndexer {
    fn help() -> Help {
        Help {
            kind: "box_indexer",
            summary: "The digit names the place in this box that holds the number of the cell's own place.",
            details: "Places count from 1 in reading order: a 7 in the second cell of a box puts a 2 in the seventh. \
                      On a grid without boxes it follows the irregular regions.",
            lying: "The digit names no place, or that place holds another digit.",
            reads: Reads::OnlyDigits,
            example: r#"BoxIndexer("r1c2")"#,
        }
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        let in_grid = board.area(self.0.area()).is_some_and(|area| area.kind != AreaKind::Extra);
        Malformed::unless(in_grid && board.layout().boxes_are_apart() && !self.indexer(board).house.is_empty(), || {
            format!("{} is in no box or region", self.0)
        })
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        self.indexer(grid.board).evaluate(grid)
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        self.indexer(cx.board).lower(cx)
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::Shade { cells: vec![self.0], tint: Tint::Green }]
    }
}
