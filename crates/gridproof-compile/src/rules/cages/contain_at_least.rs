use crate::rules::prelude::*;
use crate::rules::shared::tally::{self, Tally};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ContainAtLeast {
    pub cells: Cells,
    pub digits: Vec<i32>,
}

form!(ContainAtLeast { cells: Place::cage(1, 2..=6).repeating(), digits: Number::Digit });

impl Logic for ContainAtLeast {
    fn help() -> Help {
        Help {
            kind: "contain_at_least",
            summary: "The cells hold each listed digit at least as often as it is listed.",
            details: "Digits may repeat.",
            lying: "Some listed digit occurs too seldom.",
            reads: Reads::HeldDigits,
            example: r#"ContainAtLeast(cells: "r3c2-r3c4 r4c2", digits: [2, 2, 5])"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        tally::sample(sampler).map(|(cells, digits)| Self { cells, digits })
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        Tally::of_list(&self.digits, false).evaluate(&self.cells, grid)
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        Tally::of_list(&self.digits, false).lower(&self.cells, cx)
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        tally::cage(&self.cells, "≥", &self.digits)
    }
}
