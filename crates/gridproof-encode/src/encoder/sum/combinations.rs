//! A sum of different values as a choice among the sets that have the total, as a killer cage is solved by hand.

use crate::combinations::{MAX_COMBINATIONS, with_total};
use crate::encoder::Encoder;
use crate::{Lit, Sum};

impl Encoder<'_> {
    /// Returns false, having emitted nothing, if values may repeat, weights differ or the sets are too many.
    pub(super) fn sum_by_combinations(&mut self, guard: Lit, sum: &Sum, truth: bool) -> bool {
        let Some((vars, total)) = sum.plain().filter(|(vars, _)| self.known_distinct(vars)) else { return false };
        let Some(sets) = with_total(&self.domains_of(&vars), &total, MAX_COMBINATIONS) else { return false };
        self.assert_value_sets(guard, &vars, &sets, truth);
        true
    }
}
