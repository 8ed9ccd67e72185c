//! Answers questions about a puzzle, with a depth-first search and a SAT solver behind one [`Solver`]. Every solution
//! that it reports has passed the rules' plain evaluators.
//!
//! ```
//! use gridproof_compile::{Cell, Draft, Layout, Puzzle, Rule};
//! use gridproof_solve::{Settings, Verdict, check};
//!
//! let mut draft = Draft::new(Layout::square(4));
//! draft.rules.push(Rule::thermo((0..4).map(|col| Cell::new(0, col))));
//! draft.rules.push(Rule::given(Cell::new(1, 0), 3));
//! let puzzle = Puzzle::new(draft)?;
//! assert_eq!(check(&puzzle, &Settings::default())?.verdict, Verdict::Multiple);
//!
//! // Every rule can be written as it is in a puzzle file.
//! let more = r#"Thermo("r4c4-r4c1"), Not(Given(cell: "r2c3", digit: 2))"#;
//! let more = gridproof_formats::read_rules(more, puzzle.board())?;
//! let puzzle = puzzle.with(more)?;
//! let answer = check(&puzzle, &Settings::default())?;
//! assert_eq!(answer.verdict, Verdict::Unique);
//! assert_eq!(answer.solutions[0].solution.digit(puzzle.board(), "r3c1".parse()?), Some(2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod backend;
#[doc(hidden)]
pub mod cdcl;
mod check;
pub mod dimacs;
mod error;
pub mod lab;
mod limit;
pub mod minizinc;
mod plan;
mod progress;
pub mod proof;
mod questions;
mod search;
#[doc(hidden)]
pub mod session;
pub mod setting;
mod settings;
mod solver;
mod stats;
mod symmetry;
mod threads;
mod unit_propagation;

pub use check::{Check, KeyStatus, Verdict, check};
pub use error::{SolveError, Stop};
pub use limit::Limit;
pub use progress::{Event, Progress};
pub use questions::{
    Candidates, Count, Liars, Lie, Minimised, Settlement, Spare, Suspects, Why, candidates, count, each_solution,
    liars, minimise, minimise_among, quick_clash, settle, spare, why,
};
pub use session::Found;
pub use settings::{Engine, Settings};
pub use solver::{Assumption, Finding, Solver};
pub use stats::Stats;
