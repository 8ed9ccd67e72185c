//! Pointing: a value that must occur among some variables is barred from whatever differs from all its places.

use super::store::{Narrowed, Store};
use crate::facts::Facts;
use crate::{IntVar, ValueSet};

/// The variables that share a house with two or more of a group, each with the positions of those that it differs from.
#[derive(Clone)]
pub struct Onlookers(Vec<(IntVar, ValueSet)>);

impl Onlookers {
    pub fn of(vars: &[IntVar], facts: &Facts) -> Self {
        let mut onlookers: Vec<(IntVar, ValueSet)> = Vec::new();
        let mut houses: Vec<_> = vars.iter().flat_map(|&var| facts.houses_of(var)).collect();
        houses.sort_unstable();
        // Positions are bits, so a larger group has no onlookers.
        for house in houses.chunk_by(PartialEq::eq).filter(|run| run.len() > 1 && vars.len() <= 64) {
            for &other in &facts.houses[*house[0]].vars {
                if !vars.contains(&other) && onlookers.iter().all(|known| known.0 != other) {
                    onlookers.push((other, places(vars, |var| facts.differ(var, other))));
                }
            }
        }
        Self(onlookers)
    }

    pub fn bar(&self, vars: &[IntVar], value: ValueSet, store: &mut Store) -> Narrowed {
        store.spend(vars.len() + self.0.len() / 2);
        let places = places(vars, |var| store.of(var).meets(value));
        for &(other, sees) in &self.0 {
            if places.is_subset(sees) & store.of(other).meets(value) {
                store.keep(other, !value)?;
            }
        }
        Ok(())
    }
}

#[inline]
pub fn places(vars: &[IntVar], test: impl Fn(IntVar) -> bool) -> ValueSet {
    vars.iter().enumerate().map(|(place, &var)| ValueSet::single_if(test(var), place)).collect()
}
