use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct X(pub Cells);

form!(X(Place::edge(2..=2)));

impl Composed for X {
    fn help() -> Help {
        Help {
            kind: "x",
            summary: "The digits on either side of an X add up to 10.",
            details: "Of more than two cells, every two that share an edge are marked. Unmarked pairs are free, \
                      unless `StrictXV` is added.",
            lying: "They have another total.",
            reads: Reads::Values,
            example: r#"X("r1c1 r1c2")"#,
        }
    }

    fn parts(&self, _: &Board) -> Result<Vec<Rule>, Malformed> {
        Ok(vec![DominoSum { cells: self.0.clone(), sum: 10 }.into()])
    }
}
