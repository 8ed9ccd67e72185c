//! Refutes a candidate as a person would: assume it, follow the simplest consequence first, and split into cases only
//! when nothing follows. Each consequence keeps its reason, so a refutation is an argument that can be read out.

mod consequences;
mod proof;
mod propagate;
mod queue;
mod rivals;

use std::cmp::Reverse;

use gridproof_encode::{Interrupt, ValueSet};
use gridproof_solve::Stop;
use smallvec::SmallVec;

pub use consequences::Consequences;
pub use proof::{Line, Proof, Reason};

use crate::position::Position;
use crate::theory::{Candidate, Scratch, Theory};

/// The work between two looks at the interrupt.
const POLL_INTERVAL: u64 = 100_000;

/// How far a refutation may go.
#[derive(Clone, Copy, Debug)]
pub struct Reach {
    /// The size beyond which a consequence is not followed.
    pub size: u32,
    /// How many cases may be opened.
    pub cases: u32,
}

impl Reach {
    pub const fn cases(cases: u32) -> Self {
        Self { size: u32::MAX, cases }
    }
}

/// What became of an assumption.
enum Outcome {
    /// By the event of this number.
    Refuted(usize),
    /// The statements in use all hold together with it.
    Consistent,
    Unknown,
}

/// One thing that happened in a refutation.
struct Event {
    reason: Reason,
    /// The candidates whose absence it rests on, each with the event that removed it.
    premises: SmallVec<[(Candidate, usize); 3]>,
    /// For the end of a case: the conflict in it.
    conflict: Option<usize>,
    places: SmallVec<[Candidate; 1]>,
    /// Candidates of which one holds, if it removes their common rivals.
    options: SmallVec<[Candidate; 2]>,
    /// The size of the argument up to here.
    size: u32,
}

enum Change {
    Removed(Candidate),
    Placed(usize),
}

pub struct Prover<'a> {
    pub theory: &'a Theory<'a>,
    root: Position,
    /// The root, and what follows from the assumptions in force.
    now: Position,
    /// By clause: how many of its candidates are left.
    counts: Vec<u8>,
    /// By candidate: the event that removed it, unless the root lacks it.
    removed_by: Vec<usize>,
    trail: Vec<Change>,
    events: Vec<Event>,
    queue: queue::Queue,
    /// By clause: with how many candidates left it may have something to say.
    alarms: Vec<u8>,
    peers: rivals::Peers,
    /// The statements in use, unless all are.
    chosen: Option<Vec<usize>>,
    is_chosen: Vec<bool>,
    reach: Reach,
    /// Whether the last refutation left out a consequence for its size.
    was_cut: bool,
    /// By variable: the candidates that some consistent outcome has left.
    supported: Vec<ValueSet>,
    /// By statement: how often it has ended a case.
    activity: Vec<u32>,
    marks: proof::Marks,
    scratch: Scratch,
    interrupt: Interrupt,
    own_work: u64,
    next_poll: u64,
}

impl<'a> Prover<'a> {
    pub fn new(theory: &'a Theory<'a>, interrupt: &Interrupt) -> Self {
        let (root, count) = (Position::blank(theory), theory.statements.len());
        Self {
            theory,
            now: root.clone(),
            counts: theory.statements.iter().map(|statement| statement.options().len() as u8).collect(),
            removed_by: vec![0; theory.candidate_count()],
            trail: Vec::new(),
            events: Vec::new(),
            queue: queue::Queue::new(count),
            alarms: theory.statements.iter().map(|statement| propagate::alarm(statement, theory)).collect(),
            peers: rivals::Peers::new(theory, 0),
            chosen: None,
            is_chosen: vec![false; count],
            reach: Reach::cases(0),
            was_cut: false,
            supported: vec![ValueSet::EMPTY; root.domains.len()],
            activity: vec![0; count],
            marks: proof::Marks::new(count),
            scratch: Scratch::new(theory.declared(), interrupt),
            interrupt: interrupt.clone(),
            own_work: 0,
            next_poll: 0,
            root,
        }
    }

    /// Roughly, how many candidates have been looked at.
    pub fn work(&self) -> u64 {
        self.own_work + self.scratch.work()
    }

    /// Counts work that was done elsewhere.
    pub fn spend(&mut self, work: usize) {
        self.own_work += work as u64;
    }

    pub fn root(&self) -> &Position {
        &self.root
    }

    /// How many candidates a clause has left.
    pub fn count(&self, clause: usize) -> usize {
        self.counts[clause].into()
    }

    /// Reasons from this position from now on.
    pub fn load(&mut self, position: &Position) {
        self.own_work += position.domains.len() as u64;
        for (var, (&old, &new)) in self.root.domains.iter().zip(&position.domains).enumerate() {
            for candidate in Candidate::each(var, (old - new) | (new - old)) {
                let change = if new.contains(candidate.value) { 1 } else { -1 };
                for &clause in self.theory.clauses_with(candidate) {
                    self.counts[clause] = self.counts[clause].wrapping_add_signed(change);
                }
            }
        }
        if position.lifted != self.root.lifted {
            self.peers = rivals::Peers::new(self.theory, position.lifted);
        }
        for copy in [&mut self.root, &mut self.now] {
            copy.domains.copy_from_slice(&position.domains);
            copy.placed.copy_from_slice(&position.placed);
            copy.lifted = position.lifted;
        }
    }

    /// Uses only these statements from now on, or else all that are not under the fog.
    fn choose(&mut self, statements: Option<&[usize]>) {
        self.chosen.iter().flatten().for_each(|&statement| self.is_chosen[statement] = false);
        self.chosen = statements.map(<[usize]>::to_vec);
        self.chosen.iter().flatten().for_each(|&statement| self.is_chosen[statement] = true);
    }

