use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GermanWhisper(pub Cells);

form!(GermanWhisper(Place::line(1, 2..=3)));

impl Composed for GermanWhisper {
    fn help() -> Help {
        Help {
            kind: "german_whisper",
            summary: "Neighbours on a German whisper line differ by at least 5.",
            details: "The gap is 5 on a grid of any size; `Whisper` takes another. A loop ends on its first cell.",
            lying: "Some two neighbours on the line differ by less than 5.",
            reads: Reads::Values,
            example: r#"GermanWhisper("r1c1-r1c4")"#,
        }
    }

    fn parts(&self, _: &Board) -> Result<Vec<Rule>, Malformed> {
        Ok(vec![Whisper { cells: self.0.clone(), gap: 5 }.into()])
    }
}
