//! A walk among the sums of multiples of some equations, which keeps track of how extreme their total is.

use gridproof_encode::{IntVar, Model, ValueSet};

use super::equations::{Combination, Equation};

/// An equation to add or subtract.
pub struct Step {
    equation: Equation,
    spread: Spread,
    /// The terms, each weight multiplied by its variable's variance.
    scaled: Vec<(f64, IntVar)>,
}

impl Step {
    pub fn new(equation: Equation, model: &Model) -> Self {
        let scaled = equation.terms.iter().map(|&(weight, var)| (weight as f64 * moments(model.values(var)).1, var));
        Self { spread: Spread::of(&equation.terms, equation.total, model), scaled: scaled.collect(), equation }
    }

    pub fn vars(&self) -> impl Iterator<Item = IntVar> {
        self.equation.terms.iter().map(|term| term.1)
    }
}

/// An equation's total, set against what random values would give.
#[derive(Clone, Copy, Default)]
pub struct Spread {
    /// How far the total lies above the mean.
    excess: f64,
    variance: f64,
}

/// About 1.2 standard deviations.
const MIN_EXTREMITY: f64 = 1.5;
/// A variance below this is rounding error.
const NO_VARIANCE: f64 = 1e-6;

/// The mean and the variance of a value drawn from the set.
fn moments(values: ValueSet) -> (f64, f64) {
    let mean = |power| values.iter().map(|value| f64::from(value).powi(power)).sum::<f64>() / values.len() as f64;
    (mean(1), mean(2) - mean(1).powi(2))
}

impl Spread {
    pub fn of(terms: &[(i64, IntVar)], total: i64, model: &Model) -> Self {
        terms.iter().fold(Self { excess: total as f64, variance: 0.0 }, |spread, &(weight, var)| {
            let (weight, (mean, variance)) = (weight as f64, moments(model.values(var)));
            Self { excess: spread.excess - weight * mean, variance: spread.variance + weight * weight * variance }
        })
    }

    pub fn is_extreme(self) -> bool {
        self.extremity() > MIN_EXTREMITY
    }

    /// The square of the distance from the mean in standard deviations.
    pub fn extremity(self) -> f64 {
        if self.variance < NO_VARIANCE { 0.0 } else { self.excess * self.excess / self.variance }
    }

    pub fn brevity(self) -> f64 {
        -self.variance
    }
}

/// A gain below this is not worth a step, and would let a climb creep on for long.
const MIN_GAIN: f64 = 0.015;

pub struct Climber {
    pub at: Combination,
    pub spread: Spread,
}

impl Climber {
    pub fn new(variables: usize) -> Self {
        Self { at: Combination::new(variables), spread: Spread::default() }
    }

    pub fn start_from(&mut self, steps: &[&Step]) {
        self.at.clear();
        self.spread = Spread::default();
        steps.iter().for_each(|step| self.take(1, step));
    }

    pub fn take(&mut self, sign: i64, step: &Step) {
        self.spread = self.beyond(step)[usize::from(sign < 0)].1;
        self.at.add(sign, &step.equation);
    }

    /// Takes the step that gains most height. False if none gains any.
    pub fn ascend(&mut self, steps: &[Step], height: fn(Spread) -> f64) -> bool {
        let moves = steps.iter().flat_map(|step| self.beyond(step).map(|(sign, spread)| (height(spread), sign, step)));
        let best = moves.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|best| best.0 > height(self.spread) + MIN_GAIN);
        best.map(|(_, sign, step)| self.take(sign, step)).is_some()
    }

    /// Each sign, and the spread after the step with that sign.
    fn beyond(&self, step: &Step) -> [(i64, Spread); 2] {
        let covariance: f64 = step.scaled.iter().map(|&(weight, var)| weight * self.at.weight(var) as f64).sum();
        [1, -1].map(|sign| {
            let excess = self.spread.excess + sign as f64 * step.spread.excess;
            (
                sign,
                Spread {
                    excess,
                    variance: self.spread.variance + step.spread.variance + 2.0 * sign as f64 * covariance,
                },
            )
        })
    }
}
