use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AlternatingParity(pub Cells);

form!(AlternatingParity(Place::line(1, 2..=4)));

impl Composed for AlternatingParity {
    fn help() -> Help {
        Help {
            kind: "alternating_parity",
            summary: "Odd and even digits alternate along the line.",
            details: "Either may come first.",
            lying: "Some two neighbours on the line are both odd or both even.",
            reads: Reads::WholeValues,
            example: r#"AlternatingParity("r1c1-r1c4")"#,
        }
    }

    fn parts(&self, _: &Board) -> Result<Vec<Rule>, Malformed> {
        Ok(vec![Modular { cells: self.0.clone(), modulus: 2 }.into()])
    }

    fn own_marks(&self, _: &Board) -> Option<Vec<Mark>> {
        Some(vec![Mark::line(&self.0, Tint::Red, Stroke::Thick)])
    }
}
