//! One thread's walk through a part of the search tree.

use std::sync::Mutex;

use gridproof_encode::propagation::{Network, Propagation};
use gridproof_encode::{Halt, IntVar, Interrupt, ValueSet};

use super::brancher::{Branch, Brancher, Preferences, Style};
use super::restarts::Restarts;
use super::{Harvest, Nogood, Restriction, Wanted};
use crate::Limit;
use crate::threads::lock;

/// A subtree, and the share of the whole tree that it is taken to be.
pub struct Part {
    pub restrictions: Vec<Restriction>,
    pub share: f64,
}

/// A value that has been assumed, and whose alternatives are still to be tried.
#[derive(Clone, Copy)]
struct Decision {
    /// Its position in the path.
    position: usize,
    /// The share of the tree that its alternatives stand for.
    rest: f64,
    /// Every answer variable had its value before it.
    is_after_answer: bool,
}

#[derive(Clone)]
pub struct Worker {
    pub network: Network,
    answers: Vec<IntVar>,
    /// Made at the first decision, which many puzzles never come to.
    brancher: Option<Brancher>,
    style: Style,
    preferences: Option<Preferences>,
    /// The restrictions of the part, then the decisions, each followed by the values refuted under it.
    path: Vec<Restriction>,
    /// How many of those are the part's; `None` while there is no part.
    floor: Option<usize>,
    /// Each has a level of the network, the last one the highest.
    decisions: Vec<Decision>,
    /// What has been searched, other than what the path shows.
    closed: Vec<Nogood>,
    restarts: Restarts,
    /// The share of the tree that lies under the path, and the share that has been searched.
    share: f64,
    pub progress: f64,
    solutions: u64,
    /// The network's work when this worker got it.
    inherited_work: u64,
}

impl Worker {
    pub fn new(network: Network, answers: &[IntVar]) -> Self {
        Self {
            inherited_work: network.work(),
            network,
            answers: answers.to_vec(),
            brancher: None,
            style: Style::default(),
            preferences: None,
            path: Vec::new(),
            floor: None,
            decisions: Vec::new(),
            closed: Vec::new(),
            restarts: Restarts::new(0.0, 1.0),
            share: 1.0,
            progress: 0.0,
            solutions: 0,
        }
    }

    /// An idle worker that branches as this one does.
    pub fn helper(&self) -> Self {
        let mut helper = Self { inherited_work: self.network.work(), ..self.clone() };
        helper.reset();
        helper
    }

    /// Drops the part, and forgets what has been searched.
    pub fn reset(&mut self) {
        self.network.backtrack(0);
        self.decisions.clear();
        self.closed.clear();
        (self.floor, self.progress, self.solutions) = (None, 0.0, 0);
    }

    pub fn configure(&mut self, answers_first: bool, preferences: Option<Preferences>) {
        (self.style, self.preferences) = (Style { answers_first, is_plain: false }, preferences);
    }

    pub fn make_plain(&mut self, forget: bool) {
        (self.style.is_plain, self.preferences) = (true, None);
        self.brancher.take_if(|_| forget);
    }

    pub fn weight(&self, var: IntVar) -> f32 {
        self.brancher.as_ref().map_or(0.0, |brancher| brancher.score(var))
    }

    pub fn is_idle(&self) -> bool {
        self.floor.is_none()
    }

    pub fn work(&self) -> u64 {
        self.network.work() - self.inherited_work
    }

    /// Searches, taking parts from the stock as it needs them, until the slice is spent or it has what is wanted.
    pub fn run(
        &mut self,
        slice: Limit,
        stock: &Mutex<Vec<Part>>,
        wanted: Wanted,
        interrupt: &Interrupt,
    ) -> Result<Harvest, Halt> {
        let (until, mut harvest) = (self.network.work().saturating_add(slice.0), Harvest::default());
        while harvest.count < wanted.most && self.find_work(stock, until, interrupt)? {
            match self.network.propagate(until, interrupt)? {
                Propagation::Paused => break,
                Propagation::Conflict => self.leave_conflict(),
                Propagation::Fixpoint => match self.branch() {
                    Some(branch) => self.decide(branch),
                    None => self.leave_solution(wanted, &mut harvest),
                },
            }
        }
        Ok(harvest)
    }

    /// Takes a part and propagates it. Returns whether that came to a fixpoint within the limit.
    pub fn enter(&mut self, stock: &Mutex<Vec<Part>>, limit: Limit, interrupt: &Interrupt) -> Result<bool, Halt> {
        let until = self.network.work().saturating_add(limit.0);
        if !self.find_work(stock, until, interrupt)? {
            return Ok(false);
        }
        let ended = self.network.propagate(until, interrupt)?;
        if ended == Propagation::Conflict {
            self.leave_conflict();
        }
        Ok(ended == Propagation::Fixpoint)
    }

