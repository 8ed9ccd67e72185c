use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EqualSum(pub Vec<Cells>);

form!(EqualSum: typed);

impl Logic for EqualSum {
    fn help() -> Help {
        Help {
            kind: "equal_sum",
            summary: "The lists of cells all have one total.",
            details: "Digits may repeat, and a cell listed twice counts twice.",
            lying: "The totals are not all the same.",
            reads: Reads::Values,
            example: r#"EqualSum(["r1c1 r1c2", "r5c5", "r9c7-r9c9"])"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        (0..sampler.number(1..=3)).map(|_| sampler.cage(1..=3)).collect::<Option<_>>().map(Self)
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        self.0.iter().flat_map(|cells| cells.iter().copied()).collect()
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let totals = self.0.iter().map(|cells| grid.total(cells)).collect_vec();
        Outcome::check(totals.iter().all_equal(), &self.cells(grid.board), || {
            format!("the totals are {}", totals.iter().map(|&total| grid.spell(total)).join(", "))
        })
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        // The shortest list has the fewest totals, so it makes the smallest sums.
        let Some(shortest) = self.0.iter().position_min_by_key(|cells| cells.len()) else { return Formula::TRUE };
        let others = self.0.iter().enumerate().filter(|&(place, _)| place != shortest);
        Formula::all(others.map(|(_, cells)| cx.equal_totals(&self.0[shortest], cells)))
    }
}
