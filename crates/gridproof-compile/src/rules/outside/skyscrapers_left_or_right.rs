use crate::rules::prelude::*;
use crate::rules::shared::checks;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SkyscrapersLeftOrRight {
    pub from: Edge,
    pub sees: i32,
}

form!(SkyscrapersLeftOrRight { from: Place::OUTSIDE, sees: Number::Count(1..=4) });

impl Composed for SkyscrapersLeftOrRight {
    fn help() -> Help {
        Help {
            kind: "skyscrapers_left_or_right",
            summary: "The clue counts the digits that are greater than all before them, seen from one end of its \
                      line, or the other, or both.",
            details: "The number is printed at both ends of its row, and is one clue: give either end as `from`. On a \
                      column it holds from the top or the bottom.",
            lying: "It is wrong from both ends.",
            reads: Reads::Values,
            example: r#"SkyscrapersLeftOrRight(from: "left r3", sees: 4)"#,
        }
    }

    fn parts(&self, board: &Board) -> Result<Vec<Rule>, Malformed> {
        checks::one_grid(board)?;
        let ends = if self.from.side.faces_rows() { [Side::Left, Side::Right] } else { [Side::Top, Side::Bottom] };
        Ok(vec![
            Any(ends.map(|side| Skyscraper { from: Edge { side, ..self.from }, sees: self.sees }.into()).into()).into(),
        ])
    }
}
