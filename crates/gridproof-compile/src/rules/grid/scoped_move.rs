use crate::rules::prelude::*;
use crate::rules::shared::stated;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScopedMove {
    pub by: Move,
    pub digits: Vec<i32>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub consecutive: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub within: Option<Cells>,
}

form!(ScopedMove: typed);

choice! {
    Move: Knight, King, Orthogonal, Diagonal, Bishop, Queen
}

impl ScopedMove {
    fn pairs(&self, board: &Board) -> Vec<Cells> {
        let is_move = |(a, b): &(Cell, Cell)| {
            let (down, across) = (a.row().abs_diff(b.row()), a.col().abs_diff(b.col()));
            match self.by {
                Move::Knight => down * across == 2,
                Move::King => down.max(across) == 1,
                Move::Orthogonal => down + across == 1,
                Move::Diagonal => down * across == 1,
                Move::Bishop => down == across,
                Move::Queen => down == across || down * across == 0,
            }
        };
        let in_scope = |cell: &Cell| self.within.as_ref().is_none_or(|within| within.contains(cell));
        let grids = board.grids().map(|grid| board.cells_in(grid).into_iter().filter(in_scope).collect_vec());
        grids
            .flat_map(|cells| cells.into_iter().tuple_combinations())
            .filter(is_move)
            .map(|(a, b)| vec![a, b].into())
            .collect()
    }
}

impl Logic for ScopedMove {
    fn help() -> Help {
        Help {
            kind: "scoped_move",
            summary: "None of the listed digits is a chess move from the same digit, or else from a consecutive one.",
            details: "`by` is `Knight`, `King`, `Orthogonal` (one step), `Diagonal` (one step), `Bishop` or `Queen`. \
                      With `consecutive: true` it is digits one apart that are barred. `within` keeps the rule to \
                      moves between its cells.",
            lying: "Some such move joins two barred digits.",
            reads: Reads::Digits,
            example: "ScopedMove(by: Queen, digits: [9])",
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let (by, digits) = (Field::sample(sampler)?, vec![sampler.digit()]);
        Some(Self { by, digits, consecutive: sampler.random.coin(), within: sampler.cage(4..=7) })
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        self.within.iter().flat_map(|cells| cells.to_vec()).collect()
    }

    by_formula!(
        |rule, board| "abs(a - b) != gap or a not in digits and b not in digits", over rule.pairs(board);
        gap = rule.consecutive, digits = stated::digits(&rule.digits, board)?
    );

    fn sentence(&self, _: &Board) -> Option<String> {
        let reach = match self.by {
            Move::Orthogonal => "shares an edge with".into(),
            Move::Diagonal => "touches at a corner".into(),
            piece => format!("is a {piece:?}'s move from").to_lowercase(),
        };
        let scope = if self.within.is_some() { "Among the shaded cells, no" } else { "No" };
        let barred = if self.consecutive { "a consecutive" } else { "the same" };
        Some(format!("{scope} {} {reach} {barred} digit.", self.digits.iter().join(" or ")))
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        self.within.iter().map(|cells| Mark::Shade { cells: cells.to_vec(), tint: Tint::Blue }).collect()
    }
}
