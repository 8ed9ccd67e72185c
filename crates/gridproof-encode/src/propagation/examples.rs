//! Probing for a caller who wants a solution for each value, or else to be rid of the value.

use super::Network;
use super::choice::Guess;
use super::probing::{Allowance, Prober, Step};
use crate::random::Random;
use crate::{Halt, IntVar, Interrupt, ValueSet};

/// Beyond so many values in all the solutions together, no more are kept.
const MAX_KEPT: usize = 1 << 22;

#[derive(Clone, Debug)]
pub struct Examples {
    /// Every solution lies within these. `None` if there is no solution.
    pub domains: Option<Vec<ValueSet>>,
    /// The value of each variable in some solutions, which differ in their answers.
    pub solutions: Vec<Vec<u8>>,
    /// Whether every value that the domains leave to an answer is in one of the solutions.
    pub is_complete: bool,
}

struct Collector<'a> {
    prober: Prober,
    answers: &'a [IntVar],
    /// By variable: the values of an answer that no solution so far has had.
    unseen: Vec<ValueSet>,
    solutions: Vec<Vec<u8>>,
    random: Random,
}

impl Network {
    /// Probes each value of the `answers` that no solution so far has had. One value gets no more work than all do at
    /// first.
    pub fn find_examples(
        self,
        answers: &[IntVar],
        allowance: Allowance,
        interrupt: &Interrupt,
    ) -> Result<Examples, Halt> {
        if self.has_opaque {
            let domains = (!self.refuted).then_some(self.store.domains);
            return Ok(Examples { domains, solutions: Vec::new(), is_complete: false });
        }
        let mut unseen = vec![ValueSet::EMPTY; self.matters.len()];
        answers.iter().for_each(|&var| unseen[var.index()] = self.store.of(var));
        let mut collector =
            Collector { prober: Prober::new(self), answers, unseen, solutions: Vec::new(), random: Random::new(0) };
        let (all, mut limit) = (collector.undecided().max(1), allowance.at_first);
        let is_complete = loop {
            match collector.prober.step(limit, interrupt)? {
                Step::Settled => {}
                Step::Refuted => continue,
                Step::Exhausted => return Ok(Examples { domains: None, solutions: Vec::new(), is_complete: false }),
                Step::OutOfWork => break false,
            }
            let is_next_value_due = collector.prober.depth() == 0 && !collector.solutions.is_empty();
            if is_next_value_due {
                let left = collector.undecided();
                if left == 0 || collector.solutions.len() * collector.unseen.len() > MAX_KEPT {
                    break left == 0;
                }
                limit = allowance.at(1.0 - left as f64 / all as f64).min(collector.prober.work() + allowance.at_first);
            }
            match collector
                .prober
                .choose(|var, domain| !is_next_value_due || domain.meets(collector.unseen[var.index()]))
            {
                Some(var) => collector.probe(var),
                None => collector.record(),
            }
        };
        Ok(Examples { domains: Some(collector.prober.unassumed()), solutions: collector.solutions, is_complete })
    }
}

impl Collector<'_> {
    fn undecided(&self) -> usize {
        self.answers.iter().map(|&var| (self.prober.network.store.of(var) & self.unseen[var.index()]).len()).sum()
    }

    /// An unseen value gains most, and that of the last solution is likeliest to lead to another.
    fn probe(&mut self, var: IntVar) {
        let domain = self.prober.network.store.of(var);
        let last = self.solutions.last().map_or(ValueSet::EMPTY, |last| ValueSet::single(last[var.index()].into()));
        let best = [self.unseen[var.index()], last].into_iter().find(|values| values.meets(domain));
        let best = domain & best.unwrap_or(domain);
        let value = best.iter().nth(self.random.below(best.len())).unwrap_or(best.lowest());
        self.prober.assume(Guess { var, value, among: domain.len() });
    }

    fn record(&mut self) {
        let values = self.prober.network.domains();
        self.unseen.iter_mut().zip(values).for_each(|(unseen, &value)| *unseen -= value);
        self.solutions.push(values.iter().map(|value| value.lowest() as u8).collect());
        self.prober.retract_from(0);
    }
}
