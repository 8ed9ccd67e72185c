use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Doublers;

form!(Doublers);

fn modifier() -> Modifier {
    Modifier::hidden("doublers", 2)
}

impl Composed for Doublers {
    fn help() -> Help {
        Help {
            kind: "doublers",
            summary: "Each row, column and box has one doubler, whose value is twice its digit, and no two doublers \
                      hold the same digit.",
            details: "The solver finds them: the layer `doublers` is 1 on their cells. `Modifier` states other ways to \
                      place them.",
            lying: "The doublers are placed in some other way.",
            reads: Reads::Nothing,
            example: "Doublers",
        }
    }

    fn layers(&self, board: &Board) -> Vec<Layer> {
        modifier().layers(board)
    }

    fn parts(&self, _: &Board) -> Result<Vec<Rule>, Malformed> {
        Ok(vec![modifier().into()])
    }
}
