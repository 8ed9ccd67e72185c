use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NoTouch;

form!(NoTouch);

impl Composed for NoTouch {
    fn help() -> Help {
        Help {
            kind: "no_touch",
            summary: "Equal digits do not touch, even at a corner.",
            details: "Another name for `AntiKing`.",
            lying: "Some two cells that touch hold the same digit.",
            reads: Reads::HeldDigits,
            example: "NoTouch",
        }
    }

    fn parts(&self, _: &Board) -> Result<Vec<Rule>, Malformed> {
        Ok(vec![AntiKing.into()])
    }
}
