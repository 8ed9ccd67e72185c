use crate::rules::prelude::*;
use crate::rules::shared::{domino, line};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Difference {
    pub cells: Cells,
    pub by: i32,
}

form!(Difference { cells: Place::edge(2..=3), by: Number::Gap(0..=3) });

impl Logic for Difference {
    fn help() -> Help {
        Help {
            kind: "difference",
            summary: "The digits on either side of a white dot differ by its number.",
            details: "Of more than two cells, every two that share an edge are marked.",
            lying: "They differ by something else.",
            reads: Reads::Values,
            example: r#"Difference(cells: "r1c1 r1c2", by: 3)"#,
        }
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        line::judge_pairs(
            grid,
            domino::pairs(&self.cells),
            |a, b| a.max(b) - a.min(b) == self.by.saturating_mul(grid.unit()),
            &format!("do not differ by {}", self.by),
        )
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        domino::lower(cx, &self.cells, |a, b| (a - b).abs() == self.by.saturating_mul(cx.unit()))
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        let label = if self.by == 1 { String::new() } else { self.by.to_string() };
        domino::marks(&self.cells, Figure::Dot, Tint::White, &label)
    }

    fn signs(&self, _: &Board) -> Vec<Sign> {
        domino::Marker::Difference.signs(&self.cells)
    }
}
