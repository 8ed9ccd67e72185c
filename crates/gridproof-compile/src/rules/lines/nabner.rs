use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Nabner(pub Cells);

form!(Nabner(Place::line(1, 2..=3)));

impl Composed for Nabner {
    fn help() -> Help {
        Help {
            kind: "nabner",
            summary: "No two digits on a nabner line are equal or consecutive.",
            details: "Another name for `AntiRenban`.",
            lying: "Some two digits on the line are equal or consecutive.",
            reads: Reads::WholeValues,
            example: r#"Nabner("r1c1-r1c4")"#,
        }
    }

    fn parts(&self, _: &Board) -> Result<Vec<Rule>, Malformed> {
        Ok(vec![AntiRenban(self.0.clone()).into()])
    }
}
