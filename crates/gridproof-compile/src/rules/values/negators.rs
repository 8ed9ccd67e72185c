use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Negators;

form!(Negators);

fn modifier() -> Modifier {
    Modifier::hidden("negators", -1)
}

impl Composed for Negators {
    fn help() -> Help {
        Help {
            kind: "negators",
            summary: "Each row, column and box has one negator, whose value is minus its digit, and no two negators \
                      hold the same digit.",
            details: "The solver finds them: the layer `negators` is 1 on their cells. `Modifier` states other ways to \
                      place them.",
            lying: "The negators are placed in some other way.",
            reads: Reads::Nothing,
            example: "Negators",
        }
    }

    fn layers(&self, board: &Board) -> Vec<Layer> {
        modifier().layers(board)
    }

    fn parts(&self, _: &Board) -> Result<Vec<Rule>, Malformed> {
        Ok(vec![modifier().into()])
    }
}