    #[inline]
    fn is_in_use(&self, statement: usize) -> bool {
        match self.chosen {
            Some(_) => self.is_chosen[statement],
            None => self.theory.statements[statement].since.is_by(self.now.lifted),
        }
    }

    /// An argument that the candidate cannot hold, from any statements.
    pub fn refute(&mut self, candidate: Candidate, reach: Reach) -> Result<Option<Proof>, Stop> {
        self.choose(None);
        let outcome = self.attempt(Some(candidate), reach)?;
        Ok(self.proof_of(&outcome))
    }

    /// Whether the last call of [`Self::refute`] might have gone otherwise with a larger size.
    pub fn was_cut(&self) -> bool {
        self.was_cut
    }

    /// An argument from these statements alone against the candidate, or with none against the position.
    pub fn refute_by(
        &mut self,
        statements: &[usize],
        candidate: Option<Candidate>,
        cases: u32,
    ) -> Result<Option<Proof>, Stop> {
        self.choose(Some(statements));
        let outcome = self.attempt(candidate, Reach::cases(cases))?;
        Ok(self.proof_of(&outcome))
    }

    fn proof_of(&mut self, outcome: &Outcome) -> Option<Proof> {
        if let Outcome::Refuted(conflict) = *outcome { Some(self.proof(conflict)) } else { None }
    }

    /// Leaves the position as it was.
    fn attempt(&mut self, candidate: Option<Candidate>, reach: Reach) -> Result<Outcome, Stop> {
        self.events.clear();
        (self.reach, self.was_cut) = (reach, false);
        if let Some(candidate) = candidate {
            self.assume(candidate, 0);
        }
        for position in 0..self.chosen.as_ref().map_or(0, Vec::len) {
            let statement = self.chosen.as_ref().map_or(0, |chosen| chosen[position]);
            self.enqueue(statement, 0);
        }
        let outcome = self.search();
        self.undo(0);
        outcome
    }

    fn assume(&mut self, candidate: Candidate, size: u32) -> usize {
        let event = self.record(Event { size, ..Event::new(Reason::Assumed(candidate)) });
        self.place(candidate, event);
        event
    }

    fn search(&mut self) -> Result<Outcome, Stop> {
        loop {
            if self.work() >= self.next_poll {
                self.next_poll = self.work() + POLL_INTERVAL;
                self.interrupt.check()?;
            }
            if let Some(conflict) = self.propagate()? {
                return Ok(Outcome::Refuted(conflict));
            }
            if self.chosen.is_none() && self.reach.cases == 0 {
                return Ok(Outcome::Unknown);
            }
            let Some(case) = self.next_case() else {
                self.own_work += self.supported.len() as u64 / 2;
                self.supported.iter_mut().zip(&self.now.domains).for_each(|(supported, &left)| *supported |= left);
                return Ok(Outcome::Consistent);
            };
            let Some(cases) = self.reach.cases.checked_sub(1) else { return Ok(Outcome::Unknown) };
            self.reach.cases = cases;
            let mark = self.trail.len();
            let assumption = self.assume(case, 1);
            let outcome = self.search()?;
            self.undo(mark);
            match outcome {
                Outcome::Refuted(conflict) if self.rests_on(conflict, assumption) => {
                    let mut closing = Event { conflict: Some(conflict), ..Event::new(Reason::Closed(case)) };
                    closing.size = self.events[conflict].size;
                    let closing = self.record(closing);
                    self.remove(case, closing);
                }
                outcome => return Ok(outcome),
            }
        }
    }

    /// A candidate of the open statement with the fewest, best one that the assumptions have narrowed.
    fn next_case(&mut self) -> Option<Candidate> {
        let (theory, now, root) = (self.theory, &self.now, &self.root);
        let of_clause = |clause: usize| {
            let options = theory.statements[clause].options().iter();
            let first = *options.clone().find(|&&option| now.has(option)).filter(|first| !now.placed[first.var])?;
            let is_untouched = options.filter(|&&option| root.has(option)).count() == self.count(clause);
            Some(((self.count(clause), is_untouched, Reverse(self.activity[clause])), first))
        };
        let (best, looked_at) = match &self.chosen {
            Some(chosen) => {
                let local = chosen.iter().filter_map(|&id| theory.statements[id].relation()).filter(|one| !one.is_wide);
                let cells = local.flat_map(|relation| &relation.scope).filter_map(|&var| theory.holds_a_value[var]);
                (chosen.iter().copied().chain(cells).filter_map(of_clause).min(), 8 * chosen.len())
            }
            None => {
                let open = (0..self.counts.len()).filter(|&clause| self.counts[clause] > 1 && self.is_in_use(clause));
                (open.filter_map(of_clause).min(), self.counts.len())
            }
        };
        self.own_work += 4 * looked_at as u64;
        best.map(|(_, case)| case)
    }

    fn record(&mut self, event: Event) -> usize {
        self.events.push(event);
        self.events.len() - 1
    }

    fn undo(&mut self, mark: usize) {
        self.queue.clear();
        for change in self.trail.drain(mark..) {
            match change {
                Change::Placed(var) => self.now.placed[var] = false,
                Change::Removed(candidate) => {
                    self.now.restore(candidate);
                    self.theory.clauses_with(candidate).iter().for_each(|&clause| self.counts[clause] += 1);
                }
            }
        }
    }
}

impl Event {
    fn new(reason: Reason) -> Self {
        Self {
            reason,
            premises: SmallVec::new(),
            conflict: None,
            places: SmallVec::new(),
            options: SmallVec::new(),
            size: 0,
        }
    }

    fn parents(&self) -> impl Iterator<Item = usize> {
        self.premises.iter().map(|premise| premise.1).chain(self.conflict)
    }
}
