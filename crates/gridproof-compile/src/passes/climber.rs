//! A walk among the sums of multiples of some equations, which keeps track of how extreme their total is.

use gridproof_encode::{IntVar, Model};

use super::equations::{Combination, Equation};

/// An equation to add or subtract.
pub struct Step {
    equation: Equation,
    spread: Spread,
}

impl Step {
    pub fn new(equation: Equation, model: &Model) -> Self {
        let middle = |var| f64::from(model.values(var).lowest() + model.values(var).highest()) / 2.0;
        let mean: f64 = equation.terms.iter().map(|&(weight, var)| weight as f64 * middle(var)).sum();
        let norm = equation.terms.iter().map(|term| term.0 * term.0).sum();
        Self { spread: Spread { excess: equation.total as f64 - mean, norm }, equation }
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
    /// The sum of the squared weights, to which the variance is proportional.
    norm: i64,
}

impl Spread {
    /// The square of the distance from the mean in standard deviations, up to a factor.
    pub fn extremity(self) -> f64 {
        if self.norm == 0 { 0.0 } else { self.excess * self.excess / self.norm as f64 }
    }

    pub fn brevity(self) -> f64 {
        -self.norm as f64
    }
}

/// A gain below this is not worth a step, and would let a climb creep on for long.
const MIN_GAIN: f64 = 0.1;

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
        let overlap: i64 = step.equation.terms.iter().map(|&(weight, var)| weight * self.at.weight(var)).sum();
        [1, -1].map(|sign| {
            let excess = self.spread.excess + sign as f64 * step.spread.excess;
            (sign, Spread { excess, norm: self.spread.norm + step.spread.norm + 2 * sign * overlap })
        })
    }
}
