use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AntiTaxicab;

form!(AntiTaxicab);

impl Logic for AntiTaxicab {
    fn help() -> Help {
        Help {
            kind: "anti_taxicab",
            summary: "Two cells that hold the same digit are never exactly that many steps apart.",
            details: "A step goes to a cell that shares an edge, and the shortest way counts.",
            lying: "Some two cells with the same digit are that many steps apart.",
            reads: Reads::OnlyDigits,
            example: "AntiTaxicab",
        }
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let pairs = grid.board.grids().flat_map(|name| grid.board.cells_in(name).into_iter().tuple_combinations());
        Outcome::all(pairs.map(|(a, b): (Cell, Cell)| {
            let steps = (a.row().abs_diff(b.row()) + a.col().abs_diff(b.col())) as i32;
            let clash = grid.digit(a) == steps && grid.digit(b) == steps;
            Outcome::check(!clash, &[a, b], || format!("{a} and {b} hold {steps} and are {steps} steps apart"))
        }))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let mut bans = Vec::new();
        for digit in cx.board.digits().iter() {
            let offsets = (1 - digit..=digit).map(|right| (digit - right.abs(), right)).collect_vec();
            bans.extend(
                cx.board.pairs_at(&offsets).into_iter().map(|[a, b]| cx.is(a, digit).implies(!cx.is(b, digit))),
            );
        }
        Formula::all(bans)
    }
}
