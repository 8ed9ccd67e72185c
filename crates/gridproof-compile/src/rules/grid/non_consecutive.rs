use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NonConsecutive;

form!(NonConsecutive);

impl Composed for NonConsecutive {
    fn help() -> Help {
        Help {
            kind: "non_consecutive",
            summary: "Cells that share an edge do not hold consecutive digits.",
            details: "A dot makes no exception; `Unmarked` can.",
            lying: "Some two such cells hold consecutive digits.",
            reads: Reads::Values,
            example: "NonConsecutive",
        }
    }

    fn parts(&self, _: &Board) -> Result<Vec<Rule>, Malformed> {
        Ok(vec![Unmarked { differences: vec![1], ..Unmarked::default() }.into()])
    }
}
