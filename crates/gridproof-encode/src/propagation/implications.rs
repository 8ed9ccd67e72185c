//! Clauses about two variables, gathered by the one that sets them off. A whole-grid rule can have thousands.

use super::store::Store;
use crate::{Formula, IntVar, ValueSet};

/// Unless a variable has one of some values, each of the others has one of theirs.
#[derive(Clone)]
struct Group {
    unless: ValueSet,
    others: Vec<IntVar>,
    values: ValueSet,
}

#[derive(Clone)]
pub struct Implications {
    var: IntVar,
    groups: Vec<Group>,
}

impl Implications {
    /// The two sides of such a clause. That one of two places has a value is better left to a demand, which points.
    pub fn sides(formula: &Formula) -> Option<[(IntVar, ValueSet); 2]> {
        let Formula::Any(parts) = formula else { return None };
        let [Formula::Within(a, first), Formula::Within(b, second)] = parts[..] else { return None };
        (a != b && (first != second || first.has_several())).then_some([(a, first), (b, second)])
    }

    pub fn new(var: IntVar) -> Self {
        Self { var, groups: Vec::new() }
    }

    pub fn add(&mut self, unless: ValueSet, (other, values): (IntVar, ValueSet)) {
        match self.groups.iter_mut().rev().take(64).find(|group| (group.unless, group.values) == (unless, values)) {
            Some(group) => group.others.push(other),
            None => self.groups.push(Group { unless, others: vec![other], values }),
        }
    }

    /// Returns whether it can remove nothing more. It may leave a variable no value.
    #[inline]
    pub fn enforce(&self, store: &mut Store) -> bool {
        let (domain, mut is_done) = (store.of(self.var), true);
        store.spend(self.groups.len());
        for group in &self.groups {
            if domain.meets(group.unless) {
                is_done &= domain.is_subset(group.unless);
            } else {
                store.spend(group.others.len());
                store.keep_in_each(&group.others, group.values);
            }
        }
        is_done
    }
}
