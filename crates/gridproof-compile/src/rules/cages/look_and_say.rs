use crate::rules::prelude::*;
use crate::rules::shared::tally::Tally;
use crate::suggest::excerpt;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LookAndSay {
    pub cells: Cells,
    /// Pairs of decimal digits: a count, then the digit counted.
    pub says: String,
}

form!(LookAndSay { cells: Place::cage(1, 2..=5).repeating(); says });

impl LookAndSay {
    fn tally(&self) -> Tally {
        let pairs = self.says.chars().filter_map(|c| c.to_digit(10)).tuples();
        Tally { wanted: pairs.map(|(count, digit)| (count as usize, digit as i32)).unique().collect(), exact: true }
    }
}

impl Logic for LookAndSay {
    fn help() -> Help {
        Help {
            kind: "look_and_say",
            summary: "Read aloud, the clue says how many of some digits the cage holds: 1522 is one 5 and two 2s.",
            details: "The counts are exact, so a count of 0 bans a digit. Other digits are free, and may repeat.",
            lying: "At least one of the counts is wrong.",
            reads: Reads::HeldDigits,
            example: r#"LookAndSay(cells: "r3c2-r3c4 r4c2", says: "1522")"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let says =
            (0..sampler.number(1..=2)).map(|_| format!("{}{}", sampler.number(0..=2), sampler.digit() % 10)).join("");
        Some(Self { cells: sampler.cage(2..=5)?, says })
    }

    fn validate(&self, _: &Board) -> Result<(), Malformed> {
        let paired = self.says.len().is_multiple_of(2) && self.says.bytes().all(|byte| byte.is_ascii_digit());
        Malformed::unless(paired && !self.says.is_empty(), || {
            format!("{:?} is not pairs of a count and a digit, such as \"1522\"", excerpt(&self.says))
        })
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        self.tally().evaluate(&self.cells, grid)
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        self.tally().lower(&self.cells, cx)
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::Cage { cells: self.cells.to_vec(), label: self.says.clone() }]
    }
}
