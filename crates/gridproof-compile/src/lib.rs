//! Variant Sudoku boards and rules, and their way to CNF.
//!
//! A [`Draft`] is a puzzle as written. [`Puzzle::new`] checks it and numbers its clues. Each rule can judge a filled
//! grid directly and, separately, lower itself to the formulas of `gridproof-encode`.

mod board;
#[doc(hidden)]
pub mod compile;
#[doc(hidden)]
pub mod evaluate;
#[doc(hidden)]
pub mod lowering;
#[doc(hidden)]
pub mod marks;
mod passes;
mod puzzle;
#[doc(hidden)]
pub mod rules;
#[doc(hidden)]
pub mod sampler;
mod solution;
#[doc(hidden)]
pub mod suggest;

#[doc(hidden)]
pub use board::{Area, AreaKind, Cells, Direction, Edge, Extra, MAX_CELLS, MAX_SIDE, Name, Side, SpellingError};
pub use board::{Board, BoardError, Cell, Layout};
#[doc(hidden)]
pub use gridproof_encode::{Automaton, MAX_STATES, ValueSet};
pub use gridproof_encode::{Halt, Interrupt, Options};
#[doc(hidden)]
pub use puzzle::{Audit, Key, LiarGroup, MAX_NESTING, MAX_RULES, Tally, Violation};
pub use puzzle::{Clue, Draft, Puzzle, PuzzleError};
pub use rules::Rule;
pub use solution::Solution;
