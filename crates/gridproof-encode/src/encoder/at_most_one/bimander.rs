//! The bimander encoding: the literals go in twos, and a true one spells its group's number in shared bits.
//!
//! Nguyen and Mai, "A new method to encode the at-most-one constraint into SAT", SoICT 2015.

use crate::Lit;
use crate::encoder::Encoder;

impl Encoder<'_> {
    pub(super) fn at_most_one_bimander(&mut self, guard: Lit, lits: &[Lit]) {
        let groups = lits.chunks(2);
        let bits: Vec<_> = (0..groups.len().next_power_of_two().ilog2()).map(|_| self.fresh()).collect();
        for (number, group) in groups.enumerate() {
            self.at_most_one_pairwise(guard, group);
            for (place, bit) in bits.iter().enumerate() {
                group.iter().for_each(|&lit| self.clause([!guard, !lit, bit.is(number >> place & 1 == 1)]));
            }
        }
    }
}
