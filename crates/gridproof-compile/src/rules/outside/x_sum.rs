use crate::rules::prelude::*;
use crate::rules::shared::margin;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct XSum {
    pub from: Edge,
    pub sum: i32,
}

form!(XSum { from: Place::OUTSIDE, sum: Number::Total });

impl Logic for XSum {
    fn help() -> Help {
        Help {
            kind: "x_sum",
            summary: "The first X digits add up to the clue, where X is the first digit.",
            details: "The first digit is part of the sum. It cannot be 0, nor more than the length of the line. Black \
                      cells are passed over.",
            lying: "The first X digits have another total, or there are no X digits.",
            reads: Reads::WholeValues,
            example: r#"XSum(from: "left r3", sum: 20)"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let length = sampler.number(1..=3);
        Some(Self { from: sampler.edge()?, sum: length as i32 + sampler.total(length - 1) })
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let line = self.cells(grid.board);
        let length = grid.value(line[0]);
        match line.get(..length as usize).filter(|summed| !summed.is_empty()) {
            Some(summed) => Outcome::compare(self.sum.into(), grid.total(summed), summed),
            None => Outcome::false_at([line[0]], format!("there are no first {length} digits to add")),
        }
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let line = self.cells(cx.board);
        let case = |length: i32| {
            let rest = line.get(1..length as usize).map(|rest| cx.total(rest, i64::from(self.sum) - i64::from(length)));
            cx.value(line[0]).is(length).implies(rest.unwrap_or(Formula::FALSE))
        };
        Formula::all(cx.value(line[0]).numbers().map(case))
    }

    fn marks(&self, board: &Board) -> Vec<Mark> {
        margin::label(self.from, self.sum, board)
    }
}
