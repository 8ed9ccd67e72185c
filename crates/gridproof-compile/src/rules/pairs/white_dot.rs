use crate::rules::prelude::*;
use crate::rules::shared::domino;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WhiteDot(pub Cells);

impl Composed for WhiteDot {
    fn help() -> Help {
        Help {
            kind: "white_dot",
            summary: "The digits on either side of a white dot are consecutive.",
            details: "Of more than two cells, every two that share an edge are marked. Unmarked pairs are free, \
                      unless `StrictKropki` is added.",
            lying: "They are not consecutive.",
            example: r#"WhiteDot("r1c1 r1c2")"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        sampler.cage(2..=2).map(Self)
    }

    fn parts(&self, _: &Board) -> Result<Vec<Rule>, Malformed> {
        domino::validate(&self.0)?;
        Ok(vec![Difference { cells: self.0.clone(), by: 1 }.into()])
    }

    fn own_cells(&self, _: &Board) -> Option<Vec<Cell>> {
        Some(self.0.to_vec())
    }
}
