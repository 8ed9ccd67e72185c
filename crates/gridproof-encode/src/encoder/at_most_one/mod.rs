//! At most one of some literals.

mod bimander;
mod commander;
mod pairwise;
mod product;
mod sequential;

use super::Encoder;
use crate::Lit;
use crate::options::AtMostOne;

/// Up to here, binary clauses propagate fastest; beyond, their number takes over.
const PAIRWISE_UP_TO: usize = 32;

impl Encoder<'_> {
    /// Asserts that at most one is true. A literal listed twice counts twice.
    pub(super) fn at_most_one(&mut self, guard: Lit, lits: &[Lit]) {
        match self.options.at_most_one {
            _ if lits.len() < 3 => self.at_most_one_pairwise(guard, lits),
            AtMostOne::Auto if lits.len() <= PAIRWISE_UP_TO => self.at_most_one_pairwise(guard, lits),
            AtMostOne::Pairwise => self.at_most_one_pairwise(guard, lits),
            AtMostOne::Auto | AtMostOne::Sequential => self.at_most_one_sequential(guard, lits),
            AtMostOne::Commander => self.at_most_one_commander(guard, lits),
            AtMostOne::Product => self.at_most_one_product(guard, lits),
            AtMostOne::Bimander => self.at_most_one_bimander(guard, lits),
        }
    }
}
