//! Which variable to probe next: the one with the most recent conflicts for each alternative. The alternatives are its
//! other values, or the other places in a house for one of its values.
//!
//! After Boussemart, Hemery, Lecoutre and Sais, "Boosting systematic search by weighting constraints", ECAI 2004.

use super::store::Store;
use super::{Constraint, Culprit, Kind, Network};
use crate::{IntVar, ValueSet};

/// Each constraint starts with the weight of so many conflicts, shared among its open variables.
const HEAD_START: f32 = 20.0;
/// About how many of the last conflicts count at first, and how much each adds to that number.
const MEMORY: f32 = 100.0;
const MEMORY_GROWTH: f32 = 0.3;
/// The blame of the variable probed last, where a lone culprit's is 1.
const PROBED_SHARE: f32 = 0.3;
const RESCALE_ABOVE: f32 = 1e20;
const LEAST_SCORE: f32 = 1e-20;

/// A value for a variable, as one of so many alternatives.
#[derive(Clone, Copy)]
pub struct Guess {
    pub var: IntVar,
    pub value: i32,
    pub among: usize,
}

pub struct Chooser {
    /// The variables that were open at the start.
    open: Vec<IntVar>,
    /// Those of them that are in no sum. A sum learns little when one value from the middle is ruled out.
    unsummed: Vec<IntVar>,
    scores: Vec<f32>,
    increment: f32,
    memory: f32,
}

impl Chooser {
    pub fn new(network: &Network) -> Self {
        let is_open = |var: &IntVar| network.matters[var.index()] && network.store.of(*var).has_several();
        let mut scores = vec![LEAST_SCORE; network.matters.len()];
        let live = network.scopes.iter().enumerate().filter(|&(index, _)| network.is_live(index));
        for scope in live.map(|(_, scope)| scope).chain(&network.differences.members) {
            let share = HEAD_START / scope.iter().filter(|var| is_open(var)).count().max(1) as f32;
            scope.iter().for_each(|var| scores[var.index()] += share);
        }
        let mut is_summed = vec![false; scores.len()];
        for (propagator, scope) in network.propagators.iter().zip(&network.scopes) {
            if matches!(propagator, Kind::Other(Constraint::Sum(_))) {
                scope.iter().for_each(|var| is_summed[var.index()] = true);
            }
        }
        let open: Vec<IntVar> = (0..scores.len()).map(IntVar::from_index).filter(is_open).collect();
        Self {
            unsummed: open.iter().copied().filter(|var| !is_summed[var.index()]).collect(),
            open,
            scores,
            increment: 1.0,
            memory: MEMORY,
        }
    }

    pub fn choose(&self, store: &mut Store, test: impl Fn(IntVar, ValueSet) -> bool) -> Option<IntVar> {
        store.spend(self.open.len());
        let (mut best, mut best_merit) = (None, 0.0);
        for &var in &self.open {
            let (domain, score) = (store.of(var), self.scores[var.index()]);
            // Counting the values is slow, and there are two at least.
            let bound = std::hint::select_unpredictable(domain.has_several(), score, 0.0);
            if bound > 2.0 * best_merit && test(var, domain) && score / domain.len() as f32 > best_merit {
                (best, best_merit) = (Some(var), score / domain.len() as f32);
            }
        }
        best
    }

    /// The lowest value of the best variable, unless a value with few places is better.
    pub fn guess(&self, network: &mut Network) -> Option<Guess> {
        let Network { store, differences, .. } = network;
        let var = self.choose(store, |_, _| true)?;
        let mut best = Guess { var, value: store.of(var).lowest(), among: store.of(var).len() };
        if best.among == 2 {
            return Some(best);
        }
        let mut best_merit = self.scores[var.index()] / best.among as f32;
        store.spend(self.unsummed.len());
        for &var in &self.unsummed {
            let (domain, score) = (store.of(var), self.scores[var.index()]);
            if score > 2.0 * best_merit && domain.has_several() {
                store.spend(2 * domain.len());
                for value in domain.iter() {
                    let among = differences.fewest_places(var, value);
                    if score / among as f32 > best_merit {
                        (best, best_merit) = (Guess { var, value, among }, score / among as f32);
                    }
                }
            }
        }
        Some(best)
    }

    /// Notes the network's last conflict, which came after a probe of `probed`.
    pub fn blame(&mut self, network: &Network, probed: Option<IntVar>) {
        let culprits = match &network.culprit {
            Culprit::Var(var) => std::slice::from_ref(var),
            _ if !network.store.suspects.is_empty() => &network.store.suspects,
            Culprit::House(house) => &network.differences.members[*house],
            Culprit::Propagator(index) => &network.scopes[*index],
        };
        let share = self.increment / (culprits.len() as f32).sqrt();
        culprits.iter().for_each(|var| self.scores[var.index()] += share);
        probed.iter().for_each(|var| self.scores[var.index()] += PROBED_SHARE * self.increment);
        self.increment *= 1.0 + 1.0 / self.memory;
        self.memory += MEMORY_GROWTH;
        if self.increment > RESCALE_ABOVE {
            self.scores.iter_mut().for_each(|score| *score = (*score / self.increment).max(LEAST_SCORE));
            self.increment = 1.0;
        }
    }
}
