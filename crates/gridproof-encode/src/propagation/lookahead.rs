//! Probing for a caller who wants two solutions at most.
//!
//! Writing and loading clauses takes milliseconds, in which the propagators can refute the wrong values of an easy
//! puzzle. So this gets a bounded amount of work, and leaves to the solver whatever it has not refuted by then.

use std::thread;

use super::pool::{Pool, Seat, State};
use super::probing::{Allowance, Prober, Step};
use super::restarts::Restarts;
use super::{Break, Network, Outcome};
use crate::{Halt, IntVar, Interrupt, ValueSet};

/// The most work between two visits to the pool.
const MAX_SHIFT: u64 = 100_000;

/// What looking ahead has seen.
#[derive(Debug)]
pub struct Sighting {
    pub outcome: Outcome,
    /// Unless the outcome is [`Outcome::Several`], every solution lies within these.
    pub domains: Vec<ValueSet>,
    /// If it is, the value of each variable in two solutions.
    pub solutions: Vec<Vec<u8>>,
}

impl Sighting {
    pub(super) fn of(outcome: Outcome, domains: Vec<ValueSet>) -> Self {
        Self { outcome, domains, solutions: Vec::new() }
    }

    /// `None` unless the two solutions differ in the `answers`.
    pub(super) fn of_two(first: &[ValueSet], second: &[ValueSet], answers: &[IntVar]) -> Option<Self> {
        let values = |domains: &[ValueSet]| domains.iter().map(|domain| domain.lowest() as u8).collect();
        answers.iter().any(|var| first[var.index()] != second[var.index()]).then(|| Self {
            outcome: Outcome::Several,
            domains: first.to_vec(),
            solutions: vec![values(first), values(second)],
        })
    }
}

#[derive(Clone, Copy)]
struct Task<'a> {
    allowance: Allowance,
    threads: usize,
    interrupt: &'a Interrupt,
}

/// What a thread has told the pool so far.
#[derive(Default)]
struct Reported {
    work: u64,
    progress: f64,
}

impl Network {
    /// Narrows the domains. Two solutions count as two if they differ in the `answers`.
    pub fn look_ahead(
        mut self,
        answers: &[IntVar],
        allowance: Allowance,
        threads: usize,
        interrupt: &Interrupt,
    ) -> Result<Sighting, Halt> {
        let limit = self.store.work.saturating_add(allowance.at_first);
        match if self.refuted { Err(Break::Conflict) } else { self.propagate_until(limit, interrupt)? } {
            Ok(()) => {}
            Err(Break::Conflict) => return Ok(Sighting::of(Outcome::Refuted, self.store.domains)),
            Err(Break::Pause) => return Ok(Sighting::of(Outcome::Open, self.store.domains)),
        }
        let (is_exact, pool) = (!self.has_opaque, Pool::new(self.domains().to_vec()));
        Task { allowance, threads, interrupt }.run(self, &pool)?;
        let State { solutions, bounds, made, finished, .. } = pool.into_state();
        Ok(match &solutions[..] {
            [first, second, ..] if is_exact => {
                Sighting::of_two(first, second, answers).unwrap_or_else(|| Sighting::of(Outcome::Open, bounds))
            }
            [] if finished == made => Sighting::of(Outcome::Refuted, bounds),
            [only] if finished == made => {
                Sighting::of(if is_exact { Outcome::Solved } else { Outcome::Open }, only.clone())
            }
            _ => Sighting::of(Outcome::Open, bounds),
        })
    }
}

impl Task<'_> {
    fn run(self, network: Network, pool: &Pool) -> Result<(), Halt> {
        if self.threads <= 1 {
            return self.work(network, &pool.seat());
        }
        thread::scope(|scope| {
            // Each thread meets the interrupt for itself, and one that cannot be started is not missed.
            for network in std::iter::repeat_n(&network, self.threads - 1).cloned() {
                _ = thread::Builder::new().spawn_scoped(scope, move || self.work(network, &pool.seat()));
            }
            self.work(network, &pool.seat())
        })
    }

    fn work(self, network: Network, seat: &Seat<'_>) -> Result<(), Halt> {
        let (mut prober, shift) = (Prober::new(network), (self.allowance.at_first / 64).clamp(1, MAX_SHIFT));
        let mut reported = Reported::default();
        while let Some(part) = seat.take() {
            prober.begin(&part);
            let mut restarts = Restarts::new(prober.progress, part.share);
            loop {
                match prober.step(reported.work + shift, self.interrupt)? {
                    Step::Settled => match prober.guess() {
                        Some(guess) => prober.assume(guess),
                        None if record(&prober, &mut seat.state()) > 1 => return Ok(()),
                        None if prober.refute_last() => restarts.end(),
                        None => break,
                    },
                    Step::Refuted if restarts.is_due(prober.progress) => prober.restart(),
                    Step::Refuted => {}
                    Step::Exhausted => break,
                    Step::OutOfWork if self.report(&mut prober, &mut reported, seat) => {}
                    Step::OutOfWork => return Ok(()),
                }
            }
            seat.state().finished += 1;
        }
        Ok(())
    }

    /// Adds a thread's work to that of all, and keeps a part in stock for each other thread. Says whether to go on.
    fn report(self, prober: &mut Prober, reported: &mut Reported, seat: &Seat<'_>) -> bool {
        let mut state = seat.state();
        state.work += prober.work() - std::mem::replace(&mut reported.work, prober.work());
        state.progress += prober.progress - std::mem::replace(&mut reported.progress, prober.progress);
        if state.is_over || state.work >= self.allowance.at(state.progress) {
            tighten_bounds(prober, &mut state);
            return false;
        }
        if state.parts.len() + 1 < self.threads
            && let Some(part) = prober.give_away()
        {
            seat.offer(&mut state, part);
        }
        true
    }
}

/// Returns the number of solutions so far.
fn record(prober: &Prober, state: &mut State) -> usize {
    tighten_bounds(prober, state);
    state.solutions.push(prober.network.domains().to_vec());
    state.solutions.len()
}

/// What one thread has refuted holds for all solutions only while it has the whole task and has met none.
fn tighten_bounds(prober: &Prober, state: &mut State) {
    if state.made == 1 && state.solutions.is_empty() {
        state.bounds = prober.unassumed();
    }
}
