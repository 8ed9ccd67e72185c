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
use gridproof_compile::compile::Compiled;
use gridproof_encode::{IntVar, Lit, ValueSet};

use crate::{Check, Settings, SolveError, check};

/// [`check`], without the work of comparing an answer key.
fn verdict_of(puzzle: &Puzzle, settings: &Settings) -> Result<Check, SolveError> {
    let keyless = puzzle.clone().with_key(None).map_err(|error| SolveError::Fault(error.to_string()))?;
    check(&keyless, settings)
}

/// The values that compiling has left to an answer variable, each with its literal.
fn values_of(compiled: &Compiled, var: IntVar) -> impl Iterator<Item = (i32, Lit)> + '_ {
    let values = ValueSet::ALL.iter().map(move |value| (value, compiled.encoded.is(var, value)));
    values.filter(|&(_, lit)| lit != Lit::FALSE)
}
