//! The usual ways to sort digits into classes.

use crate::rules::prelude::*;

choice! {
    Classes: Parity, Modular, Entropic
}

impl Classes {
    /// The digits of each class.
    pub fn groups(self, board: &Board) -> Vec<Vec<i32>> {
        let by_remainder = |modulus| {
            (0..modulus).map(|rest| board.digits().iter().filter(|digit| digit % modulus == rest).collect()).collect()
        };
        match self {
            Self::Parity => by_remainder(2),
            Self::Modular => by_remainder(3),
            Self::Entropic => Entropic::bands(board),
        }
    }

    /// Such as "13579 / 2468".
    pub fn listed(self, board: &Board) -> String {
        self.groups(board).iter().map(|group| group.iter().join(" ")).join(" / ")
    }
}
