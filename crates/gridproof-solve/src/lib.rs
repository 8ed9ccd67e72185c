//! Answers questions about a puzzle with a SAT solver. Every solution that it reports has passed the rules' plain
//! evaluators.

#[doc(hidden)]
pub mod backend;
mod check;
#[doc(hidden)]
pub mod dimacs;
mod error;
#[doc(hidden)]
pub mod lab;
#[doc(hidden)]
pub mod proof;
#[doc(hidden)]
pub mod session;
mod settings;
mod stats;
mod unit_propagation;

pub use check::{Check, KeyStatus, Verdict, check};
pub use error::SolveError;
#[doc(hidden)]
pub use error::Stop;
pub use session::Found;
pub use settings::Settings;
pub use stats::Stats;
