use crate::rules::prelude::*;
use crate::rules::shared::margin;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sandwich {
    pub from: Edge,
    pub sum: i32,
}

form!(Sandwich { from: Place::OUTSIDE, sum: Number::Total });

impl Composed for Sandwich {
    fn help() -> Help {
        Help {
            kind: "sandwich",
            summary: "The digits between the lowest and the highest digit of the row or column add up to the clue.",
            details: "On 9x9 the crusts are 1 and 9; a line that lacks some digits has its own lowest and highest. A \
                      clue of 0 says that the crusts touch. This is `Lunchbox` on the whole line, so its digits \
                      differ on any board.",
            lying: "The digits between the crusts have another total.",
            reads: Reads::Values,
            example: r#"Sandwich(from: "left r3", sum: 12)"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let filling = sampler.number(0..=2);
        Some(Self { from: sampler.edge()?, sum: sampler.total(filling) })
    }

    fn parts(&self, board: &Board) -> Result<Vec<Rule>, Malformed> {
        Ok(vec![Lunchbox { cells: board.line_from(self.from).into(), sum: self.sum }.into()])
    }

    fn own_marks(&self, board: &Board) -> Option<Vec<Mark>> {
        Some(margin::label(self.from, self.sum, board))
    }
}
