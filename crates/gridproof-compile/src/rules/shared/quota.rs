//! How many of some rules must hold, or lie.

use std::fmt;

use crate::rules::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quota {
    /// From the first number to the second, which is `u32::MAX` if there is no upper bound.
    Between(u32, u32),
    CountedBy(Cell),
    /// As many as there are.
    All,
}

impl Default for Quota {
    fn default() -> Self {
        Self::exactly(1)
    }
}

/// `exactly`, `at_least`, `at_most` and `counted_by`, as a puzzle file has them.
type Fields = (Option<u32>, Option<u32>, Option<u32>, Option<Cell>);

impl Quota {
    pub const fn exactly(count: u32) -> Self {
        Self::Between(count, count)
    }

    pub fn from_fields(
        exactly: Option<u32>,
        at_least: Option<u32>,
        at_most: Option<u32>,
        counted_by: Option<Cell>,
    ) -> Result<Self, Malformed> {
        match (exactly, at_least.or(at_most), counted_by) {
            (Some(count), None, None) => Ok(Self::exactly(count)),
            (None, Some(_), None) => Ok(Self::Between(at_least.unwrap_or(0), at_most.unwrap_or(u32::MAX))),
            (None, None, Some(cell)) => Ok(Self::CountedBy(cell)),
            _ => Err(Malformed::new("say how many in one way: `exactly`, `at_least` and `at_most`, or `counted_by`")),
        }
    }

    pub fn to_fields(self) -> Fields {
        match self {
            Self::All => (None, None, None, None),
            Self::CountedBy(cell) => (None, None, None, Some(cell)),
            Self::Between(low, high) if low == high => (Some(low), None, None, None),
            Self::Between(low, u32::MAX) => (None, Some(low), None, None),
            Self::Between(low, high) => (None, (low > 0).then_some(low), Some(high), None),
        }
    }

    pub fn sample(sampler: &mut Sampler<'_>) -> Option<Self> {
        let count = sampler.number(0..=2) as u32;
        let choices = [Self::exactly(count), Self::Between(count, u32::MAX), Self::Between(0, count)];
        if sampler.number(0..=3) == 0 { sampler.cell().map(Self::CountedBy) } else { sampler.random.pick(&choices) }
    }

    /// What is wrong with this number out of so many, if anything.
    pub fn objection(self, found: usize, out_of: usize, grid: &Filled<'_>) -> Option<String> {
        let met = match self {
            Self::Between(low, high) => (low as usize..=high as usize).contains(&found),
            Self::All => found == out_of,
            Self::CountedBy(cell) => grid.entry(cell) as usize == found,
        };
        (!met).then(|| format!("says {self}, is {found}"))
    }

    pub fn lower(self, items: Vec<Formula>, cx: &Lowering<'_>) -> Formula {
        match self {
            Self::Between(low, high) => Formula::count(items, low.into()..=high.into()),
            Self::All => Formula::all(items),
            Self::CountedBy(cell) => Formula::count_is(items, cx.var(cell), 0),
        }
    }
}

impl fmt::Display for Quota {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::All => f.write_str("all of them"),
            Self::CountedBy(cell) => write!(f, "the digit in {cell}"),
            Self::Between(low, high) if low == high => write!(f, "exactly {low}"),
            Self::Between(low, u32::MAX) => write!(f, "at least {low}"),
            Self::Between(0, high) => write!(f, "at most {high}"),
            Self::Between(low, high) => write!(f, "{low} to {high}"),
        }
    }
}
