//! Sets of small values, as bit masks.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not, Sub, SubAssign};

/// A set of values from 0 to 63. Values outside that range are never members.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ValueSet(u64);

/// The positions of a word's set bits, ascending.
#[doc(hidden)]
#[inline]
pub fn bits(word: u64) -> impl Iterator<Item = usize> {
    ValueSet(word).iter().map(|position| position as usize)
}

impl ValueSet {
    /// No value.
    pub const EMPTY: Self = Self(0);
    /// Every value.
    pub const ALL: Self = Self(u64::MAX);

    /// Just this value.
    #[inline]
    pub const fn single(value: i32) -> Self {
        if 0 <= value && value < 64 { Self(1 << value) } else { Self::EMPTY }
    }

    /// The values from `low` to `high`, both included.
    #[inline]
    pub const fn range(low: i32, high: i32) -> Self {
        if high < low || high < 0 || low > 63 {
            return Self::EMPTY;
        }
        let from_low = if low <= 0 { u64::MAX } else { u64::MAX << low };
        let to_high = if high >= 63 { u64::MAX } else { u64::MAX >> (63 - high) };
        Self(from_low & to_high)
    }

    /// Whether the value is a member.
    #[inline]
    pub const fn contains(self, value: i32) -> bool {
        self.0 & Self::single(value).0 != 0
    }

    /// The number of members.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there is no member.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether every member is also in `other`.
    #[inline]
    pub const fn is_subset(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    /// Whether the sets share a member.
    #[inline]
    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The least member; 64 for the empty set.
    #[inline]
    pub const fn lowest(self) -> i32 {
        self.0.trailing_zeros() as i32
    }

    /// The greatest member; -1 for the empty set.
    #[inline]
    pub const fn highest(self) -> i32 {
        63 - self.0.leading_zeros() as i32
    }

    /// The member, if there is exactly one.
    #[inline]
    pub const fn only(self) -> Option<i32> {
        if self.0.is_power_of_two() { Some(self.lowest()) } else { None }
    }

    /// The members, ascending.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = i32> + Clone {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let value = (rest != 0).then(|| rest.trailing_zeros() as i32)?;
            rest &= rest - 1;
            Some(value)
        })
    }

    /// The members that pass a test.
    #[inline]
    pub fn filter(self, mut keep: impl FnMut(i32) -> bool) -> Self {
        self.iter().filter(|&value| keep(value)).collect()
    }
}

/// For the propagators' inner loops.
impl ValueSet {
    /// The least and the most that a value times the weight can be.
    #[doc(hidden)]
    #[inline]
    pub fn bounds_times(self, weight: i64) -> (i64, i64) {
        let [a, b] = [self.lowest(), self.highest()].map(|value| weight * i64::from(value));
        (a.min(b), a.max(b))
    }

    /// Just this value, which is below 64, or else nothing.
    #[doc(hidden)]
    #[inline]
    pub const fn single_if(condition: bool, value: usize) -> Self {
        Self((condition as u64) << (value % 64))
    }

    /// As [`Self::range`], for any bounds.
    #[inline]
    pub(crate) fn between(low: i64, high: i64) -> Self {
        Self::range(low.clamp(0, 64) as i32, high.clamp(-1, 63) as i32)
    }

    #[doc(hidden)]
    #[inline]
    pub const fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// Each value taken from 63.
    #[inline]
    pub(crate) const fn mirrored(self) -> Self {
        Self(self.0.reverse_bits())
    }

    /// Each value plus `offset`, if that is a value.
    #[doc(hidden)]
    #[inline]
    pub const fn shifted(self, offset: i64) -> Self {
        match offset {
            0..64 => Self(self.0 << offset),
            -63..0 => Self(self.0 >> -offset),
            _ => Self::EMPTY,
        }
    }
}

impl FromIterator<i32> for ValueSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = i32>>(values: I) -> Self {
        values.into_iter().fold(Self::EMPTY, |set, value| set | Self::single(value))
    }
}

impl FromIterator<ValueSet> for ValueSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = ValueSet>>(sets: I) -> Self {
        sets.into_iter().fold(Self::EMPTY, BitOr::bitor)
    }
}

macro_rules! operator {
    ($operator:ident $method:ident $assign:ident $assign_method:ident $bits:expr) => {
        impl $operator for ValueSet {
            type Output = Self;
            #[inline]
            fn $method(self, other: Self) -> Self {
                Self($bits(self.0, other.0))
            }
        }
        impl $assign for ValueSet {
            #[inline]
            fn $assign_method(&mut self, other: Self) {
                *self = $operator::$method(*self, other);
            }
        }
    };
}
operator!(BitAnd bitand BitAndAssign bitand_assign u64::bitand);
operator!(BitOr bitor BitOrAssign bitor_assign u64::bitor);
operator!(Sub sub SubAssign sub_assign without);

#[inline]
fn without(bits: u64, removed: u64) -> u64 {
    bits & !removed
}

impl Not for ValueSet {
    type Output = Self;
    #[inline]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl fmt::Debug for ValueSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
