//! Probing, nested: assume a value, propagate, and assume more, until that ends in a conflict.
//!
//! Writing and loading clauses takes milliseconds, in which the propagators can refute the wrong values of an easy
//! puzzle. So this gets about that much work, and leaves to the solver whatever it has not refuted by then.

use super::choice::Chooser;
use super::{Break, Network, Outcome};
use crate::{Halt, IntVar, Interrupt, ValueSet};

/// How much work to spend.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    pub at_first: u64,
    /// Added in step with the share of the possibilities that has been dealt with.
    pub by_progress: u64,
}

/// What looking ahead has come to.
#[derive(Clone, Debug)]
pub struct Foresight {
    pub outcome: Outcome,
    /// Every solution lies within these, unless the outcome is [`Outcome::Several`].
    pub domains: Vec<ValueSet>,
    /// The share of the possibilities that was dealt with.
    pub progress: f64,
}

struct Probe {
    var: IntVar,
    value: ValueSet,
    mark: usize,
    /// The share of all possibilities that the variable's other values stand for.
    rest: f64,
}

struct Lookahead {
    network: Network,
    chooser: Chooser,
    probes: Vec<Probe>,
    /// The network's live propagators before each probe, one after the other.
    live: Vec<u64>,
    /// The share of all possibilities that lies under the probes, and the share that has been dealt with.
    share: f64,
    progress: f64,
}

impl Network {
    /// Narrows the domains for a caller who wants two solutions at most, which differ in the `answers`.
    pub fn look_ahead(
        self,
        answers: &[IntVar],
        allowance: Allowance,
        interrupt: &Interrupt,
    ) -> Result<Foresight, Halt> {
        if self.refuted {
            return Ok(Foresight { outcome: Outcome::Refuted, domains: self.store.domains, progress: 1.0 });
        }
        let (chooser, start, is_exact) = (Chooser::new(&self), self.store.work, !self.has_opaque);
        let mut search =
            Lookahead { network: self, chooser, probes: Vec::new(), live: Vec::new(), share: 1.0, progress: 0.0 };
        // The first solution, and the domains that held without any probe when it was met.
        let mut first: Option<[Vec<ValueSet>; 2]> = None;
        let is_exhausted = loop {
            let limit = start + allowance.at_first + (search.progress * allowance.by_progress as f64) as u64;
            match search.network.propagate_until(limit, interrupt)? {
                Err(Break::Pause) => break false,
                Err(Break::Conflict) => {
                    search.chooser.blame(&search.network, search.probes.last().map(|last| last.var))
                }
                Ok(()) if search.probe() => continue,
                Ok(()) => {
                    let second = search.network.domains();
                    let Some([first, _]) = &first else {
                        first = Some([second.to_vec(), search.unassumed()]);
                        if search.refute_last() { continue } else { break true }
                    };
                    if is_exact && answers.iter().any(|var| first[var.index()] != second[var.index()]) {
                        let domains = first.iter().zip(second).map(|(&a, &b)| a | b).collect();
                        return Ok(Foresight { outcome: Outcome::Several, domains, progress: search.progress });
                    }
                    break false;
                }
            }
            if !search.refute_last() {
                break true;
            }
        };
        let progress = search.progress;
        let (outcome, domains) = match (first, is_exhausted) {
            (None, true) => (Outcome::Refuted, search.network.store.domains),
            (None, false) => (Outcome::Open, search.unassumed()),
            (Some([solution, _]), true) => (if is_exact { Outcome::Solved } else { Outcome::Open }, solution),
            (Some([_, unassumed]), false) => (Outcome::Open, unassumed),
        };
        Ok(Foresight { outcome, domains, progress })
    }
}

impl Lookahead {
    /// The domains as they were before the first probe.
    fn unassumed(&self) -> Vec<ValueSet> {
        let store = &self.network.store;
        store.before(self.probes.first().map_or(store.mark(), |probe| probe.mark))
    }

    /// Assumes a value. False if no variable is open.
    fn probe(&mut self) -> bool {
        let store = &mut self.network.store;
        let Some(var) = self.chooser.choose(store) else { return false };
        let (value, share) = (ValueSet::single(store.of(var).lowest()), self.share / store.of(var).len() as f64);
        self.probes.push(Probe { var, value, mark: store.mark(), rest: self.share - share });
        self.share = share;
        self.live.extend_from_slice(&self.network.live);
        store.keep_or_empty(var, value);
        true
    }

    /// Takes the last probe back, and removes its value. False if there is none.
    fn refute_last(&mut self) -> bool {
        let Some(Probe { var, value, mark, rest }) = self.probes.pop() else { return false };
        self.progress += std::mem::replace(&mut self.share, rest);
        let network = &mut self.network;
        let saved = self.live.len() - network.live.len();
        network.restore(mark, &self.live[saved..]);
        self.live.truncate(saved);
        network.store.keep_or_empty(var, !value);
        true
    }
}
