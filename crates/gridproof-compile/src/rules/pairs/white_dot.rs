use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WhiteDot(pub Cells);

form!(WhiteDot(Place::edge(2..=2)));

impl Composed for WhiteDot {
    fn help() -> Help {
        Help {
            kind: "white_dot",
            summary: "The digits on either side of a white dot are consecutive.",
            details: "Of more than two cells, every two that share an edge are marked. Unmarked pairs are free, \
                      unless `StrictKropki` is added.",
            lying: "They are not consecutive.",
            reads: Reads::Values,
            example: r#"WhiteDot("r1c1 r1c2")"#,
        }
    }

    fn parts(&self, _: &Board) -> Result<Vec<Rule>, Malformed> {
        Ok(vec![Difference { cells: self.0.clone(), by: 1 }.into()])
    }
}
