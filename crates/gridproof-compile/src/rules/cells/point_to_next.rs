use crate::rules::prelude::*;
use crate::rules::shared::pointer;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PointToNext {
    pub cell: Cell,
    pub toward: Direction,
}

form!(PointToNext { cell: Place::CELL; toward });

impl Logic for PointToNext {
    fn help() -> Help {
        Help {
            kind: "point_to_next",
            summary: "If a cell with an arrow holds X, then X + 1 is somewhere in the arrow's direction.",
            details: "`toward` is `Up`, `Down`, `Left`, `Right`, `UpLeft`, `UpRight`, `DownLeft` or `DownRight`. Any \
                      distance will do.",
            lying: "X + 1 is nowhere in that direction.",
            reads: Reads::OnlyDigits,
            example: r#"PointToNext(cell: "r2c4", toward: Right)"#,
        }
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let next = grid.digit(self.cell) + 1;
        let is_ahead = grid.digits(&pointer::ahead(self.cell, self.toward, grid.board)).contains(&next);
        Outcome::check(is_ahead, &[self.cell], || format!("{} points at no {next}", self.cell))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let ahead = pointer::ahead(self.cell, self.toward, cx.board);
        let case = |digit| cx.is(self.cell, digit).implies(cx.occurs(&ahead, digit + 1));
        Formula::all(cx.board.digits_of(self.cell).iter().map(case))
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        pointer::marks(self.cell, self.toward)
    }
}
