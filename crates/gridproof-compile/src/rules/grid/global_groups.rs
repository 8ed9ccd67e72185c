use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GlobalGroups(pub Vec<Vec<i32>>);

form!(GlobalGroups: typed);

/// Every 2x2 square without a black cell.
fn squares(board: &Board) -> impl Iterator<Item = Vec<Cell>> {
    let square = |corner| [(0, 0), (0, 1), (1, 0), (1, 1)].iter().map(|&by| board.step(corner, by)).collect();
    board.grid_cells().into_iter().filter_map(square)
}

impl Logic for GlobalGroups {
    fn help() -> Help {
        Help {
            kind: "global_groups",
            summary: "Every 2x2 square holds a digit from each of the groups.",
            details: "A square with a black cell is free.",
            lying: "Some 2x2 square lacks one of the groups.",
            reads: Reads::Digits,
            example: "GlobalGroups([[1, 3, 5, 7, 9], [2, 4, 6, 8]])",
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        Some(Self((0..sampler.number(1..=2)).map(|_| (0..3).map(|_| sampler.digit()).collect()).collect()))
    }

    fn validate(&self, _: &Board) -> Result<(), Malformed> {
        Malformed::unless((1..=64).contains(&self.0.len()), || "needs from 1 to 64 groups".into())
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        Outcome::all(squares(grid.board).cartesian_product(&self.0).map(|(square, group)| {
            let met = grid.digits(&square).iter().any(|digit| group.contains(digit));
            Outcome::check(met, &square, || {
                format!("the square at {} has none of {}", square[0], group.iter().join(" "))
            })
        }))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        Formula::all(squares(cx.board).cartesian_product(&self.0).map(|(square, group)| {
            Formula::any(square.iter().map(|&cell| cx.such_that(cell, |digit| group.contains(&digit))))
        }))
    }
}
