use crate::rules::prelude::*;
use crate::rules::shared::margin;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NumberedRoom {
    pub from: Edge,
    pub digit: i32,
}

form!(NumberedRoom { from: Place::OUTSIDE, digit: Number::Digit });

impl Logic for NumberedRoom {
    fn help() -> Help {
        Help {
            kind: "numbered_room",
            summary: "The Nth digit is the clue, where N is the first digit.",
            details: "The first cell is position 1, so N = 1 needs a clue of 1. N cannot be 0, nor more than the length of \
                      the line. Black cells are passed over.",
            lying: "The Nth digit is another, or there is no Nth digit.",
            reads: Reads::OnlyDigits,
            example: r#"NumberedRoom(from: "left r3", digit: 7)"#,
        }
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let line = self.cells(grid.board);
        let number = grid.digit(line[0]);
        match line.iter().zip(1..).find(|&(_, position)| position == number) {
            Some((&room, _)) => Outcome::compare(self.digit, grid.digit(room), &[line[0], room]),
            None => Outcome::false_at([line[0]], format!("there is no room {number}")),
        }
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let line = self.cells(cx.board);
        let case = |number| {
            let room = margin::nth(&line, number).map_or(Formula::FALSE, |room| cx.is(room, self.digit));
            cx.is(line[0], number).implies(room)
        };
        Formula::all(cx.board.digits_of(line[0]).iter().map(case))
    }

    fn marks(&self, board: &Board) -> Vec<Mark> {
        margin::label(self.from, self.digit, board)
    }
}
