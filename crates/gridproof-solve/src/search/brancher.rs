//! Which variable to decide next: the one with the most recent conflicts for each alternative. The alternatives are its
//! other values, or the other places in a house for one of its values.
//!
//! After Boussemart, Hemery, Lecoutre and Sais, "Boosting systematic search by weighting constraints", ECAI 2004.

use gridproof_encode::propagation::Network;
use gridproof_encode::random::Random;
use gridproof_encode::{IntVar, ValueSet};

/// Each constraint starts with the weight of so many conflicts, shared among its open variables.
const HEAD_START: f32 = 20.0;
/// About how many of the last conflicts count at first, and how much each adds to that number.
const MEMORY: f32 = 100.0;
const MEMORY_GROWTH: f32 = 0.3;
/// The blame of the variable decided last, where a lone culprit's is 1.
const DECIDED_SHARE: f32 = 0.3;
const RESCALE_ABOVE: f32 = 1e20;
const LEAST_SCORE: f32 = 1e-20;

/// A value for a variable, as one of so many alternatives.
#[derive(Clone, Copy)]
pub struct Branch {
    pub var: IntVar,
    pub value: i32,
    pub among: usize,
    pub is_answer: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Style {
    pub answers_first: bool,
    /// Only the values of a variable are alternatives.
    pub is_plain: bool,
}

/// Which values to try first. Among equals, the choice is random.
#[derive(Clone)]
pub struct Preferences {
    /// By variable, as far as it goes: the most welcome values, and the next best.
    pub values: Vec<[ValueSet; 2]>,
    pub random: Random,
}

impl Preferences {
    fn pick(&mut self, var: IntVar, domain: ValueSet) -> i32 {
        let welcome = self.values.get(var.index()).into_iter().flatten().find(|values| values.meets(domain));
        let best = welcome.map_or(domain, |&values| domain & values);
        best.iter().nth(self.random.below(best.len())).unwrap_or(best.lowest())
    }
}

#[derive(Clone)]
pub struct Brancher {
    /// The variables that were open at the start, the answer variables first.
    open: Vec<IntVar>,
    open_answers: usize,
    is_answer: Vec<bool>,
    /// Those of them that are in no sum. A sum learns little when one value from the middle is ruled out.
    unsummed: Vec<IntVar>,
    scores: Vec<f32>,
    increment: f32,
    memory: f32,
}

impl Brancher {
    pub fn new(network: &Network, answers: &[IntVar]) -> Self {
        let domains = network.domains_at(0);
        let is_open = |var: &IntVar| network.matters(*var) && domains[var.index()].has_several();
        let mut scores = vec![LEAST_SCORE; domains.len()];
        for scope in network.live_scopes().chain(network.houses()) {
            let share = HEAD_START / scope.iter().filter(|var| is_open(var)).count().max(1) as f32;
            scope.iter().for_each(|var| scores[var.index()] += share);
        }
        let [mut is_summed, mut is_answer] = [(); 2].map(|()| vec![false; domains.len()]);
        network.sum_scopes().flatten().for_each(|var| is_summed[var.index()] = true);
        answers.iter().for_each(|var| is_answer[var.index()] = true);
        let mut open: Vec<IntVar> = (0..domains.len()).map(IntVar::from_index).filter(is_open).collect();
        open.sort_by_key(|var| !is_answer[var.index()]);
        Self {
            unsummed: open.iter().copied().filter(|var| !is_summed[var.index()]).collect(),
            open_answers: open.partition_point(|var| is_answer[var.index()]),
            open,
            is_answer,
            scores,
            increment: 1.0,
            memory: MEMORY,
        }
    }

    /// The best branch, if any variable is open. Only at a fixpoint.
    pub fn branch(
        &self,
        network: &mut Network,
        Style { answers_first, is_plain }: Style,
        preferences: Option<&mut Preferences>,
    ) -> Option<Branch> {
        network.spend(self.open.len());
        let (first, rest) = self.open.split_at(if answers_first { self.open_answers } else { self.open.len() });
        let var = self.best_of(first, network.domains()).or_else(|| self.best_of(rest, network.domains()))?;
        let domain = network.domains()[var.index()];
        let branch = |value| Branch { var, value, among: domain.len(), is_answer: self.is_answer[var.index()] };
        Some(match preferences {
            Some(preferences) => branch(preferences.pick(var, domain)),
            None if is_plain || domain.len() == 2 => branch(domain.lowest()),
            None => self.or_fewer_places(branch(domain.lowest()), network, answers_first),
        })
    }

    pub fn score(&self, var: IntVar) -> f32 {
        self.scores[var.index()]
    }

    fn best_of(&self, vars: &[IntVar], domains: &[ValueSet]) -> Option<IntVar> {
        let (mut best, mut best_merit) = (None, 0.0);
        for &var in vars {
            let (domain, score) = (domains[var.index()], self.scores[var.index()]);
            // Counting the values is slow, and there are two at least.
            let bound = std::hint::select_unpredictable(domain.has_several(), score, 0.0);
            if bound > 2.0 * best_merit && score / domain.len() as f32 > best_merit {
                (best, best_merit) = (Some(var), score / domain.len() as f32);
            }
        }
        best
    }

    /// This branch, unless a value with few places in some house is better.
    fn or_fewer_places(&self, mut best: Branch, network: &mut Network, answers_first: bool) -> Branch {
        let mut best_merit = self.scores[best.var.index()] / best.among as f32;
        network.spend(self.unsummed.len());
        for &var in &self.unsummed {
            let (domain, score) = (network.domains()[var.index()], self.scores[var.index()]);
            if score > 2.0 * best_merit && domain.has_several() && (!answers_first || self.is_answer[var.index()]) {
                network.spend(2 * domain.len());
                for value in domain.iter() {
                    let among = network.fewest_places(var, value);
                    if score / among as f32 > best_merit {
                        let is_answer = self.is_answer[var.index()];
                        (best, best_merit) = (Branch { var, value, among, is_answer }, score / among as f32);
                    }
                }
            }
        }
        best
    }

    /// Notes a conflict among the `culprits`, which came after a decision on `decided`.
    pub fn blame(&mut self, culprits: &[IntVar], decided: IntVar) {
        let share = self.increment / (culprits.len() as f32).sqrt();
        culprits.iter().for_each(|var| self.scores[var.index()] += share);
        self.scores[decided.index()] += DECIDED_SHARE * self.increment;
        self.increment *= 1.0 + 1.0 / self.memory;
        self.memory += MEMORY_GROWTH;
        if self.increment > RESCALE_ABOVE {
            self.scores.iter_mut().for_each(|score| *score = (*score / self.increment).max(LEAST_SCORE));
            self.increment = 1.0;
        }
    }
}
