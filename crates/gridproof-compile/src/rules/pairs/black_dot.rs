use crate::rules::prelude::*;
use crate::rules::shared::domino;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BlackDot(pub Cells);

impl Composed for BlackDot {
    fn help() -> Help {
        Help {
            kind: "black_dot",
            summary: "Of the digits on either side of a black dot, one is twice the other.",
            details: "Of more than two cells, every two that share an edge are marked. Unmarked pairs are free, \
                      unless `StrictKropki` is added.",
            lying: "Neither is twice the other.",
            example: r#"BlackDot("r1c1 r1c2")"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        sampler.cage(2..=2).map(Self)
    }

    fn parts(&self, _: &Board) -> Result<Vec<Rule>, Malformed> {
        domino::validate(&self.0)?;
        Ok(vec![Ratio { cells: self.0.clone(), by: 2 }.into()])
    }

    fn own_cells(&self, _: &Board) -> Option<Vec<Cell>> {
        Some(self.0.to_vec())
    }
}
