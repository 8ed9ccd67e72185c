//! Checks DRAT proofs that a formula in DIMACS has no model. It shares no code with any solver or encoder.
//!
//! The proof is read once, front to back, as text or in the binary form, and only live clauses are kept. [`Lrat`]
//! rewrites proofs for formally verified checkers.
//!
//! ```
//! use gridproof_drat::{Checker, Dimacs};
//!
//! let formula = "p cnf 2 4\n1 2 0\n-1 2 0\n1 -2 0\n-1 -2 0\n";
//! let mut dimacs = Dimacs::new(formula.as_bytes())?;
//! let mut checker = Checker::new();
//! while let Some(clause) = dimacs.next_clause()? {
//!     checker.add_clause(clause);
//! }
//! let lemmas = checker.check("2 0\n0\n".as_bytes(), || false)?;
//! assert_eq!(lemmas, 2);
//! # Ok::<(), gridproof_drat::Error>(())
//! ```

mod checker;
mod clauses;
mod dimacs;
mod lrat;
mod names;
mod proof;
mod scanner;

pub use checker::Checker;
pub use dimacs::Dimacs;
pub use lrat::Lrat;

/// Why a formula or proof was not accepted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Reading failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The input is not DIMACS or DRAT. The message names the place.
    #[error("{0}")]
    Syntax(String),
    /// The step of this number, counted from 1, adds a clause that is neither RUP nor RAT.
    #[error("step {0} does not follow from the formula and the steps before it")]
    Unjustified(u64),
    /// The step of this number does not follow by unit propagation, which [`Lrat`] needs.
    #[error("step {0} does not follow by unit propagation, and only such steps can be written as LRAT")]
    NotRup(u64),
    /// Writing LRAT failed.
    #[error(transparent)]
    Output(std::io::Error),
    /// Every step is sound, but none adds the empty clause.
    #[error("the proof ends without reaching the empty clause")]
    Unfinished,
    /// The caller asked to stop.
    #[error("interrupted")]
    Interrupted,
}
