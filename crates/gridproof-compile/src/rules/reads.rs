//! Whether a rule reads digits or values.

/// What a rule reads in a cell. A cell's value is its digit, unless a modifier such as a doubler says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reads {
    /// Values, halves included: the rule only adds and orders them, or measures its own numbers in units.
    Values,
    /// Values, all of which must be whole.
    WholeValues,
    /// The one digit of each cell.
    Digits,
    /// Only which digits the cells hold, so a cell may hold two.
    HeldDigits,
    /// The one digit of each cell, in a way that makes no sense for values.
    OnlyDigits,
    /// Whatever the rules inside it read.
    Parts,
    /// Layers alone.
    Nothing,
}
