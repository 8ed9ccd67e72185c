use crate::rules::prelude::*;
use crate::rules::shared::{margin, ranks};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FullRank {
    pub from: Edge,
    pub rank: i32,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub may_tie: bool,
}

impl FullRank {
    fn rivals(&self, board: &Board) -> impl Iterator<Item = Edge> {
        ranks::edges(board, self.from.area).filter(|&edge| edge != self.from)
    }
}

/// The first number is less than the second.
fn less(first: &[Cell], second: &[Cell], cx: &Lowering<'_>) -> Formula {
    first.iter().zip(second).rev().fold(Formula::FALSE, |later, (&a, &b)| {
        Formula::all([cx.pair(a, b, |a, b| a <= b), Formula::any([cx.pair(a, b, |a, b| a < b), later])])
    })
}

impl Logic for FullRank {
    fn help() -> Help {
        Help {
            kind: "full_rank",
            summary: "Every row and column is read both ways as a number; the clue is this one's rank, 1 the lowest.",
            details: "The rank is one more than the count of lower numbers. No other number equals this one, unless \
                      `may_tie: true`. `NoRankTies` bans ties between unclued numbers too.",
            lying: "The number has another rank, or has a tie that it may not have.",
            example: r#"FullRank(from: "left r3", rank: 14)"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let rank = sampler.number(1..=4 * sampler.board.rows()) as i32;
        Some(Self { from: sampler.edge()?, rank, may_tie: sampler.random.coin() })
    }

    fn cells(&self, board: &Board) -> Vec<Cell> {
        board.line_from(self.from)
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        margin::validate(self.from, board)?;
        ranks::validate(board, self.from.area)
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let (cells, number) = (self.cells(grid.board), |edge| grid.digits(&grid.board.line_from(edge)));
        let own = number(self.from);
        if let Some(twin) = self.rivals(grid.board).find(|&edge| !self.may_tie && number(edge) == own) {
            return Outcome::false_at(cells, format!("ties with {twin}"));
        }
        Outcome::compare(
            self.rank,
            1 + self.rivals(grid.board).filter(|&edge| number(edge) < own).count() as i32,
            &cells,
        )
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        if self.rank < 1 {
            return Formula::FALSE;
        }
        // Each digit begins four numbers, so the rank gives the first digit and the place among those four.
        let (digit, place) = (cx.board.digits().lowest() + (self.rank - 1) / 4, i64::from(self.rank - 1) % 4);
        let own = self.cells(cx.board);
        let mut parts = vec![cx.is(own[0], digit)];
        let mut lower = Vec::new();
        for rival in self.rivals(cx.board).map(|edge| cx.board.line_from(edge)) {
            lower.push(Formula::all([cx.is(rival[0], digit), less(&rival[1..], &own[1..], cx)]));
            if !self.may_tie {
                parts.push(cx.is(rival[0], digit).implies(ranks::differ(&rival[1..], &own[1..], cx)));
            }
        }
        Formula::all(parts.into_iter().chain([Formula::count(lower, place..=place)]))
    }

    fn marks(&self, board: &Board) -> Vec<Mark> {
        margin::label(self.from, format!("#{}", self.rank), board)
    }
}
