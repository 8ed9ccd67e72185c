use crate::rules::prelude::*;
use crate::rules::shared::{crusts, margin};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sandwich {
    pub from: Edge,
    pub sum: i32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub crusts: Option<(i32, i32)>,
}

form!(Sandwich { from: Place::OUTSIDE, sum: Number::Total; crusts });

impl Sandwich {
    /// Between the lowest and the highest digit.
    pub const fn new(from: Edge, sum: i32) -> Self {
        Self { from, sum, crusts: None }
    }
}

impl Composed for Sandwich {
    fn help() -> Help {
        Help {
            kind: "sandwich",
            summary: "The digits between the lowest and the highest digit of the row or column add up to the clue.",
            details: "On 9x9 the crusts are 1 and 9; a line that lacks some digits has its own lowest and highest. A \
                      clue of 0 says that the crusts touch. This is `Lunchbox` on the whole line, so its digits \
                      differ on any board. `crusts: (2, 3)` names two other digits. The crusts are digits, whatever \
                      their values.",
            lying: "The digits between the crusts have another total.",
            reads: Reads::Values,
            example: r#"Sandwich(from: "left r3", sum: 12)"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let filling = sampler.number(0..=2);
        Some(Self { from: sampler.edge()?, sum: sampler.total(filling), crusts: crusts::sample(sampler) })
    }

    fn parts(&self, board: &Board) -> Result<Vec<Rule>, Malformed> {
        let crusts = self.crusts.or(board.second_digits().map(|_| board.layout().digits));
        Ok(vec![Lunchbox { cells: board.line_from(self.from).into(), sum: self.sum, crusts }.into()])
    }

    fn own_marks(&self, board: &Board) -> Option<Vec<Mark>> {
        Some(margin::label(self.from, self.sum, board))
    }
}
