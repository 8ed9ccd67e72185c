//! Literals that the caller would like the next model to have.
//!
//! Where models are easy to find, following preferences gives one that is far from the last. Where they are not, staying
//! near the last model is much the cheapest way to another; so each hard search makes the preferences rest for longer.

use gridproof_encode::Lit;

use super::trail::Trail;

#[derive(Default)]
pub struct Preferences {
    /// Each is tried once, the last one first.
    pending: Vec<Lit>,
    followed: bool,
    /// For how many more models preferences are ignored, and how long that rest was at its start.
    resting: u32,
    last_rest: u32,
}

impl Preferences {
    pub fn replace(&mut self, lits: &[Lit]) {
        self.pending.clear();
        self.followed = self.resting == 0;
        if self.followed {
            self.pending.extend(lits.iter().rev());
        }
    }

    pub fn next(&mut self, trail: &Trail) -> Option<Lit> {
        std::iter::from_fn(|| self.pending.pop()).find(|&lit| trail.is_open(lit))
    }

    pub fn note_model(&mut self, was_easy: bool) {
        self.resting = self.resting.saturating_sub(1);
        if std::mem::take(&mut self.followed) {
            self.last_rest = if was_easy { self.last_rest / 2 } else { self.last_rest.saturating_mul(2).max(4) };
            self.resting = if was_easy { 0 } else { self.last_rest };
        }
    }
}
