use crate::rules::prelude::*;
use crate::rules::shared::{domino, line};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DominoSum {
    pub cells: Cells,
    pub sum: i32,
}

form!(DominoSum { cells: Place::edge(2..=3), sum: Number::Total });

impl Logic for DominoSum {
    fn help() -> Help {
        Help {
            kind: "domino_sum",
            summary: "The digits on either side of a number add up to it.",
            details: "It is `X` or `V` with another total. Of more than two cells, every two that share an edge are \
                      marked.",
            lying: "They have another total.",
            reads: Reads::Values,
            example: r#"DominoSum(cells: "r1c1 r1c2", sum: 15)"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        Some(Self { cells: sampler.cage(2..=3)?, sum: sampler.total(2) })
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        line::judge_pairs(
            grid,
            domino::pairs(&self.cells),
            |a, b| a + b == self.sum.saturating_mul(grid.unit()),
            &format!("do not add up to {}", self.sum),
        )
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        domino::lower(cx, &self.cells, |a, b| self.sum.saturating_mul(cx.unit()).checked_sub(a) == Some(b))
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        let label = match self.sum {
            5 => "V".into(),
            10 => "X".into(),
            sum => sum.to_string(),
        };
        domino::marks(&self.cells, Figure::Text, Tint::Black, &label)
    }

    fn signs(&self, _: &Board) -> Vec<Sign> {
        domino::Marker::XV.signs(&self.cells)
    }
}
