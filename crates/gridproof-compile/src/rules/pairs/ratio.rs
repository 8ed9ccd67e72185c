use crate::rules::prelude::*;
use crate::rules::shared::{domino, line};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ratio {
    pub cells: Cells,
    pub by: i32,
}

form!(Ratio { cells: Place::edge(2..=3), by: Number::Gap(1..=3) });

impl Logic for Ratio {
    fn help() -> Help {
        Help {
            kind: "ratio",
            summary: "Of the digits on either side of a black dot, one is its number times the other.",
            details: "0 goes only with 0. Of more than two cells, every two that share an edge are marked.",
            lying: "Neither is that multiple of the other.",
            reads: Reads::Values,
            example: r#"Ratio(cells: "r1c1 r1c2", by: 3)"#,
        }
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        line::judge_pairs(
            grid,
            domino::pairs(&self.cells),
            |a, b| [(a, b), (b, a)].iter().any(|&(part, whole)| part.checked_mul(self.by) == Some(whole)),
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
}
