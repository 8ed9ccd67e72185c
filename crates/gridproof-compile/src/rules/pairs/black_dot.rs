use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BlackDot(pub Cells);

form!(BlackDot(Place::edge(2..=2)));

impl Composed for BlackDot {
    fn help() -> Help {
        Help {
            kind: "black_dot",
            summary: "Of the digits on either side of a black dot, one is twice the other.",
            details: "Of more than two cells, every two that share an edge are marked. Unmarked pairs are free, \
                      unless `StrictKropki` is added.",
            lying: "Neither is twice the other.",
            reads: Reads::Values,
            example: r#"BlackDot("r1c1 r1c2")"#,
        }
    }

    fn parts(&self, _: &Board) -> Result<Vec<Rule>, Malformed> {
        Ok(vec![Ratio { cells: self.0.clone(), by: 2 }.into()])
    }
}
