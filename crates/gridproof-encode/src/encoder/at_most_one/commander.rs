//! The commander encoding: pairwise within small groups, then the same again on a literal for each group.
//!
//! Klieber and Kwon, "Efficient CNF encoding for selecting 1 from N objects", CFV 2007.

use crate::Lit;
use crate::encoder::Encoder;

const GROUP_SIZE: usize = 3;

impl Encoder<'_> {
    pub(super) fn at_most_one_commander(&mut self, guard: Lit, lits: &[Lit]) {
        for group in lits.chunks(GROUP_SIZE) {
            self.at_most_one_pairwise(guard, group);
        }
        if lits.len() > GROUP_SIZE {
            let commanders: Vec<_> = lits.chunks(GROUP_SIZE).map(|group| self.any(group)).collect();
            self.at_most_one_commander(guard, &commanders);
        }
    }
}
