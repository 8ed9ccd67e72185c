//! How often some digits occur among some cells.

use crate::rules::prelude::*;

pub struct Tally {
    /// Each digit with its number of occurrences.
    pub wanted: Vec<(usize, i32)>,
    /// Whether more occurrences are too many.
    pub exact: bool,
}

impl Tally {
    /// Each digit as often as it is listed.
    pub fn of_list(digits: &[i32], exact: bool) -> Self {
        Self { wanted: digits.iter().copied().sorted().dedup_with_count().collect(), exact }
    }

    pub fn evaluate(&self, cells: &[Cell], grid: &Filled<'_>) -> Outcome {
        let counts = grid.held(cells).into_iter().counts();
        Outcome::all(self.wanted.iter().map(|&(wanted, digit)| {
            let found = counts.get(&digit).copied().unwrap_or(0);
            Outcome::check(found == wanted || (found > wanted && !self.exact), cells, || {
                format!("needs {wanted} of the digit {digit}, has {found}")
            })
        }))
    }

    pub fn lower(&self, cells: &[Cell], cx: &Lowering<'_>) -> Formula {
        Formula::all(self.wanted.iter().map(|&(wanted, digit)| {
            let most = if self.exact { wanted as i64 } else { i64::MAX };
            Formula::count(cells.iter().map(|&cell| cx.is(cell, digit)), wanted as i64..=most)
        }))
    }
}

/// A cage labelled with a prefix and the digits.
pub fn cage(cells: &[Cell], prefix: &str, digits: &[i32]) -> Vec<Mark> {
    vec![Mark::Cage { cells: cells.to_vec(), label: format!("{prefix}{}", digits.iter().join(",")) }]
}

/// A cage and a few digits for it.
pub fn sample(sampler: &mut Sampler<'_>) -> Option<(Cells, Vec<i32>)> {
    Some((sampler.cage(2..=6)?, (0..sampler.number(1..=3)).map(|_| sampler.digit()).collect()))
}