    /// Returns whether it has a part to work on.
    #[inline]
    fn find_work(&mut self, stock: &Mutex<Vec<Part>>, until: u64, interrupt: &Interrupt) -> Result<bool, Halt> {
        if !self.is_idle() {
            return Ok(true);
        }
        if self.network.propagate(until, interrupt)? == Propagation::Paused {
            return Ok(false);
        }
        let Some(Part { restrictions, share }) = lock(stock).pop() else { return Ok(false) };
        self.network.push_level();
        restrictions.iter().for_each(|&(var, values)| self.network.restrict(var, values));
        (self.floor, self.path, self.share) = (Some(restrictions.len()), restrictions, share);
        self.restarts = Restarts::new(self.progress, share);
        Ok(true)
    }

    fn branch(&mut self) -> Option<Branch> {
        let brancher = self.brancher.get_or_insert_with(|| Brancher::new(&self.network, &self.answers));
        // Preferred values lead into conflicts more often than not, once the first descent has failed.
        let preferences = self.preferences.as_mut().filter(|_| self.restarts.is_first_round());
        brancher.branch(&mut self.network, self.style, preferences)
    }

    fn decide(&mut self, Branch { var, value, among, is_answer }: Branch) {
        let is_fixed = |var: &IntVar| !self.network.domains()[var.index()].has_several();
        let (is_after_answer, share) = (!is_answer && self.answers.iter().all(is_fixed), self.share / among as f64);
        self.decisions.push(Decision { position: self.path.len(), rest: self.share - share, is_after_answer });
        self.share = share;
        self.network.push_level();
        self.follow((var, ValueSet::single(value)));
    }

    fn follow(&mut self, (var, values): Restriction) {
        self.path.push((var, values));
        self.network.restrict(var, values);
    }

    fn leave_conflict(&mut self) {
        if let (Some(brancher), Some(last)) = (&mut self.brancher, self.decisions.last()) {
            brancher.blame(self.network.culprits(), self.path[last.position].0);
        }
        self.refute_last();
        if !self.is_idle() && !self.style.is_plain && self.restarts.is_due(self.progress) {
            self.undo_decisions(0);
        }
    }

    fn leave_solution(&mut self, wanted: Wanted, harvest: &mut Harvest) {
        (self.solutions, harvest.count) = (self.solutions + 1, harvest.count + 1);
        if self.solutions <= wanted.sampling || self.solutions.is_multiple_of(wanted.sampling) {
            harvest
                .kept
                .push((harvest.count, self.network.domains().iter().map(|value| value.lowest() as u8).collect()));
        }
        self.restarts.end();
        // The alternatives of these could only give the same answer again.
        self.undo_decisions(self.decisions.iter().take_while(|decision| !decision.is_after_answer).count());
        self.refute_last();
    }

    /// Takes the last decision back and removes its value. If there is none, the part is finished.
    fn refute_last(&mut self) {
        self.progress += std::mem::take(&mut self.share);
        match self.decisions.last() {
            Some(last) => {
                let (var, value) = self.path[last.position];
                self.undo_decisions(self.decisions.len() - 1);
                self.follow((var, !value));
            }
            None => {
                self.closed.extend(self.floor.take().map(|floor| self.path[..floor].to_vec()));
                self.network.backtrack(0);
            }
        }
    }

    /// Takes back all but so many decisions, without refuting them.
    fn undo_decisions(&mut self, kept: usize) {
        let Some(first) = self.decisions.get(kept) else { return };
        self.path.truncate(first.position);
        self.network.backtrack(self.network.level() - (self.decisions.len() - kept));
        self.share += self.decisions.drain(kept..).map(|decision| decision.rest).sum::<f64>();
    }

    /// The share of the tree that [`Self::give_away`] would part with.
    pub fn spare_share(&self) -> f64 {
        self.decisions.first().filter(|first| !first.is_after_answer).map_or(-1.0, |first| first.rest)
    }

    /// Leaves the alternatives of the first decision to another worker.
    pub fn give_away(&mut self) -> Option<Part> {
        let first = *self.decisions.first().filter(|first| !first.is_after_answer)?;
        self.closed.extend(self.refutations(first.position));
        self.decisions.remove(0);
        self.floor = Some(first.position + 1);
        let (var, value) = self.path[first.position];
        Some(Part { restrictions: [&self.path[..first.position], &[(var, !value)]].concat(), share: first.rest })
    }

    pub fn nogoods(&self) -> impl Iterator<Item = Nogood> {
        self.closed.iter().cloned().chain(self.refutations(self.path.len()))
    }

    /// For each value that is refuted in the path before `end`: that value, with the part and the decisions above it.
    fn refutations(&self, end: usize) -> Vec<Nogood> {
        let Some(floor) = self.floor else { return Vec::new() };
        let (mut above, mut nogoods) = (self.path[..floor].to_vec(), Vec::new());
        let mut decided = self.decisions.iter().map(|decision| decision.position).peekable();
        for (position, &(var, values)) in self.path[..end].iter().enumerate().skip(floor) {
            match decided.next_if_eq(&position) {
                Some(_) => above.push((var, values)),
                None => nogoods.push([&above[..], &[(var, !values)]].concat()),
            }
        }
        nogoods
    }
}
