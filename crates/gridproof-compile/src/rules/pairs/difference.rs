use crate::rules::prelude::*;
use crate::rules::shared::{checks, domino, line};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Difference {
    pub cells: Cells,
    pub by: i32,
}

impl Logic for Difference {
    fn help() -> Help {
        Help {
            kind: "difference",
            summary: "The digits on either side of a white dot differ by its number.",
            details: "Of more than two cells, every two that share an edge are marked.",
            lying: "They differ by something else.",
            example: r#"Difference(cells: "r1c1 r1c2", by: 3)"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        Some(Self { cells: sampler.cage(2..=3)?, by: sampler.number(0..=3) as i32 })
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        self.cells.to_vec()
    }

    fn validate(&self, _: &Board) -> Result<(), Malformed> {
        checks::not_below("by", self.by, 0)?;
        domino::validate(&self.cells)
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        line::judge_pairs(
            grid,
            domino::pairs(&self.cells),
            |a, b| a.max(b) - a.min(b) == self.by,
            &format!("do not differ by {}", self.by),
        )
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        domino::lower(cx, &self.cells, |a, b| (a - b).abs() == self.by)
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        let label = if self.by == 1 { String::new() } else { self.by.to_string() };
        domino::marks(&self.cells, Figure::Dot, Tint::White, &label)
    }

    fn signs(&self, _: &Board) -> Vec<Sign> {
        domino::Marker::Difference.signs(&self.cells)
    }

    fn doubts(&self, _: &Board) -> Vec<String> {
        domino::doubts(&self.cells)
    }
}
