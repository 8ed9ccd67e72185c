use crate::rules::prelude::*;
use crate::rules::shared::checks;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Quadruple {
    pub cells: Cells,
    pub digits: Vec<i32>,
}

form!(Quadruple { cells: Place::CORNER, digits: Number::Digit });

impl Logic for Quadruple {
    fn help() -> Help {
        Help {
            kind: "quadruple",
            summary: "The digits in a circle all occur in the four cells around it.",
            details: "A digit occurs at least as often as it is listed.",
            lying: "Some digit is missing, or occurs too seldom.",
            reads: Reads::HeldDigits,
            example: r#"Quadruple(cells: "r1c1..r2c2", digits: [1, 2, 7])"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        Some(Self { cells: sampler.square()?, digits: (0..sampler.number(1..=4)).map(|_| sampler.digit()).collect() })
    }

    fn validate(&self, board: &Board) -> Result<(), Malformed> {
        checks::digits_fit(&self.digits, self.cells.iter().map(|&cell| board.digits_of(cell)).collect())
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let mut spare = grid.held(&self.cells);
        Outcome::all(self.digits.iter().map(|digit| {
            let taken = spare.iter().position(|held| held == digit).map(|place| spare.swap_remove(place));
            Outcome::check(taken.is_some(), &self.cells, || format!("lacks a {digit}"))
        }))
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        let wanted = self.digits.iter().copied().sorted().dedup_with_count();
        Formula::all(
            wanted.map(|(times, digit)| {
                Formula::count(self.cells.iter().map(|&cell| cx.is(cell, digit)), times as i64..=4)
            }),
        )
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::figure(&self.cells, Figure::Disc, Tint::White, self.digits.iter().join(" "))]
    }

    fn doubts(&self, _: &Board) -> Vec<String> {
        let apart = self.cells.iter().tuple_combinations().find(|(a, b)| a.area() == b.area() && !a.touches(**b));
        let apart = apart.map(|(a, b)| format!("{a} and {b} are not round one corner"));
        apart.into_iter().chain(self.digits.is_empty().then(|| "has no digits, so it says nothing".into())).collect()
    }
}
