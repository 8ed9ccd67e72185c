//! Pointing: a value that must occur among some variables is barred from whatever differs from all its places.

use smallvec::SmallVec;

use super::store::{Narrowed, Store};
use crate::facts::Facts;
use crate::{IntVar, ValueSet};

/// Onlookers are bits of a word, so any more are left out.
const MAX_ONLOOKERS: usize = 64;

/// The variables that share a house with two or more of a group.
#[derive(Clone)]
pub struct Onlookers {
    others: Vec<IntVar>,
    /// For each of the group, the positions of the others that it differs from.
    seen: Vec<ValueSet>,
}

impl Onlookers {
    pub fn of(vars: &[IntVar], facts: &Facts) -> Self {
        let mut houses: SmallVec<[usize; 32]> = vars.iter().flat_map(|&var| facts.houses_of(var)).copied().collect();
        houses.sort_unstable();
        let mut others = SmallVec::<[IntVar; MAX_ONLOOKERS]>::new();
        for house in houses.chunk_by(PartialEq::eq).filter(|run| run.len() > 1) {
            for &other in &facts.houses[house[0]].vars {
                if others.len() < MAX_ONLOOKERS && !vars.contains(&other) && !others.contains(&other) {
                    others.push(other);
                }
            }
        }
        let seen = vars.iter().map(|&var| places(&others, |other| facts.differ(var, other))).collect();
        Self { others: others.to_vec(), seen }
    }

    #[inline]
    pub fn bar(&self, vars: &[IntVar], value: ValueSet, store: &mut Store) -> Narrowed {
        store.spend(vars.len() + self.others.len() / 2);
        let mut barred = ValueSet::range(0, self.others.len() as i32 - 1);
        for (&var, &seen) in vars.iter().zip(&self.seen) {
            barred &= std::hint::select_unpredictable(store.of(var).meets(value), seen, ValueSet::ALL);
        }
        barred.iter().try_for_each(|position| store.keep(self.others[position as usize], !value))
    }
}

#[inline]
pub fn places(vars: &[IntVar], test: impl Fn(IntVar) -> bool) -> ValueSet {
    vars.iter().enumerate().map(|(place, &var)| ValueSet::single_if(test(var), place)).collect()
}
