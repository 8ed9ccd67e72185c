//! The product encoding: the literals fill a square, in which at most one row and one column are occupied.
//!
//! Chen, "A new SAT encoding of the at-most-one constraint", ModRef 2010.

use crate::Lit;
use crate::encoder::Encoder;

impl Encoder<'_> {
    pub(super) fn at_most_one_product(&mut self, guard: Lit, lits: &[Lit]) {
        if lits.len() <= 3 {
            return self.at_most_one_pairwise(guard, lits);
        }
        let width = (lits.len() - 1).isqrt() + 1;
        let column = |first: usize| lits[first..].iter().copied().step_by(width).collect::<Vec<_>>();
        let rows: Vec<_> = lits.chunks(width).map(|row| self.any(row)).collect();
        let columns: Vec<_> = (0..width).map(|first| self.any(&column(first))).collect();
        self.at_most_one_product(guard, &rows);
        self.at_most_one_product(guard, &columns);
    }
}
