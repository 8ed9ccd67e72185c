use crate::rules::prelude::*;
use crate::rules::shared::checks;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AlternatingParity(pub Cells);

impl Composed for AlternatingParity {
    fn help() -> Help {
        Help {
            kind: "alternating_parity",
            summary: "Odd and even digits alternate along the line.",
            details: "Either may come first.",
            lying: "Some two neighbours on the line are both odd or both even.",
            example: r#"AlternatingParity("r1c1-r1c4")"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        sampler.line(2..=4).map(Self)
    }

    fn parts(&self, _: &Board) -> Result<Vec<Rule>, Malformed> {
        checks::at_least(&self.0, 1)?;
        Ok(vec![Modular { cells: self.0.clone(), modulus: 2 }.into()])
    }

    fn own_cells(&self, _: &Board) -> Option<Vec<Cell>> {
        Some(self.0.to_vec())
    }

    fn own_marks(&self, _: &Board) -> Option<Vec<Mark>> {
        Some(vec![Mark::line(&self.0, Tint::Red, Stroke::Thick)])
    }
}
