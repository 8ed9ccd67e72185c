use crate::rules::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReadTheRoom;

form!(ReadTheRoom);

impl Composed for ReadTheRoom {
    fn help() -> Help {
        Help {
            kind: "read_the_room",
            summary: "In each box, either no digit or every digit shares an edge with a consecutive digit of that box.",
            details: "Each box chooses for itself between `NonePaired` and `AllPaired`. A grid without boxes uses its \
                      irregular regions.",
            lying: "In some box, some digits have such a neighbour and some have none.",
            reads: Reads::WholeValues,
            example: "ReadTheRoom",
        }
    }

    fn parts(&self, board: &Board) -> Result<Vec<Rule>, Malformed> {
        let rooms = board.grids().flat_map(|grid| board.regions_in(grid)).filter(|room| !room.is_empty());
        let either =
            |room: Vec<Cell>| Any(vec![NonePaired(room.clone().into()).into(), AllPaired(room.into()).into()]).into();
        let parts: Vec<Rule> = rooms.map(either).collect();
        Malformed::unless(!parts.is_empty(), || "needs boxes or regions, and the grid has neither".into())?;
        Ok(parts)
    }
}
