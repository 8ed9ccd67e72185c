//! Errors about one piece of a longer text.

use std::ops::Range;

pub use gridproof_compile::suggest::suggestion;

use crate::ReadError;

/// Where `part`, which is a slice of `text`, lies in it.
pub fn span_of(part: &str, text: &str) -> Range<usize> {
    let start = (part.as_ptr() as usize).saturating_sub(text.as_ptr() as usize).min(text.len());
    start..(start + part.len()).min(text.len())
}

/// An error that points at `part`, a slice of `text`.
pub fn fault(message: impl ToString, part: &str, text: &str) -> ReadError {
    ReadError::new(message.to_string()).at(span_of(part, text))
}

/// Turns an error about `part` into one about the `text` of which it is a slice.
pub fn widen(error: ReadError, part: &str, text: &str) -> ReadError {
    let outer = span_of(part, text);
    let span = error.span.clone().map_or(outer.clone(), |inner| outer.start + inner.start..outer.start + inner.end);
    error.at(span)
}
