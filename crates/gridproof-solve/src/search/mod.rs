//! Depth-first search with propagation: assume a value, propagate, and go on until that ends in a conflict or a
//! solution. It learns no clauses, but needs none written either.
//!
//! The search runs in slices of work, so it can be paused for another engine. Between slices, busy threads hand the
//! untried values of their outermost decision to a stock of parts, from which idle ones take.

mod bitboards;
mod brancher;
mod restarts;
#[cfg(test)]
mod tests;
mod word;
mod worker;

use std::sync::Mutex;

use gridproof_encode::propagation::Network;
use gridproof_encode::{Halt, IntVar, Interrupt, ValueSet};

use crate::Limit;
use crate::plan::BitboardRun;
use crate::threads::{self, lock};
pub use brancher::Preferences;
use worker::{Part, Worker};

/// A variable has one of some values.
pub type Restriction = (IntVar, ValueSet);

/// Restrictions under which no solution is left to be found.
pub type Nogood = Vec<Restriction>;

/// Which solutions a slice is to bring back.
#[derive(Clone, Copy)]
pub struct Wanted {
    /// Each thread stops at so many.
    pub most: u64,
    /// Each thread keeps its first so many, and then one in every so many. The others are only counted.
    pub sampling: u64,
}

/// The solutions that one thread has met in one slice.
#[derive(Default)]
pub struct Harvest {
    pub count: u64,
    /// Those that were kept: the number of each, from 1, and the value of each variable.
    pub kept: Vec<(u64, Vec<u8>)>,
}

pub struct Search {
    /// Never empty.
    workers: Vec<Worker>,
    stock: Mutex<Vec<Part>>,
    /// The work of the threads that have been dismissed.
    past_work: u64,
}

impl Search {
    /// The `answers` are the variables that tell solutions apart.
    pub fn new(network: Network, answers: &[IntVar]) -> Self {
        Self { workers: vec![Worker::new(network, answers)], stock: Mutex::default(), past_work: 0 }
    }

    /// Starts on the solutions under some assumptions. Which variables have been in conflicts is remembered.
    ///
    /// Unless it decides the `answers_first`, it may meet the same answer again with other values of other variables.
    pub fn start(&mut self, assumptions: &[Restriction], answers_first: bool, preferences: Option<Preferences>) {
        self.reset().configure(answers_first, preferences);
        self.stock = Mutex::new(vec![Part { restrictions: assumptions.to_vec(), share: 1.0 }]);
    }

    /// Until the next start: no restarts, and no branching on the places of a value. It may `forget` its conflicts too.
    pub fn make_plain(&mut self, forget: bool) {
        self.workers[0].make_plain(forget);
    }

    /// Rules out for good that all the restrictions hold together. The search must be started again.
    pub fn forbid(&mut self, together: &[Restriction]) {
        self.reset().network.forbid(together);
    }

    fn reset(&mut self) -> &mut Worker {
        self.past_work += self.workers.drain(1..).map(|worker| worker.work()).sum::<u64>();
        self.workers[0].reset();
        &mut self.workers[0]
    }

    /// Gives each of so many threads one slice of work.
    pub fn run(
        &mut self,
        slice: Limit,
        threads: usize,
        wanted: Wanted,
        interrupt: &Interrupt,
    ) -> Result<Vec<Harvest>, Halt> {
        while self.workers.len() < threads {
            self.workers.push(self.workers[0].helper());
        }
        if self.workers.len() > 1 {
            self.restock();
        }
        let (threads, stock) = (self.workers.len(), &self.stock);
        let run = |worker: &mut Worker| worker.run(slice, stock, wanted, interrupt);
        threads::map(threads, self.workers.iter_mut(), run).into_iter().collect()
    }

    /// Puts a part in stock for each idle thread, the largest that there are. No more are made, since a restart cannot take
    /// back a decision whose alternatives have been given away.
    fn restock(&mut self) {
        let mut stock = lock(&self.stock);
        let idle = self.workers.iter().filter(|worker| worker.is_idle()).count();
        while stock.len() < idle {
            let richest = self.workers.iter_mut().max_by(|a, b| a.spare_share().total_cmp(&b.spare_share()));
            let Some(part) = richest.and_then(Worker::give_away) else { break };
            stock.push(part);
        }
    }

    /// Up to so many solutions under the assumptions, found on bitboards, or all if there are fewer. `None` if more than
    /// differences are left, or the work is not enough. Only for a search that has just been started.
    pub fn on_bitboards(
        &mut self,
        most: usize,
        run: BitboardRun,
        interrupt: &Interrupt,
    ) -> Result<Option<Vec<Vec<u8>>>, Halt> {
        let worker = &mut self.workers[0];
        Ok(match worker.enter(&self.stock, run.allowance.at(0.0, 0), interrupt)? {
            true => bitboards::solutions(&mut worker.network, most, run, interrupt)?,
            false => None,
        })
    }

    /// How much a variable has been in recent conflicts.
    pub fn weight(&self, var: IntVar) -> f32 {
        self.workers[0].weight(var)
    }

    /// Whether every solution has been met.
    pub fn is_exhausted(&self) -> bool {
        lock(&self.stock).is_empty() && self.workers.iter().all(Worker::is_idle)
    }

    /// The work of all threads since the search was made.
    pub fn work(&self) -> u64 {
        self.past_work + self.workers.iter().map(Worker::work).sum::<u64>()
    }

    /// An estimate of the share of the tree that has been searched since the start.
    pub fn progress(&self) -> f64 {
        self.workers.iter().map(|worker| worker.progress).sum()
    }

    /// Between them, these cover the part of the tree that has been searched, with every solution met so far.
    ///
    /// After Lecoutre, Saïs, Tabary and Vidal, "Nogood recording from restarts", IJCAI 2007.
    pub fn nogoods(&self) -> impl Iterator<Item = Nogood> {
        self.workers.iter().flat_map(Worker::nogoods)
    }
}
