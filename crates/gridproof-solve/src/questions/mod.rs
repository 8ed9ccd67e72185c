//! What a setter asks once the verdict is not "unique", or after it is.

mod candidates;
mod count;
mod liar;
mod probe;
mod removal;
mod settle;
mod spare;
mod why;

pub use candidates::{Candidates, candidates};
pub use count::{Count, count, each_solution};
pub use liar::{Liars, Lie, Suspects, liars};
pub use settle::{Settlement, settle};
pub use spare::{Minimised, Spare, minimise, spare};
pub use why::{Why, quick_clash, why};

use gridproof_compile::Puzzle;

use crate::{Check, Settings, SolveError, check};

/// [`check`], without the work of comparing an answer key.
fn verdict_of(puzzle: &Puzzle, settings: &Settings) -> Result<Check, SolveError> {
    let keyless = puzzle.clone().with_key(None).map_err(|error| SolveError::Fault(error.to_string()))?;
    check(&keyless, settings)
}
