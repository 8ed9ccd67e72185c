//! When to take back every decision. Deep among the many possibilities of a draft, a search can dwell on an early mistake.
//! Beginning again puts the variables of its conflicts first, and loses next to nothing.
//!
//! After Gomes, Selman and Kautz, "Boosting combinatorial search through randomization", AAAI 1998.

/// The conflicts of the first round, and how much longer each round is than the last.
const FIRST_ROUND: f64 = 50.0;
const GROWTH: f64 = 1.3;
/// A round that deals with this share of its part is worth going on from.
const HEADWAY: f64 = 0.003;

#[derive(Clone)]
pub struct Restarts {
    /// The length of this round, and its conflicts so far.
    length: f64,
    conflicts: u32,
    is_first: bool,
    /// The search's progress when it began, and the least that it must add.
    start: f64,
    headway: f64,
}

impl Restarts {
    pub fn new(progress: f64, share: f64) -> Self {
        Self { length: FIRST_ROUND, conflicts: 0, is_first: true, start: progress, headway: HEADWAY * share }
    }

    pub fn is_first_round(&self) -> bool {
        self.is_first
    }

    /// Once a solution has been met, beginning again would meet it twice.
    pub fn end(&mut self) {
        self.length = f64::INFINITY;
    }

    /// Counts a conflict, and says whether to begin again.
    pub fn is_due(&mut self, progress: f64) -> bool {
        self.conflicts = self.conflicts.saturating_add(1);
        if f64::from(self.conflicts) <= self.length {
            return false;
        }
        (self.length, self.conflicts, self.is_first) = (GROWTH * self.length, 0, false);
        progress - std::mem::replace(&mut self.start, progress) < self.headway
    }
}
