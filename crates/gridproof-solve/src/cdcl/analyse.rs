//! From a conflict to a learnt clause, cut at the first unique implication point.

use gridproof_encode::Lit;

use super::activity::Activity;
use super::clauses::Clauses;
use super::propagate::Conflict;
use super::trail::{Reason, Trail};

/// How far back to look for a proof that a literal of the learnt clause is not needed.
const MAX_DEPTH: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Unseen,
    /// In the clause, or implied by literals that are.
    Covered,
    Uncovered,
}

#[derive(Default)]
pub struct Analysis {
    /// The asserting literal, then one of the highest level below it, then the rest.
    pub learnt: Vec<Lit>,
    marks: Vec<Mark>,
    marked: Vec<usize>,
    /// By decision level: whether the clause has a literal of it.
    levels: Vec<bool>,
}

impl Analysis {
    pub fn make_room(&mut self, variables: usize) {
        self.marks.resize(variables.max(self.marks.len()), Mark::Unseen);
    }

    /// Fills `learnt` from a conflict above level 0, and returns its glue.
    pub fn run(&mut self, conflict: Conflict, trail: &Trail, clauses: &Clauses, activity: &mut Activity) -> u32 {
        self.resolve(conflict, trail, clauses, activity);
        self.levels.clear();
        self.levels.resize(trail.level() + 1, false);
        self.learnt.iter().for_each(|&lit| self.levels[trail.level_of(lit)] = true);
        let mut learnt = std::mem::take(&mut self.learnt);
        let asserting = learnt[0];
        learnt.retain(|&lit| lit == asserting || !self.is_implied(lit, 0, trail, clauses));
        if let Some(highest) = (1..learnt.len()).max_by_key(|&at| trail.level_of(learnt[at])) {
            learnt.swap(1, highest);
        }
        self.learnt = learnt;
        self.marked.drain(..).for_each(|variable| self.marks[variable] = Mark::Unseen);
        self.levels.iter().filter(|&&used| used).count() as u32
    }

    fn resolve(&mut self, (broken, mut reason): Conflict, trail: &Trail, clauses: &Clauses, activity: &mut Activity) {
        self.learnt.clear();
        self.learnt.push(Lit::FALSE);
        let (mut unresolved, mut position, mut extra) = (0, trail.lits.len(), Some(broken));
        loop {
            for lit in clauses.antecedents(&reason).iter().copied().chain(extra.take()) {
                let level = trail.level_of(lit);
                if level > 0 && self.marks[lit.variable()] == Mark::Unseen {
                    self.mark(lit, Mark::Covered);
                    activity.bump(lit.variable());
                    if level == trail.level() { unresolved += 1 } else { self.learnt.push(lit) }
                }
            }
            position -= 1;
            while self.marks[trail.lits[position].variable()] == Mark::Unseen {
                position -= 1;
            }
            let lit = trail.lits[position];
            unresolved -= 1;
            if unresolved == 0 {
                self.learnt[0] = !lit;
                return;
            }
            reason = trail.causes[lit.variable()].reason;
        }
    }

    fn mark(&mut self, lit: Lit, mark: Mark) {
        self.marks[lit.variable()] = mark;
        self.marked.push(lit.variable());
    }

    /// Whether the other literals of the clause force this one to be false.
    fn is_implied(&mut self, lit: Lit, depth: usize, trail: &Trail, clauses: &Clauses) -> bool {
        let cause = &trail.causes[lit.variable()];
        if cause.reason == Reason::Decision || depth > MAX_DEPTH || !self.levels[cause.level as usize] {
            return false;
        }
        clauses.antecedents(&cause.reason).iter().all(|&earlier| match self.marks[earlier.variable()] {
            Mark::Unseen if trail.level_of(earlier) == 0 => true,
            Mark::Unseen => {
                let implied = self.is_implied(earlier, depth + 1, trail, clauses);
                self.mark(earlier, if implied { Mark::Covered } else { Mark::Uncovered });
                implied
            }
            mark => mark == Mark::Covered,
        })
    }
}
