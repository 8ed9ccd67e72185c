use crate::rules::prelude::*;
use crate::rules::shared::{digit_list, margin};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DescriptivePair {
    pub from: Edge,
    pub digits: Vec<i32>,
}

form!(DescriptivePair { from: Place::OUTSIDE, digits: Number::Digit });

impl Composed for DescriptivePair {
    fn help() -> Help {
        Help {
            kind: "descriptive_pair",
            summary: "For a clue of two digits X and Y, the Xth digit is Y, or the Yth digit is X, or both.",
            details: "Positions count from 1 at the clue's own side, and pass over black cells. The order of the two \
                      digits does not matter.",
            lying: "Neither is so.",
            reads: Reads::HeldDigits,
            example: r#"DescriptivePair(from: "top c1", digits: [1, 2])"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        Some(Self { from: sampler.edge()?, digits: vec![sampler.digit(), sampler.digit()] })
    }

    fn parts(&self, board: &Board) -> Result<Vec<Rule>, Malformed> {
        let [x, y] = self.digits[..] else {
            return Err(Malformed::new(format!("needs 2 digits at \"{}\", but has {}", self.from, self.digits.len())));
        };
        let line = board.line_from(self.from);
        let placed = |(position, digit)| {
            let cell = margin::nth(&line, position).filter(|&cell| board.digits_of(cell).contains(digit))?;
            Some(Given { cell, digit }.into())
        };
        Ok(vec![Any([(x, y), (y, x)].into_iter().dedup().filter_map(placed).collect()).into()])
    }

    fn own_marks(&self, board: &Board) -> Option<Vec<Mark>> {
        Some(margin::label(self.from, digit_list::spelt(&self.digits), board))
    }

    fn reading(&self, grid: &Filled<'_>) -> Option<String> {
        let (line, x, y) = (grid.board.line_from(self.from), self.digits[0], self.digits[1]);
        let is_so = |&(position, digit): &(i32, i32)| {
            margin::nth(&line, position).is_some_and(|cell| grid.held(&[cell]).contains(&digit))
        };
        let held = [(x, y), (y, x)].into_iter().dedup().filter(is_so);
        Some(held.map(|(position, digit)| format!("position {position} holds {digit}")).join(" and "))
    }
}
