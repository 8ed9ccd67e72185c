use crate::rules::prelude::*;
use crate::rules::shared::{checks, shapes};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ConsecutiveClone {
    pub first: Cells,
    pub second: Cells,
}

form!(ConsecutiveClone: typed);

impl ConsecutiveClone {
    fn matched(&self) -> impl Iterator<Item = (Cell, Cell)> {
        self.first.iter().copied().zip(self.second.iter().copied())
    }
}

impl Logic for ConsecutiveClone {
    fn help() -> Help {
        Help {
            kind: "consecutive_clone",
            summary: "Digits in the same place of two shapes differ by 1.",
            details: "List the cells of both shapes in matching order. Each pair chooses which is the greater, and a \
                      shape may repeat a digit. A second shape that is not a plain shift of the first gets a warning.",
            lying: "Some two matching digits do not differ by 1.",
            reads: Reads::WholeValues,
            example: r#"ConsecutiveClone(first: "r1c1 r1c2 r2c1", second: "r5c5 r5c6 r6c5")"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let first = sampler.cage(1..=2)?;
        Some(Self { second: sampler.cage(first.len()..=first.len())?, first })
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        [&self.first[..], &self.second].concat()
    }

    fn validate(&self, _: &Board) -> Result<(), Malformed> {
        let (first, second) = (self.first.len(), self.second.len());
        Malformed::unless(first == second, || format!("the first shape has {first} cells, and the second {second}"))?;
        checks::at_least(&self.first, 1)?;
        checks::no_cell_twice(&self.first)?;
        checks::no_cell_twice(&self.second)
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        Outcome::all(self.matched().map(|(a, b)| {
            let gap = grid.value(a).abs_diff(grid.value(b));
            Outcome::check(gap == 1, &[a, b], || format!("{a} and {b} differ by {gap}"))
        }))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        Formula::all(self.matched().map(|(a, b)| cx.value_pair(a, b, |a, b| a == b + 1 || b == a + 1)))
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        [&self.first, &self.second].map(|shape| Mark::Shade { cells: shape.to_vec(), tint: Tint::Grey }).into()
    }

    fn doubts(&self, _: &Board) -> Vec<String> {
        let shift = shapes::offset(self.first[0], self.second[0]);
        let odd_pair = self.matched().find(|&(a, b)| shapes::offset(a, b) != shift);
        odd_pair
            .map(|(a, b)| format!("matches {a} with {b}, which is not the shift of its first pair"))
            .into_iter()
            .collect()
    }
}
