//! Reads puzzles from text and writes them back.

mod error;

pub use error::{ReadError, WriteError};

/// The most bytes of one puzzle's text, also after decompression.
pub const MAX_TEXT: usize = 32 << 20;
