use crate::rules::prelude::*;
use crate::rules::shared::domino;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StrictXV;

form!(StrictXV);

impl Composed for StrictXV {
    fn help() -> Help {
        Help {
            kind: "strict_xv",
            summary: "Every X and V is given: neighbours with neither add up to neither 5 nor 10.",
            details: "Dots make no exception.",
            lying: "Some unmarked pair adds up to 5 or 10.",
            reads: Reads::Values,
            example: "StrictXV",
        }
    }

    fn parts(&self, _: &Board) -> Result<Vec<Rule>, Malformed> {
        Ok(vec![Unmarked { sums: vec![5, 10], unless: vec![domino::Marker::XV], ..Unmarked::default() }.into()])
    }
}
