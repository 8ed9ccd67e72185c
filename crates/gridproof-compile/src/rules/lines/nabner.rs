use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Nabner(pub Cells);

impl Composed for Nabner {
    fn help() -> Help {
        Help {
            kind: "nabner",
            summary: "No two digits on a nabner line are equal or consecutive.",
            details: "Another name for `AntiRenban`.",
            lying: "Some two digits on the line are equal or consecutive.",
            example: r#"Nabner("r1c1-r1c4")"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        sampler.line(2..=3).map(Self)
    }

    fn parts(&self, _: &Board) -> Result<Vec<Rule>, Malformed> {
        Ok(vec![AntiRenban(self.0.clone()).into()])
    }

    fn own_cells(&self, _: &Board) -> Option<Vec<Cell>> {
        Some(self.0.to_vec())
    }
}
