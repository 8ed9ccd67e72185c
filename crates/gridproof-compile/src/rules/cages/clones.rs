use crate::rules::prelude::*;
use crate::rules::shared::{checks, line};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clones {
    pub first: Cells,
    pub second: Cells,
}

form!(Clones: typed);

impl Logic for Clones {
    fn help() -> Help {
        Help {
            kind: "clones",
            summary: "Two shaded shapes hold the same digits in the same places.",
            details: "The two lists are matched in order.",
            lying: "Some two matching cells differ.",
            reads: Reads::Digits,
            example: r#"Clones(first: "r1c1..r2c2", second: "r5c5..r6c6")"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let size = sampler.number(1..=2);
        Some(Self { first: sampler.cage(size..=size)?, second: sampler.cage(size..=size)? })
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        [&self.first[..], &self.second].concat()
    }

    fn validate(&self, _: &Board) -> Result<(), Malformed> {
        checks::at_least(&self.first, 1)?;
        let (first, second) = (self.first.len(), self.second.len());
        Malformed::unless(first == second, || format!("`first` has {first} cells, but `second` has {second}"))
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let pairs = self.first.iter().zip(self.second.iter()).map(|(&a, &b)| [a, b]);
        line::judge_digit_pairs(grid, pairs, |a, b| a - b == 0, "differ")
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        Formula::all((0..self.first.len()).map(|place| cx.pair(self.first[place], self.second[place], |a, b| a == b)))
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        [&self.first, &self.second].map(|cells| Mark::Shade { cells: cells.to_vec(), tint: Tint::Grey }).into()
    }
}
