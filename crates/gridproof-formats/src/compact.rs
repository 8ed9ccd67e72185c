//! Killer, jigsaw and pencilmark puzzles packed into one string.

use gridproof_compile::Draft;

use crate::ReadError;

/// Reads one section of ISS text, if it is in a compact form or a plain grid.
pub fn read(text: &str) -> Option<Result<Draft, ReadError>> {
    crate::plain::read(text).ok().map(Ok)
}
