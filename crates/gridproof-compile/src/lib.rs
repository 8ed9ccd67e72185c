//! Variant Sudoku boards and rules, and their way to CNF.
//!
//! A [`Draft`] is a puzzle as written. [`Puzzle::new`] checks it and numbers its clues. Each rule can judge a filled
//! grid directly and, separately, lower itself to the formulas of `gridproof-encode`.
//!
//! ```
//! use gridproof_compile::{Cell, Draft, Layout, Puzzle, Rule};
//!
//! let row = |row, cols: std::ops::Range<usize>| cols.map(move |col| Cell::new(row, col));
//! let mut draft = Draft::new(Layout::square(6));
//! draft.rules = vec![
//!     Rule::given("r6c6".parse()?, 2),
//!     Rule::any([Rule::thermo(row(0, 0..4)), !Rule::renban(row(0, 0..4))]),
//!     Rule::liars(1, [Rule::killer(row(1, 0..2), Some(3)), Rule::arrow(Cell::new(2, 0), row(2, 1..3))]),
//! ];
//! let puzzle = Puzzle::new(draft)?;
//! let ids: Vec<_> = puzzle.clues().iter().map(|clue| clue.id.as_str()).collect();
//! assert_eq!(ids, ["r6c6", "any.1", "killer.1", "arrow.1"]);
//!
//! let outside = puzzle.with(vec![Rule::thermo(row(0, 5..7))]).unwrap_err();
//! assert_eq!(outside.to_string(), "Thermo: r1c7 is outside the 6x6 grid");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! `gridproof-formats` reads puzzles and single rules from text, and `gridproof-solve` answers questions about them.

mod board;
#[doc(hidden)]
pub mod compile;
#[doc(hidden)]
pub mod evaluate;
pub mod fog;
#[doc(hidden)]
pub mod language;
#[doc(hidden)]
pub mod lowering;
#[doc(hidden)]
pub mod marks;
#[doc(hidden)]
pub mod origin;
mod passes;
mod propagators;
mod puzzle;
#[doc(hidden)]
pub mod rules;
#[doc(hidden)]
pub mod sampler;
mod solution;
#[doc(hidden)]
pub mod suggest;

#[doc(hidden)]
pub use board::{Area, AreaKind, Cells, Direction, Edge, Effect, Frame, Layer, Look, MAX_CELLS, MAX_SIDE, Side};
pub use board::{Arrangement, Board, BoardError, Cell, Extra, Layout, Name, Overlap, SpellingError};
#[doc(hidden)]
pub use gridproof_encode::{Automaton, MAX_STATES, ValueSet};
pub use gridproof_encode::{Halt, Interrupt, OptionError, Options};
pub use puzzle::item;
pub use puzzle::{Audit, Clue, Draft, Key, Puzzle, PuzzleError, Violation};
#[doc(hidden)]
pub use puzzle::{LiarGroup, MAX_NESTING, MAX_RULES, Tally};
pub use rules::Rule;
pub use solution::Solution;
