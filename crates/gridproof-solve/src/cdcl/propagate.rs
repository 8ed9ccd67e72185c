//! Unit propagation.

use gridproof_encode::Lit;

use super::Cdcl;
use super::clauses::Watch;
use super::trail::Reason;

/// A false literal, and the reason why it should be true.
pub type Conflict = (Lit, Reason);

impl Cdcl {
    /// Draws all consequences of the trail, those of binary clauses first since they are cheapest.
    pub(super) fn propagate(&mut self) -> Option<Conflict> {
        loop {
            while let Some(&lit) = self.trail.lits.get(self.trail.binary_head) {
                self.trail.binary_head += 1;
                self.work += 12 + self.clauses.implied_by(lit).len() as u64 / 2;
                for &implied in self.clauses.implied_by(lit) {
                    match self.trail.value(implied) {
                        1.. => {}
                        0 => self.trail.assign(implied, Reason::Binary(!lit)),
                        _ => return Some((implied, Reason::Binary(!lit))),
                    }
                }
            }
            let &lit = self.trail.lits.get(self.trail.long_head)?;
            self.trail.long_head += 1;
            if let Some(conflict) = self.visit_watchers(!lit) {
                return Some(conflict);
            }
        }
    }

    #[inline]
    fn visit_watchers(&mut self, falsified: Lit) -> Option<Conflict> {
        let mut watchers = std::mem::take(&mut self.clauses.watches[falsified.code()]);
        self.work += 3 * watchers.len() as u64;
        let (mut next, mut conflict) = (0, None);
        while let Some(watch) = watchers.get_mut(next) {
            next += 1;
            if self.trail.is_true(watch.blocker) {
                continue;
            }
            let clause = watch.clause;
            let [first, second, rest @ ..] = &mut self.clauses.arena[clause.range()] else { continue };
            if *first == falsified {
                std::mem::swap(first, second);
            }
            watch.blocker = *first;
            if self.trail.is_true(*first) {
                continue;
            }
            match rest.iter_mut().find(|lit| !self.trail.is_false(**lit)) {
                Some(satisfied) if self.trail.is_true(*satisfied) => watch.blocker = *satisfied,
                Some(open) => {
                    std::mem::swap(second, open);
                    self.clauses.watches[second.code()].push(Watch { blocker: *first, clause });
                    next -= 1;
                    watchers.swap_remove(next);
                }
                None if self.trail.is_open(*first) => self.trail.assign(*first, Reason::Clause(clause)),
                None => {
                    conflict = Some((*first, Reason::Clause(clause)));
                    break;
                }
            }
        }
        self.clauses.watches[falsified.code()] = watchers;
        conflict
    }
}
