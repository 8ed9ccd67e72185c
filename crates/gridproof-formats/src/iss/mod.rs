//! The constraint text and links of the Interactive Sudoku Solver (ISS).

mod bit_table;
mod link;
mod nfa;
mod read;
mod write;

use gridproof_compile::Puzzle;
use gridproof_encode::Interrupt;
pub use write::write;

use crate::{MAX_TEXT, ReadError};

/// The longest side of a grid, and the most values.
const MAX_SIDE: usize = 16;
/// Starts a comment line that keeps one of a puzzle's skipped rules.
const SKIPPED: &str = "# skipped: ";

/// Whether the text is an ISS link, or has a line of ISS constraints.
pub fn recognises(text: &str) -> bool {
    link::is_link(text) || text.lines().any(read::starts_with_constraint)
}

/// Reads constraint text, or a link that carries it.
pub fn read(text: &str) -> Result<Puzzle, ReadError> {
    read_until(text, &Interrupt::default())
}

pub(crate) fn read_until(text: &str, interrupt: &Interrupt) -> Result<Puzzle, ReadError> {
    if text.len() > MAX_TEXT {
        return Err(ReadError::new("the text is over the limit of 32 MiB"));
    }
    match link::decode(text)? {
        // Places in the decoded text are not places in the link.
        Some(decoded) => {
            read::puzzle(&decoded, link::unread(text), interrupt).map_err(|error| ReadError { span: None, ..error })
        }
        None => read::puzzle(text, Vec::new(), interrupt),
    }
}
