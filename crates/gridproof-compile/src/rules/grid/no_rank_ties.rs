use crate::rules::prelude::*;
use crate::rules::shared::ranks;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NoRankTies;

form!(NoRankTies);

impl Logic for NoRankTies {
    fn help() -> Help {
        Help {
            kind: "no_rank_ties",
            summary: "Read both ways as numbers, all rows and columns differ.",
            details: "It goes with `FullRank` clues.",
            lying: "Some two of the numbers are equal.",
            reads: Reads::OnlyDigits,
            example: "NoRankTies",
        }
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        ranks::validate(board, Name::MAIN)
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let pairs = grid.board.grids().flat_map(|name| ranks::edges(grid.board, name).tuple_combinations());
        Outcome::all(pairs.map(|(a, b)| {
            let (here, there) = (grid.board.line_from(a), grid.board.line_from(b));
            let differ = grid.digits(&here) != grid.digits(&there);
            Outcome::check(differ, &[here, there].concat(), || format!("{a} ties with {b}"))
        }))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        // Two numbers that tie also tie when read backwards, so one of the two can be read from the top or left.
        let pairs = cx.board.grids().flat_map(|name| ranks::edges(cx.board, name).tuple_combinations());
        let pairs = pairs.filter(|(a, b): &(Edge, Edge)| matches!(a.side, Side::Top | Side::Left) && a.side != b.side);
        Formula::all(pairs.map(|(a, b)| ranks::differ(&cx.board.line_from(a), &cx.board.line_from(b), cx)))
    }
}
