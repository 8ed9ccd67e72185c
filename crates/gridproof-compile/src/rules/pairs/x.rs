use crate::rules::prelude::*;
use crate::rules::shared::domino;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct X(pub Cells);

impl Composed for X {
    fn help() -> Help {
        Help {
            kind: "x",
            summary: "The digits on either side of an X add up to 10.",
            details: "Of more than two cells, every two that share an edge are marked. Unmarked pairs are free, \
                      unless `StrictXV` is added.",
            lying: "They have another total.",
            example: r#"X("r1c1 r1c2")"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        sampler.cage(2..=2).map(Self)
    }

    fn parts(&self, _: &Board) -> Result<Vec<Rule>, Malformed> {
        domino::validate(&self.0)?;
        Ok(vec![DominoSum { cells: self.0.clone(), sum: 10 }.into()])
    }

    fn own_cells(&self, _: &Board) -> Option<Vec<Cell>> {
        Some(self.0.to_vec())
    }
}
