//! The answer variables, each as the literals of its values, and the choice among them.

use gridproof_encode::Lit;

use super::activity::Activity;
use super::trail::Trail;

/// Stands in for no activity, so that the number of values still counts.
const LEAST_SCORE: f64 = 1e-200;

#[derive(Default)]
pub struct Domains {
    /// Exactly one literal of each is true in a model.
    values: Vec<Vec<Lit>>,
    /// All but the first so many are known to have their value. Backtracking only has to restore this number.
    pub open: usize,
}

impl Domains {
    pub fn new(values: Vec<Vec<Lit>>) -> Self {
        Self { open: values.len(), values }
    }

    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    /// A value for the open variable with the most activity for each value that it has left: the value that it had
    /// last, if that is among them. Before any conflict, this is a variable with the fewest values.
    pub fn choose(&mut self, trail: &Trail, activity: &Activity) -> Option<Lit> {
        let (mut best, mut next) = (None::<(f64, usize)>, 0);
        while next < self.open {
            let count = |left, &lit| (!trail.is_true(lit)).then(|| left + u32::from(trail.is_open(lit)));
            let Some(left @ 1..) = self.values[next].iter().try_fold(0, count) else {
                self.open -= 1;
                self.values.swap(next, self.open);
                continue;
            };
            let score: f64 = self.values[next].iter().map(|lit| activity.score(lit.variable())).sum();
            let merit = score.max(LEAST_SCORE) / f64::from(left);
            if best.is_none_or(|(most, _)| merit > most) {
                best = Some((merit, next));
            }
            next += 1;
        }
        let mut left = self.values[best?.1].iter().copied().filter(|&lit| trail.is_open(lit));
        left.clone().find(|&lit| trail.saved(lit.variable()) == lit).or_else(|| left.next())
    }
}
