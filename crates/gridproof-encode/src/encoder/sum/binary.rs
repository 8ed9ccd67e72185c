//! A sum in binary, through ripple-carry adders. Small for any weights, but it propagates little.
//!
//! Warners, "A linear-time transformation of linear inequalities into conjunctive normal form", IPL 68, 1998.

use crate::encoder::Encoder;
use crate::{Lit, Sum};

impl Encoder<'_> {
    pub(super) fn sum_by_binary_adders(&mut self, guard: Lit, sum: &Sum, truth: bool) {
        // Each term is shifted so that its least value is 0.
        let mut shift = 0;
        let mut addends = std::collections::VecDeque::new();
        for &(weight, var) in &sum.terms {
            let domain = self.domain(var);
            let ends = [domain.lowest(), domain.highest()].map(|value| weight * i64::from(value));
            let least = ends[0].min(ends[1]);
            shift += least;
            let width = i64::BITS - (ends[0] - ends[1]).abs().leading_zeros();
            let with_bit = |bit: u32| domain.filter(|value| (weight * i64::from(value) - least) >> bit & 1 == 1);
            addends.push_back((0..width).map(|bit| self.within(var, with_bit(bit))).collect::<Vec<_>>());
        }
        let mut total = addends.pop_front().unwrap_or_default();
        while let Some(other) = addends.pop_front() {
            addends.push_back(self.add_bits(&total, &other));
            total = addends.pop_front().unwrap_or_default();
        }
        let bounds = [self.bits_at_least(&total, sum.low - shift), !self.bits_at_least(&total, sum.high + 1 - shift)];
        let between = self.all(&bounds);
        self.clause([!guard, between.is(truth)]);
    }

    fn add_bits(&mut self, left: &[Lit], right: &[Lit]) -> Vec<Lit> {
        let mut bits = Vec::new();
        let mut carry = Lit::FALSE;
        for place in 0..left.len().max(right.len()) {
            let [a, b] = [left, right].map(|side| side.get(place).copied().unwrap_or(Lit::FALSE));
            let half = self.xor(a, b);
            bits.push(self.xor(half, carry));
            let carries = [self.all(&[a, b]), self.all(&[half, carry])];
            carry = self.any(&carries);
        }
        bits.push(carry);
        bits
    }

    fn bits_at_least(&mut self, bits: &[Lit], bound: i64) -> Lit {
        if bound <= 0 || bound.checked_shr(bits.len() as u32).unwrap_or(0) > 0 {
            return Lit::constant(bound <= 0);
        }
        let mut reaches = Lit::TRUE;
        for (place, &bit) in bits.iter().enumerate() {
            let needed = bound.checked_shr(place as u32).unwrap_or(0) & 1 == 1;
            reaches = if needed { self.all(&[bit, reaches]) } else { self.any(&[bit, reaches]) };
        }
        reaches
    }
}
