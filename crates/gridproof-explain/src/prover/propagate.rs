//! Following consequences, the one with the shortest argument first.

use gridproof_encode::ValueSet;
use gridproof_solve::Stop;
use itertools::Itertools;

use super::rivals::Candidates;
use super::{Change, Event, Prover, Reason};
use crate::theory::{Body, Candidate, Relation, Source, Statement, Subject, Theory};

/// The most candidates of a clause whose common rivals are looked for in the middle of an argument.
const MAX_POINTING: u8 = 3;

/// With how many candidates left a clause may have something to say.
pub fn alarm(statement: &Statement, theory: &Theory<'_>) -> u8 {
    match statement.source {
        Source::Variable(var) if !theory.links.has_tables(var) => 1,
        _ => MAX_POINTING,
    }
}

impl Prover<'_> {
    #[inline]
    pub(super) fn enqueue(&mut self, statement: usize, size: u32) {
        if size > self.reach.size {
            self.was_cut = true;
        } else if self.is_in_use(statement) {
            self.queue.push(statement, size);
        }
    }

    pub(super) fn remove(&mut self, candidate: Candidate, event: usize) {
        self.narrow(candidate.var, ValueSet::single(candidate.value), event);
    }

    /// Removes values, and queues the statements that may then have something to say.
    #[inline]
    fn narrow(&mut self, var: usize, removed: ValueSet, event: usize) {
        let (theory, removed) = (self.theory, removed & self.now.domains[var]);
        if removed.is_empty() {
            return;
        }
        let size = self.events[event].size;
        self.now.domains[var] -= removed;
        for candidate in Candidate::each(var, removed) {
            self.trail.push(Change::Removed(candidate));
            self.removed_by[theory.number(candidate)] = event;
            for &clause in theory.clauses_with(candidate) {
                self.counts[clause] -= 1;
                if self.counts[clause] <= self.alarms[clause] {
                    let size = size + theory.statements[clause].weight;
                    // At the limit only a conflict is of use.
                    let is_idle = size == self.reach.size && self.counts[clause] > 0;
                    self.enqueue(clause, size + u32::from(is_idle));
                }
            }
        }
        self.own_work += (12 * removed.len() + theory.watchers[var].len()) as u64;
        for &watcher in &theory.watchers[var] {
            let guard = theory.statements[watcher].relation().and_then(|relation| relation.guard);
            if guard.is_none_or(|guard| self.now.domains[guard.var].only() == Some(guard.value)) {
                self.enqueue(watcher, size + theory.statements[watcher].weight);
            }
        }
    }

    pub(super) fn place(&mut self, candidate: Candidate, event: usize) {
        self.events[event].places.push(candidate);
        if !std::mem::replace(&mut self.now.placed[candidate.var], true) {
            self.trail.push(Change::Placed(candidate.var));
        }
        self.narrow(candidate.var, !ValueSet::single(candidate.value), event);
        for link in self.theory.links.of(candidate.var, self.now.lifted) {
            self.own_work += 1;
            let barred = link.bars(candidate.value) & self.now.domains[link.other];
            if !barred.is_empty() {
                self.narrow(link.other, barred, event);
            }
        }
    }

    /// Returns the event that is a conflict, if there is one.
    pub(super) fn propagate(&mut self) -> Result<Option<usize>, Stop> {
        while let Some((statement, size)) = self.queue.pop() {
            self.own_work += 30;
            let conflict = match &self.theory.statements[statement].body {
                Body::Clause(options) => self.follow_clause(statement, options, size),
                Body::Relation(relation) => self.follow_relation(statement, relation)?,
            };
            if conflict.is_some() {
                self.activity[statement] += 1;
                return Ok(conflict);
            }
        }
        Ok(None)
    }

    fn follow_clause(&mut self, clause: usize, options: &[Candidate], queued_at: u32) -> Option<usize> {
        let mut left = Candidates::new();
        for &option in options {
            if self.now.has(option) {
                left.push(option);
            }
        }
        let rivals = match left[..] {
            [only] if self.now.placed[only.var] => return None,
            [] | [_] => Candidates::new(),
            _ => self.common_rivals(&left),
        };
        if left.len() > 1 && rivals.is_empty() {
            return None;
        }
        let mut event = Event::new(if left.is_empty() { Reason::Broken(clause) } else { Reason::Follows(clause) });
        event.premises.extend(self.premises(options.iter().copied()));
        event.size = self.size_of(&event);
        if event.size > queued_at.min(self.reach.size) {
            self.enqueue(clause, event.size);
            return None;
        }
        let event = self.record(event);
        match left[..] {
            [] => return Some(event),
            [only] => self.place(only, event),
            _ => {
                self.events[event].options = left.into_iter().collect();
                rivals.into_iter().for_each(|rival| self.remove(rival, event));
            }
        }
        None
    }

    /// Those of the candidates that the assumptions have removed, each with the event that did it.
    fn premises(&self, candidates: impl Iterator<Item = Candidate>) -> impl Iterator<Item = (Candidate, usize)> {
        let gone = candidates.filter(|&candidate| self.root.has(candidate) && !self.now.has(candidate));
        gone.map(|candidate| (candidate, self.removed_by[self.theory.number(candidate)]))
    }

    fn follow_relation(&mut self, statement: usize, relation: &Relation) -> Result<Option<usize>, Stop> {
        let theory = self.theory;
        let mut narrowing = relation.narrow(&self.now.domains, &mut self.scratch)?;
        if let Some(narrowing) = &mut narrowing {
            narrowing.retain(|&mut (var, _)| theory.subjects[var] != Subject::Helper);
            // A local clue says too that its cells hold digits.
            for &var in relation.scope.iter().filter(|&&var| !relation.is_wide && !self.now.placed[var]) {
                let is_left_to_clause = theory.holds_a_value[var].is_some_and(|clause| self.is_in_use(clause));
                if !self.now.domains[var].has_several() && !is_left_to_clause {
                    narrowing.push((var, self.now.domains[var]));
                }
            }
            if narrowing.is_empty() {
                return Ok(None);
            }
        }
        let mut event =
            Event::new(narrowing.as_ref().map_or(Reason::Broken(statement), |_| Reason::Follows(statement)));
        let read = relation.scope.iter().flat_map(|&var| Candidate::each(var, self.root.domains[var]));
        event.premises = self.premises(read).collect();
        self.drop_idle_premises(&mut event, relation, narrowing.as_deref())?;
        event.size = self.size_of(&event);
        if event.size > self.reach.size {
            self.was_cut = true;
            return Ok(None);
        }
        let event = self.record(event);
        let Some(narrowing) = narrowing else { return Ok(Some(event)) };
        narrowing.iter().for_each(|&(var, kept)| self.narrow(var, !kept, event));
        for (var, kept) in narrowing {
            let is_own = !relation.is_wide && relation.scope.contains(&var);
            if let Some(value) = kept.only().filter(|&value| is_own && self.now.has(Candidate { var, value })) {
                self.place(Candidate { var, value }, event);
            }
        }
        Ok(None)
    }

    /// Forgets each earlier event without which the relation would do the same, the one with most behind it first.
    fn drop_idle_premises(
        &mut self,
        event: &mut Event,
        relation: &Relation,
        narrowing: Option<&[(usize, ValueSet)]>,
    ) -> Result<(), Stop> {
        let parents = event.parents().map(|parent| (self.events[parent].size, parent));
        let parents = parents.sorted_unstable().rev().dedup().filter(|&(size, _)| size > 0).collect_vec();
        let mut restored = Candidates::new();
        let mut outcome = Ok(());
        for (_, parent) in parents {
            let own = || event.premises.iter().filter(|premise| premise.1 == parent).map(|premise| premise.0);
            own().for_each(|candidate| self.now.restore(candidate));
            let without = relation.narrow(&self.now.domains, &mut self.scratch);
            let is_idle = match (without, narrowing) {
                (Ok(None), _) => narrowing.is_none(),
                (Ok(Some(without)), Some(narrowing)) => narrowing.iter().all(|&(var, kept)| {
                    let left =
                        without.iter().find(|other| other.0 == var).map_or(self.now.domains[var], |other| other.1);
                    left.is_subset(kept)
                }),
                (without, _) => {
                    outcome = outcome.and(without.map(drop));
                    false
                }
            };
            if is_idle {
                restored.extend(own());
                event.premises.retain(|premise| premise.1 != parent);
            } else {
                own().for_each(|candidate| self.now.remove(candidate));
            }
        }
        restored.into_iter().for_each(|candidate| self.now.remove(candidate));
        outcome
    }
}
