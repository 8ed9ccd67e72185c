use crate::rules::prelude::*;
use crate::rules::shared::{margin, stated};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DollSum {
    pub from: Edge,
    pub sums: Vec<i32>,
}

form!(DollSum { from: Place::OUTSIDE, sums: Number::Total });

impl Logic for DollSum {
    fn help() -> Help {
        Help {
            kind: "doll_sum",
            summary: "For each number of the clue, some two digits of the row or column add up to it, and so do the \
                      digits between them.",
            details: "Different numbers may use the same cells.",
            lying: "For some number there are no such two digits.",
            reads: Reads::WholeValues,
            example: r#"DollSum(from: "left r3", sums: [7])"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        Some(Self { from: sampler.edge()?, sums: vec![sampler.total(2)] })
    }

    by_formula!(
        |rule, _| "all(any(x + y == total == sum(part(cells, i + 1, j - 1))
            for i, x in enumerate(cells) for j, y in enumerate(cells) if i < j) for total in totals)";
        totals = stated::some(&rule.sums)?
    );

    fn marks(&self, board: &Board) -> Vec<Mark> {
        margin::label(self.from, self.sums.iter().join(" "), board)
    }
}
