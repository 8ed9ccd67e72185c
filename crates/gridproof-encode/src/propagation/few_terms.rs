//! Equations in two or three variables, solved exactly. Each function returns whether the weights let it.

use super::store::{Narrowed, Store};
use super::sum::Term;
use crate::ValueSet;

pub fn two([first, second]: [&Term; 2], total: i64, store: &mut Store) -> Narrowed<bool> {
    let (mut firsts, mut seconds) = (ValueSet::EMPTY, ValueSet::EMPTY);
    if first.weight.abs() == 1 && second.weight.abs() == 1 {
        let link = Link::new(first, second);
        let found = link.solve(store.of(first.var), link.turned(store.of(second.var)), total);
        (firsts, seconds) = (found.0, link.turned(found.1));
    } else {
        for value in store.of(first.var).iter() {
            let rest = total - first.weight * i64::from(value);
            let partners = store.of(second.var).filter(|other| second.weight * i64::from(other) == rest);
            firsts |= ValueSet::single_if(!partners.is_empty(), value as usize);
            seconds |= partners;
            store.spend(4);
        }
    }
    store.keep(first.var, firsts)?;
    store.keep(second.var, seconds).map(|()| true)
}

pub fn three(mut terms: [&Term; 3], total: i64, store: &mut Store) -> Narrowed<bool> {
    if let Some(heavy) = terms.iter().position(|term| term.weight.abs() != 1) {
        terms.swap(0, heavy);
    }
    let [outer, first, second] = terms;
    if first.weight.abs() != 1 || second.weight.abs() != 1 {
        return Ok(false);
    }
    let link = Link::new(first, second);
    let (firsts, seconds) = (store.of(first.var), link.turned(store.of(second.var)));
    let rivals = [first, second].map(|term| outer.differs_from(term));
    let mut kept = [ValueSet::EMPTY; 3];
    for value in store.of(outer.var).iter() {
        let barred = [value, if link.same_sign { 63 - value } else { value }];
        let [a, b] = [0, 1].map(|side| ValueSet::single_if(rivals[side], barred[side] as usize));
        let found = link.solve(firsts - a, seconds - b, total - outer.weight * i64::from(value));
        kept =
            [kept[0] | ValueSet::single_if(!found.0.is_empty(), value as usize), kept[1] | found.0, kept[2] | found.1];
        store.spend(2);
    }
    store.keep(outer.var, kept[0])?;
    store.keep(first.var, kept[1])?;
    store.keep(second.var, link.turned(kept[2])).map(|()| true)
}

/// Two terms of weight 1 or -1. For a given total, one's values are the other's shifted, and mirrored first if the
/// signs are the same.
struct Link {
    sign: i64,
    same_sign: bool,
    differ: bool,
}

impl Link {
    #[inline]
    fn new(first: &Term, second: &Term) -> Self {
        Self { sign: first.weight, same_sign: first.weight == second.weight, differ: first.differs_from(second) }
    }

    /// The second term's values as [`Self::solve`] takes and gives them. Turning twice restores them.
    #[inline]
    fn turned(&self, values: ValueSet) -> ValueSet {
        if self.same_sign { values.mirrored() } else { values }
    }

    /// The values of each that have a partner.
    #[inline]
    fn solve(&self, firsts: ValueSet, seconds: ValueSet, total: i64) -> (ValueSet, ValueSet) {
        let total = self.sign * total;
        let (shift, equal) = match self.same_sign {
            true => (total - 63, ValueSet::single_if(total & !126 == 0, (total / 2) as usize)),
            false => (total, if total == 0 { ValueSet::ALL } else { ValueSet::EMPTY }),
        };
        let firsts = (firsts & seconds.shifted(shift)) - if self.differ { equal } else { ValueSet::EMPTY };
        (firsts, firsts.shifted(-shift))
    }
}
