use crate::propagators::skyline::FirstHidden;
use crate::rules::prelude::*;
use crate::rules::shared::margin;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HiddenSkyscraper {
    pub from: Edge,
    pub digit: i32,
}

form!(HiddenSkyscraper { from: Place::OUTSIDE, digit: Number::Digit });

impl Logic for HiddenSkyscraper {
    fn help() -> Help {
        Help {
            kind: "hidden_skyscraper",
            summary: "The clue is the first digit that is hidden behind a higher one.",
            details: "Some digit must be hidden.",
            lying: "Another digit is the first to be hidden, or none is.",
            reads: Reads::WholeValues,
            example: r#"HiddenSkyscraper(from: "left r3", digit: 4)"#,
        }
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let cells = self.cells(grid.board);
        let digits = grid.values(&cells);
        match (0..digits.len()).find(|&place| digits[..place].iter().any(|&earlier| earlier > digits[place])) {
            Some(place) => Outcome::compare(self.digit, digits[place], &cells),
            None => Outcome::false_at(cells, format!("says {}, but no digit is hidden", self.digit)),
        }
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        // The state is the highest digit so far, until the hidden one has been met.
        let step = |highest: &Option<i32>, _, digit| match *highest {
            Some(highest) if digit >= highest => Some(Some(digit)),
            Some(_) if digit != self.digit => None,
            _ => Some(None),
        };
        cx.value_fold(&self.cells(cx.board), Some(i32::MIN), step, Option::is_none)
    }

    fn propagator(&self, cx: &mut Lowering<'_>) -> Option<Formula> {
        let is_digit = cx.board.digits().contains(self.digit);
        is_digit.then(|| Formula::custom(cx.vars(&self.cells(cx.board)), FirstHidden(self.digit)))
    }

    fn marks(&self, board: &Board) -> Vec<Mark> {
        margin::label(self.from, format!("({})", self.digit), board)
    }
}
