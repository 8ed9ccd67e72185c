//! Whether a rule reads digits or values.

use super::Malformed;
use crate::Board;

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
    /// Layers, and nothing that a setter can change.
    Nothing,
}

/// What the setter has the rules read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// Each rule reads what its help says.
    Usual,
    Digits,
    Values,
}

impl Reads {
    /// For the rule's page.
    pub const fn words(self) -> &'static str {
        match self {
            Self::Values => "Values.",
            Self::WholeValues => "Values, which must be whole.",
            Self::Digits => "Digits, one in each cell; or values, inside `OnValues`.",
            Self::HeldDigits => "Digits, and both of a Schrödinger cell; or values, inside `OnValues`.",
            Self::OnlyDigits => "Digits, one in each cell.",
            Self::Parts | Self::Nothing => "",
        }
    }

    /// Objects if the board's modifiers leave a rule that reads this without a meaning.
    pub(super) fn validate(self, reading: Reading, board: &Board) -> Result<(), Malformed> {
        let (has_parts, has_pairs) = (board.unit() > 1, board.second_digits().is_some());
        let objection = match (self, reading) {
            _ if board.modifiers().is_empty() => return Ok(()),
            (Self::Parts | Self::Nothing, _) => return Ok(()),
            (Self::OnlyDigits, Reading::Values) => "is about digits, and cannot read values",
            (_, Reading::Values) if has_parts => "`OnValues` needs whole values, and a modifier makes fractions",
            (Self::WholeValues, Reading::Usual) if has_parts => {
                "needs whole values, and a modifier makes fractions; inside `OnDigits` it reads digits"
            }
            (Self::Digits, Reading::Usual) if has_pairs => {
                "reads one digit in a cell, and a Schrödinger cell has two; inside `OnValues` it reads their sum"
            }
            (Self::OnlyDigits, _) | (Self::Values | Self::WholeValues | Self::Digits, Reading::Digits) if has_pairs => {
                "reads one digit in a cell, and a Schrödinger cell has two"
            }
            _ => return Ok(()),
        };
        Err(Malformed::new(objection))
    }
}
