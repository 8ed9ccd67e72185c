//! The clause store: the formula's binary clauses as one flat table of implications, and all others in one arena.

use gridproof_encode::{Cnf, Halt, Interrupt, Lit};

use super::trail::{Reason, Trail};

/// The glue of a clause that is never forgotten.
pub const PERMANENT: u32 = 0;

/// Where a clause's literals lie in the arena. The first two are watched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClauseRef {
    start: u32,
    len: u32,
}

impl ClauseRef {
    #[inline]
    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Watch {
    /// Another literal of the clause. While it is true, the clause need not be read.
    pub blocker: Lit,
    pub clause: ClauseRef,
}

/// A clause that came after loading.
#[derive(Clone, Copy, Debug)]
struct Added {
    clause: ClauseRef,
    /// The number of decision levels among its literals when it was learnt; fewer is better.
    glue: u32,
}

#[derive(Default)]
pub struct Clauses {
    /// By literal code: where the literals that it implies start in `implied`. One more entry marks the end.
    implied_starts: Vec<usize>,
    implied: Vec<Lit>,
    pub arena: Vec<Lit>,
    /// By literal code: the clauses to visit when it becomes false.
    pub watches: Vec<Vec<Watch>>,
    /// In arena order.
    added: Vec<Added>,
    learnt: usize,
}

impl Clauses {
    /// Stores the clauses of two or more literals.
    pub fn load(cnf: &Cnf, interrupt: &Interrupt) -> Result<Self, Halt> {
        let mut store = Self { implied_starts: vec![0], ..Self::default() };
        store.make_room(cnf.variable_count() + 1);
        let mut total = 0;
        for clause in cnf.clauses() {
            total += clause.len();
            if let [a, b] = *clause {
                store.implied_starts[(!a).code()] += 1;
                store.implied_starts[(!b).code()] += 1;
            }
        }
        if total > u32::MAX as usize / 2 {
            return Err(Halt::TooManyClauses(cnf.clause_count() - 1));
        }
        // Each entry becomes the end of its run, and moves down to the start as the run is filled.
        let mut end = 0;
        for entry in &mut store.implied_starts {
            end += *entry;
            *entry = end;
        }
        store.implied = vec![Lit::TRUE; end];
        for (index, clause) in cnf.clauses().enumerate() {
            if index % 65536 == 0 {
                interrupt.check()?;
            }
            match *clause {
                [] | [_] => {}
                [a, b] => {
                    for (premise, conclusion) in [(!a, b), (!b, a)] {
                        store.implied_starts[premise.code()] -= 1;
                        store.implied[store.implied_starts[premise.code()]] = conclusion;
                    }
                }
                _ => drop(store.push(clause)),
            }
        }
        Ok(store)
    }

    pub fn make_room(&mut self, variables: usize) {
        if 2 * variables > self.watches.len() {
            self.watches.resize(2 * variables, Vec::new());
            self.implied_starts.resize(2 * variables + 1, self.implied.len());
        }
    }

    #[inline]
    pub fn implied_by(&self, lit: Lit) -> &[Lit] {
        &self.implied[self.implied_starts[lit.code()]..self.implied_starts[lit.code() + 1]]
    }

    #[inline]
    pub fn lits(&self, clause: ClauseRef) -> &[Lit] {
        &self.arena[clause.range()]
    }

    /// The false literals that forced a literal.
    #[inline]
    pub fn antecedents<'a>(&'a self, reason: &'a Reason) -> &'a [Lit] {
        match reason {
            Reason::Decision => &[],
            Reason::Binary(other) => std::slice::from_ref(other),
            Reason::Clause(clause) => &self.lits(*clause)[1..],
        }
    }

    /// Adds a clause of two or more literals.
    pub fn add(&mut self, lits: &[Lit], glue: u32) -> ClauseRef {
        let clause = self.push(lits);
        self.added.push(Added { clause, glue });
        self.learnt += usize::from(glue != PERMANENT);
        clause
    }

    fn push(&mut self, lits: &[Lit]) -> ClauseRef {
        let clause = ClauseRef { start: self.arena.len() as u32, len: lits.len() as u32 };
        self.arena.extend_from_slice(lits);
        self.watch(clause);
        clause
    }

    fn watch(&mut self, clause: ClauseRef) {
        let (first, second) = (self.lits(clause)[0], self.lits(clause)[1]);
        self.watches[first.code()].push(Watch { blocker: second, clause });
        self.watches[second.code()].push(Watch { blocker: first, clause });
    }

    /// Once there are more than `room` learnt clauses, keeps half that many: the newest, and those of least glue.
    pub fn forget_beyond(&mut self, room: usize, trail: &mut Trail) {
        if self.learnt <= room {
            return;
        }
        let mut ranked: Vec<_> = (0..self.added.len()).rev().filter(|&at| self.added[at].glue != PERMANENT).collect();
        ranked[room / 8..].sort_by_key(|&at| self.added[at].glue);
        let mut doomed = vec![false; self.added.len()];
        ranked[room / 2..].iter().for_each(|&at| doomed[at] = true);

        let mut end = self.added[0].clause.start;
        self.watches.iter_mut().for_each(|list| list.retain(|watch| watch.clause.start < end));
        self.learnt = 0;
        for (Added { clause, glue }, doomed) in std::mem::take(&mut self.added).into_iter().zip(doomed) {
            let first = self.lits(clause)[0];
            let is_reason = trail.is_true(first) && trail.causes[first.variable()].reason == Reason::Clause(clause);
            if doomed && !is_reason {
                continue;
            }
            let moved = ClauseRef { start: end, ..clause };
            self.arena.copy_within(clause.range(), end as usize);
            end += clause.len;
            if is_reason {
                trail.causes[first.variable()].reason = Reason::Clause(moved);
            }
            self.watch(moved);
            self.added.push(Added { clause: moved, glue });
            self.learnt += usize::from(glue != PERMANENT);
        }
        self.arena.truncate(end as usize);
    }
}
