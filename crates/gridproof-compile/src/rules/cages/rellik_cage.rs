use gridproof_encode::{Halt, MAX_STATES, combinations};

use crate::rules::prelude::*;
use crate::rules::shared::digit_sets;

/// Values may repeat, so under modifiers each choice of cells gets a sum of its own.
const MAX_MODIFIED_CELLS: usize = 12;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RellikCage {
    pub cells: Cells,
    pub sum: i32,
}

form!(RellikCage { cells: Place::cage(1, 1..=4), sum: Number::Total });

impl Logic for RellikCage {
    fn help() -> Help {
        Help {
            kind: "rellik_cage",
            summary: "The digits in the cage differ, and no choice of them adds up to the sum.",
            details: "One digit alone is a choice, and so is none: a sum of 0 cannot hold.",
            lying: "Some of the digits add up to the sum, and the digits still differ.",
            reads: Reads::WholeValues,
            example: r#"RellikCage(cells: "r1c1 r1c2 r2c1", sum: 7)"#,
        }
    }

    fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        Some(Self { cells: sampler.cage(1..=4)?, sum: sampler.total(2) })
    }

    fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let digits = grid.values(&self.cells);
        let totals = digits
            .iter()
            .fold(vec![0], |totals, digit| totals.iter().flat_map(|total| [*total, total + digit]).unique().collect());
        let avoided = Outcome::check(!totals.contains(&self.sum), &self.cells, || {
            format!("some of {} add up to {}", digits.iter().join(" "), self.sum)
        });
        Outcome::all([grid.all_different(&self.cells).firm(), avoided])
    }

    fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        if !cx.is_plain() {
            if self.cells.len() > MAX_MODIFIED_CELLS {
                return cx.give_up(Halt::TooManyStates);
            }
            return Formula::all(self.cells.iter().copied().powerset().map(|some| !cx.total(&some, self.sum.into())));
        }
        let (digits, sum) = (cx.digits_among(&self.cells) - ValueSet::single(0), i64::from(self.sum));
        let mut bans = vec![(sum != 0).into()];
        for size in 1..=self.cells.len().min(digits.len()) {
            let Some(sets) = combinations::with_total(&vec![digits; size], &(sum..=sum), MAX_STATES) else {
                return cx.give_up(Halt::TooManyStates);
            };
            bans.extend(sets.iter().map(|set| !Formula::all(set.iter().map(|digit| cx.occurs(&self.cells, digit)))));
        }
        Formula::all(bans)
    }

    fn restate(&self, cx: &mut Lowering<'_>) -> Option<Formula> {
        let totals =
            |set: ValueSet| set.iter().fold(ValueSet::single(0), |sums, digit| sums | sums.shifted(digit.into()));
        (self.sum < 64).then(|| digit_sets::one_of(&self.cells, |set| !totals(set).contains(self.sum), cx))?
    }

    fn lower_firm(&self, cx: &mut Lowering<'_>) -> Formula {
        cx.all_different(&self.cells)
    }

    fn marks(&self, _: &Board) -> Vec<Mark> {
        vec![Mark::Cage { cells: self.cells.to_vec(), label: format!("≠{}", self.sum) }]
    }
}
