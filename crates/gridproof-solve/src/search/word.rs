//! Sets of cells as machine words.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

pub trait Word:
    Copy + Eq + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self> + BitAndAssign + BitOrAssign + Send + Sync
{
    const WIDTH: usize;
    const NONE: Self;

    fn bit(position: usize) -> Self;
    fn count(self) -> usize;
    /// Takes out the lowest member.
    fn pop(&mut self) -> Option<usize>;

    #[inline]
    fn members(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || self.pop())
    }

    #[inline]
    fn meets(self, other: Self) -> bool {
        self & other != Self::NONE
    }
}

macro_rules! word {
    ($word:ty) => {
        impl Word for $word {
            const WIDTH: usize = Self::BITS as usize;
            const NONE: Self = 0;

            #[inline]
            fn bit(position: usize) -> Self {
                1 << position
            }

            #[inline]
            fn count(self) -> usize {
                self.count_ones() as usize
            }

            #[inline]
            fn pop(&mut self) -> Option<usize> {
                let position = (*self != 0).then(|| self.trailing_zeros() as usize)?;
                *self &= *self - 1;
                Some(position)
            }
        }
    };
}
word!(u64);
word!(u128);
