//! Sums of long sums and houses whose total lies far from the average, so that it forces digits high or low.
//!
//! No single long diagonal says much, but several that cover most of some boxes can. Hill climbs look for totals many
//! standard deviations from their mean. The best are then tightened: the nearer a total is to the most or least that
//! its cells can reach, the sooner adders propagate.

use gridproof_encode::facts::Facts;
use gridproof_encode::random::Random;
use gridproof_encode::{Formula, Halt, IntVar, Interrupt, Model, Sum, ValueSet};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::climber::{Climber, Spread, Step};
use super::equations::{Equation, Equations};

/// The search takes time in the cube of this.
const MAX_EQUATIONS: usize = 200;
const MAX_TERMS: usize = 30;
/// How many sums are tightened, and in how many steps at most.
const TIGHTENED: usize = 16;
const TIGHTENING_STEPS: usize = 8;
/// How many sums are stated for being tight, and how many for being extreme.
const TIGHTEST: usize = 10;
const MOST_EXTREME: usize = 2;

pub fn find(equations: &Equations, facts: &Facts, model: &Model, interrupt: &Interrupt) -> Result<Vec<Formula>, Halt> {
    if equations.all.len() + facts.houses.len() > MAX_EQUATIONS {
        return Ok(Vec::new());
    }
    let houses = facts.houses.iter().map(|house| Equation::of_house(house, &model.domains));
    let steps = equations.all.iter().cloned().chain(houses).map(|equation| Step::new(equation, model)).collect_vec();
    let climber = Climber::new(model.domains.len());
    let mut search = Search { facts, model, steps: &steps, climber, passed: FxHashSet::default(), found: Vec::new() };
    search.explore(equations.all.len(), interrupt)?;
    let found = std::mem::take(&mut search.found);
    let by_tightness = found.iter().map(|(extremity, sum)| (search.tightness(*extremity, sum), sum.clone())).collect();
    let tightened = best_unlike(by_tightness, TIGHTENED).into_iter().map(|sum| search.tighten(sum)).collect();
    let chosen = best_unlike(tightened, TIGHTEST).into_iter().chain(best_unlike(found, MOST_EXTREME));
    Ok(chosen.unique().map(Formula::Sum).collect())
}

/// The best few, leaving out any that has most of its variables in common with a better one.
fn best_unlike(mut scored: Vec<(f64, Sum)>, count: usize) -> Vec<Sum> {
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut chosen: Vec<Sum> = Vec::new();
    for (_, sum) in scored {
        let is_like = |other: &Sum| {
            let shared = sum.terms.iter().filter(|term| other.terms.iter().any(|known| known.1 == term.1)).count();
            4 * shared > 3 * sum.terms.len().max(other.terms.len())
        };
        if chosen.len() < count && !chosen.iter().any(is_like) {
            chosen.push(sum);
        }
    }
    chosen
}

struct Search<'a> {
    facts: &'a Facts,
    model: &'a Model,
    /// The puzzle's sums, then its houses.
    steps: &'a [Step],
    climber: Climber,
    /// Fingerprints of the places passed. A clash only costs a candidate.
    passed: FxHashSet<i64>,
    /// Sums with their extremity.
    found: Vec<(f64, Sum)>,
}

impl Search<'_> {
    /// Climbs from unions of sums that do not overlap, less the houses that they mostly cover; and from each sum
    /// with each one step.
    fn explore(&mut self, sums: usize, interrupt: &Interrupt) -> Result<(), Halt> {
        let (sums, houses) = self.steps.split_at(sums);
        // A cage's combinations say all that there is to say; it is sums with repeats that need help.
        let seeds = sums.iter().filter(|sum| !self.facts.all_differ(&sum.vars().collect_vec())).collect_vec();
        for (&first, &second) in seeds.iter().cartesian_product(&seeds) {
            interrupt.check()?;
            let mut union: Vec<&Step> = Vec::new();
            for next in [first, second].into_iter().chain(seeds.iter().copied()) {
                if union.iter().all(|member| member.vars().all(|var| !next.vars().contains(&var))) {
                    union.push(next);
                    self.climber.start_from(&union);
                    while self.climber.ascend(houses, Spread::brevity) {}
                    self.climb();
                }
            }
        }
        for ((&seed, step), sign) in seeds.iter().cartesian_product(self.steps).cartesian_product([1, -1]) {
            interrupt.check()?;
            self.climber.start_from(&[seed]);
            self.climber.take(sign, step);
            self.climb();
        }
        Ok(())
    }

    /// Keeps each place on the way up, and stops where it has been before.
    fn climb(&mut self) {
        loop {
            let (at, extremity) = (&self.climber.at, self.climber.spread.extremity());
            let share = |var: IntVar| at.weight(var).wrapping_mul(Random::new(var.index() as u64).bits() as i64);
            if !self.passed.insert(at.vars().map(share).fold(0, i64::wrapping_add).wrapping_abs()) {
                return;
            }
            if at.size() <= MAX_TERMS && self.climber.spread.is_extreme() {
                self.found.push((extremity, at.to_sum()));
            }
            if !self.climber.ascend(self.steps, Spread::extremity) {
                return;
            }
        }
    }

    fn tighten(&mut self, sum: Sum) -> (f64, Sum) {
        self.climber.start_from(&[&Step::new(Equation { terms: sum.terms.clone(), total: sum.low }, self.model)]);
        let mut best = (self.tightness(self.climber.spread.extremity(), &sum), sum);
        for _ in 0..TIGHTENING_STEPS {
            let (before, mut best_step) = (self.climber.spread.extremity(), None);
            for (step, sign) in self.steps.iter().cartesian_product([1, -1]) {
                self.climber.take(sign, step);
                let extremity = self.climber.spread.extremity();
                // Tightness is dear to work out, and a step that loses much extremity will not gain it.
                if extremity > 0.7 * before && self.climber.at.size() <= MAX_TERMS {
                    let sum = self.climber.at.to_sum();
                    let tightness = self.tightness(extremity, &sum);
                    if tightness > best.0 {
                        (best, best_step) = ((tightness, sum), Some((sign, step)));
                    }
                }
                self.climber.take(-sign, step);
            }
            let Some((sign, step)) = best_step else { break };
            self.climber.take(sign, step);
        }
        best
    }

    /// The extremity, discounted by how far the total is from the least or the most that the terms can reach.
    fn tightness(&self, extremity: f64, sum: &Sum) -> f64 {
        let (mut least, mut most) = (0, 0);
        for (weight, terms) in &sum.terms.iter().sorted().chunk_by(|term| term.0) {
            for group in self.facts.distinct_groups(&terms.map(|term| term.1).collect_vec()) {
                let values: ValueSet = group.iter().map(|var| self.model.domains[var.index()]).collect();
                let low: i32 = values.iter().take(group.len()).sum();
                let high: i32 = values.iter().skip(values.len().saturating_sub(group.len())).sum();
                let [low, high] = [low, high].map(|total| weight * i64::from(total));
                (least, most) = (least + low.min(high), most + low.max(high));
            }
        }
        let slack = (sum.low - least).min(most - sum.low).max(0);
        extremity / (slack + 2).pow(2) as f64
    }
}
