//! The answer variables, each as the literals of its values, and the choice among them.

use gridproof_encode::Lit;

use super::activity::Activity;
use super::trail::Trail;

const MODE: u64 = 0;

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

    /// A value for an open variable with few values left: the one it had last, if that is among them.
    pub fn choose(&mut self, trail: &Trail, activity: &Activity) -> Option<Lit> {
        let mode = MODE;
        let (mut best, mut next) = (None::<(f64, usize)>, 0);
        while next < self.open {
            let count = |left, &lit| (!trail.is_true(lit)).then(|| left + usize::from(trail.is_open(lit)));
            let left = self.values[next].iter().try_fold(0, count).unwrap_or(0);
            if left == 0 {
                self.open -= 1;
                self.values.swap(next, self.open);
                continue;
            }
            let score = || self.values[next].iter().map(|lit| activity.score(lit.variable())).sum::<f64>() + 1e-200;
            let merit = match mode {
                0 => 1.0 / left as f64,
                1 => score() / left as f64,
                _ => score() / (left as f64).powi(3),
            };
            if best.is_none_or(|(most, _)| merit > most) {
                best = Some((merit, next));
                if mode == 0 && left <= 2 {
                    break;
                }
            }
            next += 1;
        }
        let mut left = self.values[best?.1].iter().copied().filter(|&lit| trail.is_open(lit));
        left.clone().find(|&lit| trail.saved(lit.variable()) == lit).or_else(|| left.next())
    }
}
