//! Statements that some values occur among the same variables, taken together: each needs a variable of its own.

use super::onlookers::Onlookers;
use super::store::{Conflict, Narrowed, Store};
use crate::facts::Facts;
use crate::{Formula, IntVar, ValueSet};

/// At least so many of the variables have one of these values.
#[derive(Clone, Copy)]
pub struct Need {
    pub values: ValueSet,
    pub least: usize,
}

impl Need {
    /// What the formula needs of which variables, if it is a disjunction or a count of like memberships.
    pub fn of(formula: &Formula) -> Option<(Vec<IntVar>, Self)> {
        let (items, least) = match formula {
            Formula::Any(items) => (items, 1),
            Formula::Count(count) if count.less.is_none() && count.low > 0 => (&count.items, count.low as usize),
            _ => return None,
        };
        let &Formula::Within(_, values) = items.first()? else { return None };
        let var = |item: &Formula| match *item {
            Formula::Within(var, own) if own == values => Some(var),
            _ => None,
        };
        Some((items.iter().map(var).collect::<Option<_>>()?, Self { values, least }))
    }
}

/// Needs that share no value.
#[derive(Clone)]
pub struct Demand {
    vars: Vec<IntVar>,
    needs: Vec<Need>,
    onlookers: Onlookers,
}

impl Demand {
    pub fn new(vars: Vec<IntVar>, need: Need, facts: &Facts) -> Self {
        Self { onlookers: Onlookers::of(&vars, facts), vars, needs: vec![need] }
    }

    /// False if the need overlaps one that is here already.
    pub fn join(&mut self, need: Need) -> bool {
        let is_apart = self.needs.iter().all(|known| !known.values.meets(need.values));
        self.needs.extend(is_apart.then_some(need));
        is_apart
    }

    /// Returns whether every need is met.
    pub fn enforce(&self, store: &mut Store) -> Narrowed<bool> {
        store.spend(self.vars.len() * (self.needs.len() + 1));
        // The needs that are not met, and how many variables they want beyond those that they have.
        let (mut wanted, mut lacking) = (ValueSet::EMPTY, 0);
        for &Need { values, least } in &self.needs {
            let (certain, possible) = self.vars.iter().map(|&var| store.of(var)).fold((0, 0), |counts, domain| {
                (counts.0 + usize::from(domain.is_subset(values)), counts.1 + usize::from(domain.meets(values)))
            });
            if certain >= least {
                continue;
            }
            (wanted, lacking) = (wanted | values, lacking + least);
            if possible <= least {
                self.keep_where_possible(values, least, store)?;
            } else if !values.has_several() {
                self.onlookers.bar(&self.vars, values, store)?;
            }
        }
        if lacking > 0 && self.vars.iter().filter(|&&var| store.of(var).meets(wanted)).count() <= lacking {
            self.keep_where_possible(wanted, lacking, store)?;
        }
        Ok(lacking == 0)
    }

    /// Every variable that can have one of the values must, and they must be so many.
    fn keep_where_possible(&self, values: ValueSet, count: usize, store: &mut Store) -> Narrowed {
        let kept = self.vars.iter().filter(|&&var| store.keep(var, values).is_ok()).count();
        if kept < count { Err(Conflict) } else { Ok(()) }
    }
}
