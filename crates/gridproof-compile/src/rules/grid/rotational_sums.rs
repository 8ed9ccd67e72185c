use crate::rules::prelude::*;
use crate::rules::shared::stated;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RotationalSums {
    pub sums: Vec<i32>,
}

form!(RotationalSums: typed);

impl RotationalSums {
    fn pairs(board: &Board) -> Vec<Cells> {
        let opposite = |cell: Cell| cell.area().at(board.rows() - 1 - cell.row(), board.cols() - 1 - cell.col());
        let pairs = board.grid_cells().into_iter().map(|cell| [cell, opposite(cell)]);
        pairs.filter(|&[a, b]| a <= b && board.has(b)).map(|pair| pair.to_vec().into()).collect()
    }
}

impl Logic for RotationalSums {
    fn help() -> Help {
        Help {
            kind: "rotational_sums",
            summary: "Any two cells that a half turn of the grid exchanges add up to one of the totals.",
            details: "A cell at the very centre is paired with itself.",
            lying: "Some such pair has another total.",
            reads: Reads::WholeValues,
            example: "RotationalSums(sums: [10])",
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        Some(Self { sums: (0..sampler.number(1..=5)).map(|_| sampler.total(2)).collect() })
    }

    by_formula!(
        |rule, board| "first + last in totals", over RotationalSums::pairs(board); totals = stated::some(&rule.sums)?
    );

    fn sentence(&self, _: &Board) -> Option<String> {
        Some(format!(
            "Any two cells that a half turn of the grid exchanges add up to {}.",
            self.sums.iter().join(" or ")
        ))
    }
}
