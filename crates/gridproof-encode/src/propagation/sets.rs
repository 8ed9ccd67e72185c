//! Constraints on which values occur among some variables.

use super::onlookers::Onlookers;
use super::store::{Conflict, Narrowed, Store};
use crate::facts::Facts;
use crate::{IntVar, ValueSet};

/// Where the values of some variables stand.
#[derive(Clone, Copy, Default)]
struct Census {
    /// The values of the variables that have one.
    placed: ValueSet,
    /// The values that one or more of the other variables have, and that two or more have.
    once: ValueSet,
    twice: ValueSet,
    open: usize,
}

impl Census {
    #[inline]
    fn of(vars: &[IntVar], store: &mut Store) -> Self {
        store.spend(vars.len());
        let mut census = Self::default();
        for &var in vars {
            let domain = store.of(var);
            let open = if domain.has_several() { domain } else { ValueSet::EMPTY };
            census.placed |= domain - open;
            census.twice |= census.once & open;
            census.once |= open;
            census.open += usize::from(domain.has_several());
        }
        census
    }
}

/// Gives each of `values`, which must occur and have one place, to that place.
#[inline]
fn place_singles(vars: &[IntVar], values: ValueSet, store: &mut Store) -> Narrowed {
    for &var in vars.iter().take_while(|_| !values.is_empty()) {
        let own = store.of(var) & values;
        if own.has_several() {
            return Err(Conflict);
        }
        store.keep_or_empty(var, if own.is_empty() { ValueSet::ALL } else { own });
    }
    Ok(())
}

/// Naked singles, and hidden ones if every value must occur.
pub fn enforce_different(vars: &[IntVar], store: &mut Store) -> Narrowed {
    let Census { placed, once, twice, open } = Census::of(vars, store);
    let free = once - placed;
    if placed.len() + open < vars.len() || free.len() < open {
        return Err(Conflict);
    }
    if once.meets(placed) {
        keep_in_open(vars, free, store)?;
    }
    if free.len() == open { place_singles(vars, free - twice, store) } else { Ok(()) }
}

fn keep_in_open(vars: &[IntVar], values: ValueSet, store: &mut Store) -> Narrowed {
    vars.iter().try_for_each(|&var| if store.of(var).has_several() { store.keep(var, values) } else { Ok(()) })
}

/// The values that occur are exactly one of some sets.
#[derive(Clone)]
pub struct Selection {
    sets: Vec<ValueSet>,
    distinct: bool,
    onlookers: Onlookers,
}

impl Selection {
    pub fn new(vars: &[IntVar], sets: Vec<ValueSet>, facts: &Facts) -> Self {
        Self { sets, distinct: facts.all_differ(vars), onlookers: Onlookers::of(vars, facts) }
    }

    /// Keeps the values of some possible set. A value of every one is barred from whatever sees all its places.
    pub fn enforce(&self, vars: &[IntVar], store: &mut Store) -> Narrowed {
        let Census { placed, once, twice, open } = Census::of(vars, store);
        store.spend(self.sets.len());
        let (mut some, mut every, mut possible) = (ValueSet::EMPTY, ValueSet::ALL, false);
        for &set in self.sets.iter().filter(|&&set| placed.is_subset(set) && set.is_subset(placed | once)) {
            let rest = set - placed;
            let usable = if self.distinct { rest } else { set };
            store.spend(vars.len());
            let is_served = |&var: &IntVar| !store.of(var).has_several() | store.of(var).meets(usable);
            if rest.len() <= open && vars.iter().all(is_served) {
                (some, every, possible) = (some | usable, every & rest, true);
            }
        }
        if !possible {
            return Err(Conflict);
        }
        if !once.is_subset(some) {
            keep_in_open(vars, some, store)?;
        }
        place_singles(vars, every - twice, store)?;
        (every & twice).iter().try_for_each(|value| self.onlookers.bar(vars, ValueSet::single(value), store))
    }
}
