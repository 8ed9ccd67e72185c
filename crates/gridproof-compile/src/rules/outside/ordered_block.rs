use crate::rules::prelude::*;
use crate::rules::shared::{margin, stated};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OrderedBlock {
    pub from: Edge,
    pub digits: Vec<i32>,
}

form!(OrderedBlock { from: Place::OUTSIDE, digits: Number::Digit });

impl Logic for OrderedBlock {
    fn help() -> Help {
        Help {
            kind: "ordered_block",
            summary: "The digits of the clue stand side by side somewhere in the row or column, in that order from \
                      the clue.",
            details: "No other digit comes between them.",
            lying: "They are apart, or in another order.",
            reads: Reads::Digits,
            example: r#"OrderedBlock(from: "left r3", digits: [4, 1, 7])"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        Some(Self { from: sampler.edge()?, digits: vec![sampler.digit(), sampler.digit()] })
    }

    by_formula!(
        |rule, board| "any(all(x == y for x, y in zip(block, digits)) for block in windows(cells, len(digits)))";
        digits = stated::digits(&rule.digits, board)?
    );

    fn marks(&self, board: &Board) -> Vec<Mark> {
        margin::label(self.from, self.digits.iter().join(" "), board)
    }
}
