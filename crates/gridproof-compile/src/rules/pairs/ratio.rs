use crate::rules::prelude::*;
use crate::rules::shared::{checks, domino, line};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ratio {
    pub cells: Cells,
    pub by: i32,
}

impl Logic for Ratio {
    fn help() -> Help {
        Help {
            kind: "ratio",
            summary: "Of the digits on either side of a black dot, one is its number times the other.",
            details: "0 goes only with 0. Of more than two cells, every two that share an edge are marked.",
            lying: "Neither is that multiple of the other.",
            example: r#"Ratio(cells: "r1c1 r1c2", by: 3)"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        Some(Self { cells: sampler.cage(2..=3)?, by: sampler.number(1..=3) as i32 })
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        self.cells.to_vec()
    }

    fn validate(&self, _: &Board) -> Result<(), Malformed> {
        checks::not_below("by", self.by, 1)?;
        domino::validate(&self.cells)
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        line::judge_pairs(
            grid,
            domino::pairs(&self.cells),
            |a, b| a.min(b).checked_mul(self.by) == Some(a.max(b)),
            &format!("are not as 1 to {}", self.by),
        )
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        domino::lower(cx, &self.cells, |a, b| a == b.saturating_mul(self.by) || b == a.saturating_mul(self.by))
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        let label = if self.by == 2 { String::new() } else { self.by.to_string() };
        domino::marks(&self.cells, Figure::Dot, Tint::Black, &label)
    }

    fn signs(&self, _: &Board) -> Vec<Sign> {
        domino::Marker::Ratio.signs(&self.cells)
    }

    fn doubts(&self, _: &Board) -> Vec<String> {
        domino::doubts(&self.cells)
    }
}
