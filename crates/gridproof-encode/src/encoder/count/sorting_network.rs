//! An odd-even merge sorting network, which moves the true literals to the front.
//!
//! Batcher, "Sorting networks and their applications", AFIPS 1968; as clauses, Eén and Sörensson, "Translating
//! pseudo-Boolean constraints into SAT", JSAT 2, 2006.

use itertools::Itertools;

use crate::Lit;
use crate::encoder::Encoder;
use crate::encoder::numbers::Number;

impl Encoder<'_> {
    pub(super) fn sorting_network(&mut self, lits: &[Lit]) -> Number {
        let sorted = self.sorted(lits);
        self.numbers.unary(sorted)
    }

    fn sorted(&mut self, lits: &[Lit]) -> Vec<Lit> {
        if lits.len() < 2 || self.halted() {
            return lits.to_vec();
        }
        let (left, right) = lits.split_at(lits.len() / 2);
        let (left, right) = (self.sorted(left), self.sorted(right));
        self.merged(&left, &right)
    }

    fn merged(&mut self, left: &[Lit], right: &[Lit]) -> Vec<Lit> {
        match (left, right) {
            ([], only) | (only, []) => only.to_vec(),
            (&[a], &[b]) => self.compared(&[a, b]),
            _ => {
                let half = |lits: &[Lit], first: usize| lits.iter().copied().skip(first).step_by(2).collect_vec();
                let [even, odd] = [0, 1].map(|first| self.merged(&half(left, first), &half(right, first)));
                let rest = odd.iter().interleave(&even[1..]).copied().collect_vec();
                std::iter::once(even[0]).chain(rest.chunks(2).flat_map(|pair| self.compared(pair))).collect()
            }
        }
    }

    /// One literal as it is, or two in order.
    fn compared(&mut self, lits: &[Lit]) -> Vec<Lit> {
        if lits.len() == 2 { vec![self.any(lits), self.all(lits)] } else { lits.to_vec() }
    }
}
