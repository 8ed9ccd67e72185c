//! One request for solutions, and what has been found for it.

use std::ops::ControlFlow;

use gridproof_encode::Lit;
use rustc_hash::FxHashMap;

use super::Assumption;
use crate::plan::Stage;
use crate::search::Restriction;
use crate::{Found, Limit};

/// The values of the answer variables, in order.
pub type Answer = Vec<u8>;

/// Takes a solution and its number, counted from 1.
pub type Visit<'v> = &'v mut dyn FnMut(u64, Found) -> ControlFlow<()>;

pub struct Query<'v> {
    pub(super) assumptions: Vec<Restriction>,
    /// It ends at so many solutions.
    pub(super) most: u64,
    pub(super) limit: Limit,
    visit: Visit<'v>,
    /// The first so many solutions, and then one in every so many, are audited and visited. The others are only counted.
    pub(super) sampling: u64,
    /// The answers that do not count again, each with whether the depth-first search has met it.
    pub(super) seen: FxHashMap<Answer, bool>,
    /// Whether the depth-first search has been started on this query.
    pub(super) is_searched: bool,
    /// While this is true, the clauses that hold only for this query are in force.
    pub(super) guard: Option<Lit>,
    pub count: u64,
    /// The stage that was running when the query ended.
    pub last_stage: Option<Stage>,
}

impl<'v> Query<'v> {
    pub fn new(assumptions: &[Assumption], most: u64, limit: Limit, visit: Visit<'v>) -> Self {
        let assumptions = assumptions.iter().map(|&Assumption(var, values)| (var, values)).collect();
        let seen = FxHashMap::default();
        Self {
            assumptions,
            most,
            limit,
            visit,
            sampling: 1,
            seen,
            is_searched: false,
            guard: None,
            count: 0,
            last_stage: None,
        }
    }

    pub fn other_than(self, known: Vec<Answer>) -> Self {
        Self { seen: known.into_iter().map(|answer| (answer, false)).collect(), ..self }
    }

    /// Only for [`Purpose::Count`](crate::plan::Purpose::Count).
    pub fn sampled(self, sampling: u64) -> Self {
        Self { sampling, ..self }
    }

    /// Whether it wants no more solutions.
    pub(super) fn is_satisfied(&self) -> bool {
        self.count >= self.most
    }

    /// Counts a solution that is new, and hands it on.
    pub(super) fn accept(&mut self, found: Found) {
        self.count += 1;
        if (self.visit)(self.count, found).is_break() {
            self.most = self.count;
        }
    }

    /// As [`Self::accept`], unless this answer has been seen.
    pub(super) fn offer(&mut self, answer: Answer, found: Found) {
        if !self.is_satisfied() && !self.seen.contains_key(&answer) {
            self.seen.insert(answer, false);
            self.accept(found);
        }
    }
}
