//! Why text is no puzzle, or a puzzle has no text.

use std::ops::Range;

use gridproof_compile::PuzzleError;

/// Text that cannot be read as a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct ReadError {
    /// The cause. It quotes at most a short excerpt of the text.
    pub message: String,
    /// The bytes of the text at fault, if a place can be named.
    pub span: Option<Range<usize>>,
    /// Whether an interrupt ended the reading, so that nothing need be wrong with the text.
    pub interrupted: bool,
}

#[doc(hidden)]
impl ReadError {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), span: None, interrupted: false }
    }

    pub fn interruption() -> Self {
        Self { interrupted: true, ..Self::new(PuzzleError::Interrupted.to_string()) }
    }

    pub fn at(self, span: Range<usize>) -> Self {
        Self { span: Some(span), ..self }
    }
}

impl From<PuzzleError> for ReadError {
    fn from(error: PuzzleError) -> Self {
        Self { interrupted: error == PuzzleError::Interrupted, ..Self::new(error.to_string()) }
    }
}

/// A puzzle that a format cannot express.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct WriteError {
    /// The cause, which names the clue if one is to blame.
    pub message: String,
}

#[doc(hidden)]
impl WriteError {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into() }
    }
}
