//! The commonest rules, for programs that build a puzzle in code.

use std::ops;

use super::shared::quota::Quota;
use super::{All, Any, Arrow, Given, Killer, Liars, Not, Renban, Rule, Thermo};
use crate::Cell;

/// [`Puzzle::new`](crate::Puzzle::new) checks a rule against the board. Every other rule can be read from its RON
/// spelling, with `gridproof_formats::read_rules`.
impl Rule {
    /// The cell holds the digit.
    pub fn given(cell: Cell, digit: i32) -> Self {
        Given { cell, digit }.into()
    }

    /// The digits in the cage differ, and add up to `sum` if there is one.
    pub fn killer(cells: impl IntoIterator<Item = Cell>, sum: Option<i32>) -> Self {
        Killer { cells: cells.into_iter().collect(), sum }.into()
    }

    /// The digits rise from the first cell, the bulb.
    pub fn thermo(cells: impl IntoIterator<Item = Cell>) -> Self {
        Thermo(cells.into_iter().collect()).into()
    }

    /// The digits are consecutive, in any order.
    pub fn renban(cells: impl IntoIterator<Item = Cell>) -> Self {
        Renban(cells.into_iter().collect()).into()
    }

    /// The digits on the shaft add up to the digit in the circle.
    pub fn arrow(circle: Cell, shaft: impl IntoIterator<Item = Cell>) -> Self {
        Arrow(std::iter::once(circle).chain(shaft).collect()).into()
    }

    /// Every one of the rules holds. Together they are one clue.
    pub fn all(rules: impl IntoIterator<Item = Self>) -> Self {
        All(rules.into_iter().collect()).into()
    }

    /// At least one of the rules holds. Together they are one clue.
    pub fn any(rules: impl IntoIterator<Item = Self>) -> Self {
        Any(rules.into_iter().collect()).into()
    }

    /// Exactly `count` of the suspects lie, and the others hold. Each suspect is a clue of its own.
    pub fn liars(count: u32, suspects: impl IntoIterator<Item = Self>) -> Self {
        Liars::new(Quota::exactly(count), suspects.into_iter().collect()).into()
    }
}

/// `!rule` holds exactly if the rule does not.
impl ops::Not for Rule {
    type Output = Self;
    fn not(self) -> Self {
        Not(Box::new(self)).into()
    }
}
