use gridproof_encode::{IntVar, Model};

use crate::propagators::rank::{self, Position};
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

form!(FullRank { from: Place::OUTSIDE, rank: Number::Count(1..=16); may_tie });

impl FullRank {
    /// Each digit begins four numbers, so a rank gives the first digit and the place among those four.
    fn digit_and_place(&self, board: &Board) -> (i32, i64) {
        (board.digits().lowest() + (self.rank - 1) / 4, i64::from(self.rank - 1) % 4)
    }

    /// The same, if there is such a rank and the numbers have several digits.
    fn ranked(&self, board: &Board) -> Option<(i32, i64)> {
        (board.rows() > 1 && (1..=4 * board.rows() as i32).contains(&self.rank)).then(|| self.digit_and_place(board))
    }

    fn rivals(&self, board: &Board) -> impl Iterator<Item = Edge> {
        ranks::edges(board, self.from.area).filter(|&edge| edge != self.from)
    }
}

/// The first number is less than the second.
fn less(first: &[IntVar], second: &[IntVar], model: &Model) -> Formula {
    first.iter().zip(second).rev().fold(Formula::FALSE, |later, (&a, &b)| {
        Formula::all([model.pair(a, b, |a, b| a <= b), Formula::any([model.pair(a, b, |a, b| a < b), later])])
    })
}

/// Variables for the later digits of the one number that is read from this side and begins with the digit.
fn number_from(side: Side, area: Name, digit: i32, cx: &mut Lowering<'_>) -> Vec<IntVar> {
    let others = cx.board.digits() - ValueSet::single(digit);
    let number = others.iter().map(|_| cx.model.internal(others)).collect_vec();
    let readings = (0..cx.board.rows()).map(|index| {
        let line = cx.vars(&cx.board.line_from(Edge { area, side, index }));
        let copies = line[1..].iter().zip(&number).map(|(&own, &copy)| cx.model.pair(own, copy, |a, b| a == b));
        Formula::all(std::iter::once(Formula::is(line[0], digit)).chain(copies))
    });
    let read = Formula::any(readings);
    cx.model.require(read);
    number
}

impl Logic for FullRank {
    fn help() -> Help {
        Help {
            kind: "full_rank",
            summary: "Every row and column is read both ways as a number; the clue is this one's rank, 1 the lowest.",
            details: "The rank is one more than the count of lower numbers. No other number equals this one, unless \
                      `may_tie: true`. `NoRankTies` bans ties between unclued numbers too.",
            lying: "The number has another rank, or has a tie that it may not have.",
            reads: Reads::OnlyDigits,
            example: r#"FullRank(from: "left r3", rank: 14)"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let rank = sampler.number(1..=4 * sampler.board.rows()) as i32;
        Some(Self { from: sampler.edge()?, rank, may_tie: sampler.random.coin() })
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        ranks::validate(board, self.from.area)
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let (cells, number) = (self.cells(grid.board), |edge| grid.digits(&grid.board.line_from(edge)));
        let own = number(self.from);
        let rivals = self.rivals(grid.board).map(|edge| (edge, number(edge))).collect_vec();
        if let Some((twin, _)) = rivals.iter().find(|(_, rival)| !self.may_tie && *rival == own) {
            return Outcome::false_at(cells, format!("ties with {twin}"));
        }
        Outcome::compare(self.rank, 1 + rivals.iter().filter(|(_, rival)| *rival < own).count() as i32, &cells)
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        if self.rank < 1 {
            return Formula::FALSE;
        }
        let (digit, place) = self.digit_and_place(cx.board);
        let own = self.cells(cx.board);
        let mut parts = vec![cx.is(own[0], digit)];
        let mut lower = Vec::new();
        for rival in self.rivals(cx.board).map(|edge| cx.board.line_from(edge)) {
            lower.push(Formula::all([
                cx.is(rival[0], digit),
                less(&cx.vars(&rival[1..]), &cx.vars(&own[1..]), &cx.model),
            ]));
            if !self.may_tie {
                parts.push(cx.is(rival[0], digit).implies(ranks::differ(&rival[1..], &own[1..], cx)));
            }
        }
        Formula::all(parts.into_iter().chain([Formula::count(lower, place..=place)]))
    }

    fn propagator(&self, cx: &mut Lowering<'_>) -> Option<Formula> {
        let ((digit, place), board, area) = (self.ranked(cx.board)?, cx.board, self.from.area);
        let (mut vars, mut sides) = (cx.vars(&board.cells_in(area)), Vec::new());
        for side in Side::ALL.into_iter().filter(|&side| side != self.from.side) {
            let which = cx.model.internal(ValueSet::range(0, board.rows() as i32 - 1));
            let numbers = (0..board.rows()).map(|index| cx.vars(&board.line_from(Edge { area, side, index })));
            let numbers = numbers.collect_vec();
            let firsts = numbers.iter().map(|number| number[0]);
            cx.model.require(Formula::custom([which].into_iter().chain(firsts).collect(), Position(digit)));
            sides.push((which, numbers));
            vars.push(which);
        }
        let own = cx.vars(&self.cells(board));
        let place = rank::Place { digit, place: place as usize, may_tie: self.may_tie, own, sides };
        Some(Formula::custom(vars, place))
    }

    fn restate(&self, cx: &mut Lowering<'_>) -> Option<Formula> {
        let ((digit, place), own) = (self.ranked(cx.board)?, cx.vars(&self.cells(cx.board)));
        let (mut parts, mut lower) = (vec![Formula::is(own[0], digit)], Vec::new());
        for side in Side::ALL.into_iter().filter(|&side| side != self.from.side) {
            let rival = number_from(side, self.from.area, digit, cx);
            lower.push(less(&rival, &own[1..], &cx.model));
            let differences = rival.iter().zip(&own[1..]).map(|(&a, &b)| cx.model.pair(a, b, |a, b| a != b));
            parts.extend((!self.may_tie).then(|| Formula::any(differences)));
        }
        Some(Formula::all(parts.into_iter().chain([Formula::count(lower, place..=place)])))
    }

    fn marks(&self, board: &Board) -> Vec<Mark> {
        margin::label(self.from, format!("#{}", self.rank), board)
    }
}
