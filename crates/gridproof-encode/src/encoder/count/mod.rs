//! How many of some formulas hold.

mod sequential;
mod sorting_network;
mod totalizer;

use super::Encoder;
use super::numbers::Number;
use crate::options::Counts;
use crate::{Count, IntVar, Lit};

/// A count over literals, none of them constant.
struct Tally {
    lits: Vec<Lit>,
    less: Option<IntVar>,
    low: i64,
    high: i64,
}

impl Encoder<'_> {
    pub(super) fn assert_count(&mut self, guard: Lit, count: &Count, truth: bool) {
        let tally = self.tally(count);
        let at_most_one = truth && tally.less.is_none() && tally.high == 1 && tally.low <= 1;
        if at_most_one && self.options.count == Counts::Auto {
            self.at_most_one(guard, &tally.lits);
            if tally.low == 1 {
                self.implies_any([guard], tally.lits);
            }
        } else {
            let number = self.tally_number(&tally);
            self.assert_number_between(guard, number, tally.low, tally.high, truth);
        }
    }

    pub(super) fn define_count(&mut self, count: &Count) -> Lit {
        let tally = self.tally(count);
        let number = self.tally_number(&tally);
        self.number_between(number, tally.low, tally.high)
    }

    fn tally(&mut self, count: &Count) -> Tally {
        let mut lits = self.literals(&count.items);
        let certain = lits.iter().filter(|&&lit| lit == Lit::TRUE).count() as i64;
        lits.retain(|lit| !lit.is_constant());
        Tally { lits, less: count.less, low: count.low - certain, high: count.high - certain }
    }

    fn tally_number(&mut self, tally: &Tally) -> Number {
        let total = match self.options.count {
            Counts::Auto | Counts::Totalizer => self.totalizer(&tally.lits),
            Counts::Sequential => {
                // All totals from here up are too high, so they need not be told apart.
                let too_high = tally.high + 1 + tally.less.map_or(0, |less| self.domain(less).highest().into());
                self.sequential_counter(&tally.lits, too_high.max(0) as usize)
            }
            Counts::SortingNetwork => self.sorting_network(&tally.lits),
        };
        let Some(less) = tally.less else { return total };
        let less = self.number_for(less);
        let negated = self.numbers.scaled(-1, less);
        self.numbers.added(total, negated)
    }
}
