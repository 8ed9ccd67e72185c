//! The values that each variable has left, and the way back to earlier ones.

use super::Cause;
use crate::{IntVar, ValueSet};

/// No solution lies within the domains.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conflict;

pub type Narrowed<T = ()> = Result<T, Conflict>;

/// One narrowing of a domain.
#[derive(Clone, Copy, Debug)]
pub struct Change {
    pub var: IntVar,
    pub before: ValueSet,
    pub after: ValueSet,
}

#[derive(Clone)]
pub struct Store {
    pub domains: Vec<ValueSet>,
    /// Each change removes a value, so there is room for all; the first `changes` are in force.
    trail: Vec<Change>,
    changes: usize,
    /// Roughly, how many domains have been looked at.
    pub work: u64,
    /// The variables that a propagator of many blames for its conflict.
    pub suspects: Vec<IntVar>,
    /// The cause of each change, if those are logged.
    pub(super) causes: Option<Vec<Cause>>,
}

impl Store {
    pub fn new(domains: &[ValueSet]) -> Self {
        let unused = Change { var: IntVar::from_index(0), before: ValueSet::EMPTY, after: ValueSet::EMPTY };
        let room = domains.iter().map(|domain| domain.len()).sum::<usize>() + 1;
        Self {
            domains: domains.to_vec(),
            trail: vec![unused; room],
            changes: 0,
            work: 0,
            suspects: Vec::new(),
            causes: None,
        }
    }

    #[inline]
    pub fn of(&self, var: IntVar) -> ValueSet {
        self.domains[var.index()]
    }

    #[inline]
    pub fn spend(&mut self, work: usize) {
        self.work += work as u64;
    }

    /// Removes all other values.
    #[inline]
    pub fn keep(&mut self, var: IntVar, values: ValueSet) -> Narrowed {
        if !self.of(var).meets(values) {
            return Err(Conflict);
        }
        self.keep_or_empty(var, values);
        Ok(())
    }

    /// As [`Self::keep`], but it is for the reader of the changes to find a variable with no value. It has no branch,
    /// since none could be predicted.
    #[inline]
    pub fn keep_or_empty(&mut self, var: IntVar, values: ValueSet) {
        let before = self.of(var);
        let after = before & values;
        self.domains[var.index()] = after;
        self.trail[self.changes] = Change { var, before, after };
        self.changes += usize::from(after != before);
    }

    /// As [`Self::keep_or_empty`] for each variable.
    #[inline]
    pub fn keep_in_each(&mut self, vars: &[IntVar], values: ValueSet) {
        let (domains, trail, mut changes) = (&mut self.domains[..], &mut self.trail[..], self.changes);
        for &var in vars {
            let before = domains[var.index()];
            let after = before & values;
            domains[var.index()] = after;
            trail[changes] = Change { var, before, after };
            changes += usize::from(after != before);
        }
        self.changes = changes;
    }

    /// Logs the cause of the changes that have none yet.
    #[inline]
    pub(super) fn attribute(&mut self, cause: Cause) {
        if let Some(causes) = &mut self.causes {
            causes.resize(self.changes, cause);
        }
    }

    /// Makes final the changes so far, but for those that left a variable one value at most.
    pub fn forget_unless_fixed(&mut self) {
        let mut kept = 0;
        for position in 0..self.changes {
            self.trail[kept] = self.trail[position];
            kept += usize::from(!self.trail[kept].after.has_several());
        }
        self.changes = kept;
    }

    /// A place to [undo](Self::undo) to.
    #[inline]
    pub fn mark(&self) -> usize {
        self.changes
    }

    #[inline]
    pub fn since(&self, mark: usize) -> &[Change] {
        &self.trail[mark..self.changes]
    }

    #[inline]
    pub fn undo(&mut self, mark: usize) {
        for change in self.trail[mark..self.changes].iter().rev() {
            self.domains[change.var.index()] = change.before;
        }
        self.changes = mark;
    }

    /// The domains as they were at a mark.
    pub fn before(&self, mark: usize) -> Vec<ValueSet> {
        let mut domains = self.domains.clone();
        self.since(mark).iter().rev().for_each(|change| domains[change.var.index()] = change.before);
        domains
    }

    pub fn are_fixed(&self, vars: &[IntVar]) -> bool {
        vars.iter().all(|&var| !self.of(var).has_several())
    }
}
