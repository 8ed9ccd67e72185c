use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct V(pub Cells);

form!(V(Place::edge(2..=2)));

impl Composed for V {
    fn help() -> Help {
        Help {
            kind: "v",
            summary: "The digits on either side of a V add up to 5.",
            details: "Of more than two cells, every two that share an edge are marked. Unmarked pairs are free, \
                      unless `StrictXV` is added.",
            lying: "They have another total.",
            reads: Reads::Values,
            example: r#"V("r1c1 r1c2")"#,
        }
    }

    fn parts(&self, _: &Board) -> Result<Vec<Rule>, Malformed> {
        Ok(vec![DominoSum { cells: self.0.clone(), sum: 5 }.into()])
    }
}
