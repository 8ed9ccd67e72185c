use crate::rules::prelude::*;
use crate::rules::shared::margin;
use crate::rules::shared::part::{self, Part, SHADING};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct JapaneseSums {
    pub from: Edge,
    pub sums: Vec<i32>,
}
form!(JapaneseSums { from: Place::OUTSIDE, sums: Number::Total });

impl Logic for JapaneseSums {
    fn help() -> Help {
        Help {
            kind: "japanese_sums",
            summary: "The numbers outside a row or column are the totals of its runs of shaded cells, in order.",
            details: "The first total is that of the run nearest to the clue. There is no other run, so `sums: []` \
                      leaves the line unshaded. Black cells are passed over.",
            lying: "The runs have other totals, or there are more or fewer of them.",
            reads: Reads::WholeValues,
            example: r#"JapaneseSums(from: "left r1", sums: [4, 17])"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let lengths = (0..sampler.number(0..=2)).map(|_| sampler.number(1..=2)).collect_vec();
        Some(Self { from: sampler.edge()?, sums: lengths.into_iter().map(|cells| sampler.total(cells)).collect() })
    }

    fn layers(&self, _: &Board) -> Vec<Layer> {
        vec![SHADING]
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        part::validate_cells(&self.cells(board), board)
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let line = self.cells(grid.board);
        let runs = part::runs(&line, grid).filter(|run| Part::Shaded.has(run[0], grid));
        let totals = runs.map(|run| grid.total(run)).collect_vec();
        Outcome::compare(format!("{:?}", self.sums), format!("{totals:?}"), &line)
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let line = self.cells(cx.board);
        let most = part::most_regained(&line, cx.board);
        // The number of finished runs, and the total so far of one that is open.
        let close = |(done, open): (usize, Option<i64>)| match open {
            None => Some(done),
            Some(total) => (total == i64::from(self.sums[done])).then_some(done + 1),
        };
        let step = |&(done, open): &(usize, Option<i64>), is_shaded: bool, value: i32| {
            if !is_shaded {
                return Some((close((done, open))?, None));
            }
            let total = open.unwrap_or(0) + i64::from(value);
            (total - most <= i64::from(*self.sums.get(done)?)).then_some((done, Some(total)))
        };
        part::fold(&line, (0, None), step, |&state| close(state) == Some(self.sums.len()), cx)
    }

    fn marks(&self, board: &Board) -> Vec<Mark> {
        // In print, the numbers run the way that the row or column is read.
        let mut sums = self.sums.iter().map(i32::to_string).collect_vec();
        if matches!(self.from.side, Side::Right | Side::Bottom) {
            sums.reverse();
        }
        margin::label(self.from, if sums.is_empty() { "-".into() } else { sums.join(" ") }, board)
    }
}
