use crate::language::Scope;
use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StrictBattenburg;

form!(StrictBattenburg);

fn squares(board: &Board) -> impl Iterator<Item = Battenburg> + use<> {
    Scope::Every2x2.places(board, false).into_iter().map(|(_, cells)| Battenburg(cells))
}

impl Logic for StrictBattenburg {
    fn help() -> Help {
        Help {
            kind: "strict_battenburg",
            summary: "All Battenburg marks are given: no unmarked 2x2 square is a chequerboard of odd and even.",
            details: "A mark that lies still exempts its square.",
            lying: "Some unmarked square is a chequerboard.",
            reads: Reads::Digits,
            example: "StrictBattenburg",
        }
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let unmarked =
            squares(grid.board).filter(|square| grid.signs(Battenburg::SIGN).all(|sign| sign.cells != *square.0));
        Outcome::all(unmarked.map(|square| {
            Outcome::check(!square.evaluate(grid).holds(), &square.0, || {
                format!("{} is an unmarked chequerboard", square.0)
            })
        }))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let marks =
            cx.signs(Battenburg::SIGN).into_iter().map(|(sign, present)| (sign.cells, present)).into_group_map();
        Formula::all(squares(cx.board).map(|square| {
            let is_marked = Formula::any(marks.get(&square.0.0).into_iter().flatten().cloned());
            square.lower(cx).implies(is_marked)
        }))
    }
}
