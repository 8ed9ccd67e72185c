use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DutchWhisper(pub Cells);

form!(DutchWhisper(Place::line(1, 2..=3)));

impl Composed for DutchWhisper {
    fn help() -> Help {
        Help {
            kind: "dutch_whisper",
            summary: "Neighbours on a Dutch whisper line differ by at least 4.",
            details: "The gap is 4 on a grid of any size; `Whisper` takes another. A loop ends on its first cell.",
            lying: "Some two neighbours on the line differ by less than 4.",
            reads: Reads::Values,
            example: r#"DutchWhisper("r1c1-r1c4")"#,
        }
    }

    fn parts(&self, _: &Board) -> Result<Vec<Rule>, Malformed> {
        Ok(vec![Whisper { cells: self.0.clone(), gap: 4 }.into()])
    }
}
