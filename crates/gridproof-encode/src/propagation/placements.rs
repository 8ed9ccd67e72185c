//! The ways to give one value to several of some variables, no two of which are certain to differ.

use super::onlookers::places;
use super::store::{Conflict, Narrowed, Store};
use crate::facts::Facts;
use crate::{IntVar, ValueSet};

const MAX_WAYS: usize = 100;

#[derive(Clone)]
pub struct Placements {
    value: ValueSet,
    /// No other of the variables has the value.
    is_exact: bool,
    /// Each is a set of positions.
    ways: Vec<ValueSet>,
    /// Other variables, each with the positions of those that it differs from.
    onlookers: Vec<(IntVar, ValueSet)>,
}

impl Placements {
    /// `None` if there are many ways.
    pub fn new(vars: &[IntVar], value: ValueSet, count: usize, is_exact: bool, facts: &Facts) -> Option<Self> {
        let sees = |other| places(vars, |var| facts.differ(var, other));
        let all = (vars.len() < 64).then(|| ValueSet::range(0, vars.len() as i32 - 1))?;
        let seen: Vec<_> = vars.iter().map(|&var| sees(var)).collect();
        // Each way so far, with the later positions that can join it.
        let mut ways = vec![(ValueSet::EMPTY, all)];
        for _ in 0..count {
            let grown = ways.iter().flat_map(|&(way, free)| {
                let after = |place: i32| free & (ValueSet::range(place + 1, 63) - seen[place as usize]);
                free.iter().map(|place| (way | ValueSet::single(place), after(place))).collect::<Vec<_>>()
            });
            ways = grown.take(MAX_WAYS + 1).collect();
            if ways.len() > MAX_WAYS {
                return None;
            }
        }
        let houses = vars.iter().flat_map(|&var| facts.houses_of(var));
        let mut others: Vec<_> = houses.flat_map(|&house| &facts.houses[house].vars).copied().collect();
        others.sort_unstable();
        others.dedup();
        let onlookers = others.into_iter().map(|other| (other, sees(other))).collect();
        Some(Self { value, is_exact, ways: ways.into_iter().map(|way| way.0).collect(), onlookers })
    }

    pub fn enforce(&self, vars: &[IntVar], store: &mut Store) -> Narrowed {
        let possible = places(vars, |var| store.of(var).meets(self.value));
        let certain = places(vars, |var| self.is_exact && store.of(var) == self.value);
        let ways = || self.ways.iter().filter(|way| way.is_subset(possible) && certain.is_subset(**way));
        let first = *ways().next().ok_or(Conflict)?;
        let (some, every) = ways().fold((first, first), |(some, every), &way| (some | way, every & way));
        store.spend(2 * vars.len() + self.ways.len() + self.onlookers.len());
        every.iter().try_for_each(|place| store.keep(vars[place as usize], self.value))?;
        let unused = if self.is_exact { possible - some } else { ValueSet::EMPTY };
        unused.iter().try_for_each(|place| store.keep(vars[place as usize], !self.value))?;
        for &(other, sees) in &self.onlookers {
            if first.meets(sees) & store.of(other).meets(self.value) && ways().all(|way| way.meets(sees)) {
                store.keep(other, !self.value)?;
            }
        }
        Ok(())
    }
}
