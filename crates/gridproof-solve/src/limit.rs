//! Amounts of work.

/// An amount of work, counted in steps of the engines. Unlike a time, it gives the same answer on every machine and in
/// every run. It is apart from the [`Interrupt`](gridproof_encode::Interrupt), which cancels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Limit(pub(crate) u64);

/// A step is about one look at a domain or a watched literal.
const STEPS_PER_MILLISECOND: u64 = 400_000;

impl Limit {
    /// As much as it takes.
    pub const NONE: Self = Self(u64::MAX);

    /// The work that takes about so many milliseconds on one core of an ordinary computer.
    pub const fn millis(milliseconds: u64) -> Self {
        Self(milliseconds.saturating_mul(STEPS_PER_MILLISECOND))
    }

    /// So many times as much.
    pub const fn times(self, factor: u64) -> Self {
        Self(self.0.saturating_mul(factor))
    }

    /// So many quarters of it.
    pub(crate) const fn quarters(self, count: u64) -> Self {
        if self.0 == u64::MAX { self } else { Self(self.0 / 4).times(count) }
    }

    /// What is left after so many steps.
    pub(crate) const fn less(self, steps: u64) -> Self {
        if self.0 == u64::MAX { self } else { Self(self.0.saturating_sub(steps)) }
    }
}
