//! What a search needs of a network: levels to go back to, and a view of the constraints.

use super::{Cause, Constraint, Culprit, Kind, Network};
use crate::{Formula, IntVar, Origin, ValueSet};

/// The fixpoints that a network can go back to, the oldest first.
#[derive(Clone, Default)]
pub(super) struct Levels {
    /// For each: the length of the trail.
    marks: Vec<usize>,
    /// And a copy of the two tables that the trail does not restore.
    live: Vec<u64>,
    counts: Vec<u8>,
}

impl Network {
    /// How many levels are open. What is removed at level 0 is removed for good.
    #[inline]
    pub fn level(&self) -> usize {
        self.levels.marks.len()
    }

    /// Opens a level. The network must be at a fixpoint.
    pub fn push_level(&mut self) {
        self.levels.marks.push(self.store.mark());
        self.levels.live.extend_from_slice(&self.live);
        self.levels.counts.extend_from_slice(&self.differences.counts);
    }

    /// Undoes all that was done above this level.
    pub fn backtrack(&mut self, level: usize) {
        let Some(&mark) = self.levels.marks.get(level) else { return };
        let (words, counts) = (self.live.len(), self.differences.counts.len());
        self.live.copy_from_slice(&self.levels.live[level * words..][..words]);
        self.differences.counts.copy_from_slice(&self.levels.counts[level * counts..][..counts]);
        self.levels.marks.truncate(level);
        self.levels.live.truncate(level * words);
        self.levels.counts.truncate(level * counts);
        self.awake.fill(0);
        self.store.spend(words + counts / 32);
        self.store.undo(mark);
        self.store.causes.iter_mut().for_each(|causes| causes.truncate(mark));
        self.store.suspects.clear();
        self.announced = mark;
    }

    /// Removes a variable's other values. If none is left, the next propagation reports the conflict.
    #[inline]
    pub fn restrict(&mut self, var: IntVar, values: ValueSet) {
        self.store.keep_or_empty(var, values);
        self.store.attribute(Cause::Caller);
    }

    /// Requires that not all of the variables have one of their values. Only at level 0.
    pub fn forbid(&mut self, together: &[(IntVar, ValueSet)]) {
        if let [(var, values)] = *together {
            return self.restrict(var, !values);
        }
        let clause: Vec<_> = together.iter().map(|&(var, values)| (var, !values)).collect();
        let formula = Formula::any(clause.iter().map(|&(var, values)| Formula::within(var, values)));
        self.push(Kind::Other(Constraint::Clause(clause)), &formula, Origin::Implied);
    }

    /// The domains as they were when the level above this one was opened.
    pub fn domains_at(&self, level: usize) -> Vec<ValueSet> {
        self.store.before(self.levels.marks.get(level).copied().unwrap_or(self.store.mark()))
    }

    /// Roughly, how many domains have been looked at so far.
    #[inline]
    pub fn work(&self) -> u64 {
        self.store.work
    }

    /// Adds the caller's work to that count.
    #[inline]
    pub fn spend(&mut self, work: usize) {
        self.store.spend(work);
    }

    /// Whether the caller reads the variable, or a statement mentions it.
    pub fn matters(&self, var: IntVar) -> bool {
        self.matters[var.index()]
    }

    /// The variables that the last conflict was among.
    pub fn culprits(&self) -> &[IntVar] {
        match &self.culprit {
            Culprit::Var(var) => std::slice::from_ref(var),
            _ if !self.store.suspects.is_empty() => &self.store.suspects,
            Culprit::House(house) => &self.differences.members[*house],
            Culprit::Propagator(index) => &self.scopes[*index],
        }
    }

    /// The variables of each propagator that can still remove anything.
    pub fn live_scopes(&self) -> impl Iterator<Item = &Vec<IntVar>> {
        self.scopes.iter().enumerate().filter(|&(index, _)| self.is_live(index)).map(|(_, scope)| scope)
    }

    /// The variables of each sum.
    pub fn sum_scopes(&self) -> impl Iterator<Item = &Vec<IntVar>> {
        let is_sum = |kind: &Kind| matches!(kind, Kind::Other(Constraint::Sum(_)));
        self.propagators.iter().zip(&self.scopes).filter(move |(kind, _)| is_sum(kind)).map(|(_, scope)| scope)
    }

    /// For each house, its variables that were open at the start.
    pub fn houses(&self) -> &[Vec<IntVar>] {
        &self.differences.members
    }

    /// Visits the variables that are certain to differ from this one.
    #[inline]
    pub fn each_peer(&self, var: IntVar, visit: impl FnMut(IntVar)) {
        self.differing.each_partner(var, visit);
    }

    /// The fewest places that a value of an open variable has in any of its houses. Holds only at a fixpoint.
    #[inline]
    pub fn fewest_places(&self, var: IntVar, value: i32) -> usize {
        self.differences.fewest_places(var, value)
    }
}
