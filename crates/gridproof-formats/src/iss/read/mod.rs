//! From constraint text to a puzzle: the text is parsed into a tree, which gives first the board and then the rules.

mod cells;
mod expand;
mod general;
mod global;
mod local;
mod outside;
mod setup;
mod token;
mod tree;
mod types;

use gridproof_compile::{Draft, Puzzle, PuzzleError};
use gridproof_encode::Interrupt;
pub use types::starts_with_constraint;

use crate::ReadError;
use expand::Reader;
use setup::Setup;

/// `skipped` is what came with the text and is not applied.
pub fn puzzle(text: &str, skipped: Vec<String>, interrupt: &Interrupt) -> Result<Puzzle, ReadError> {
    let document = tree::parse(text, interrupt)?;
    let setup = Setup::new(&document.items)?;
    let mut reader = Reader::new(&setup, false);
    let mut draft = Draft::new(setup.board.layout().clone());
    draft.rules = reader.read_all(&document.items, interrupt)?;
    draft.warnings = [setup.warnings.clone(), reader.warnings].concat();
    draft.skipped = [skipped, document.skipped].concat();
    Puzzle::new_until(draft, interrupt).map_err(|error| {
        // Only a second reading, which validates each rule as it is made, knows the token at fault.
        let is_malformed = matches!(error, PuzzleError::Rule { .. });
        let located =
            is_malformed.then(|| Reader::new(&setup, true).read_all(&document.items, interrupt).err()).flatten();
        located.unwrap_or_else(|| error.into())
    })
}
