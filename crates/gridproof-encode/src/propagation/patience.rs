//! Implied sums are many, and which of them prune cannot be told beforehand. One that seldom does is seldom run.

/// The fruitless runs that a propagator is allowed at first, and at most.
const MOST: i16 = 1000;
/// What a removal adds to that, and a conflict.
const REMOVAL: i16 = 6;
const CONFLICT: i16 = 18;
/// Once it has none left, it sits out so many turns after each fruitless run.
const REST: i16 = 15;

/// Above zero, the fruitless runs that are left; below, the turns to sit out.
#[derive(Clone, Copy)]
pub struct Patience(i16);

impl Patience {
    pub const FRESH: Self = Self(MOST);

    /// Counts a turn.
    #[inline]
    pub fn sits_out(&mut self) -> bool {
        let is_resting = self.0 < 0;
        self.0 += i16::from(is_resting);
        is_resting
    }

    #[inline]
    pub fn note_run(&mut self, has_failed: bool, has_removed: bool) {
        self.0 = match self.0 {
            left if has_failed => MOST.min(left + CONFLICT),
            left if has_removed => MOST.min(left + REMOVAL),
            0 => -REST,
            left => left - 1,
        };
    }
}
