//! Answers questions about a puzzle with a SAT solver. Every solution that it reports has passed the rules' plain
//! evaluators.

#[doc(hidden)]
pub mod backend;
mod check;
#[doc(hidden)]
pub mod dimacs;
#[doc(hidden)]
pub mod engine;
mod error;
mod questions;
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
#[doc(hidden)]
pub use questions::quick_clash;
pub use questions::{
    Candidates, Count, Liars, Lie, Minimised, Settlement, Spare, Suspects, Why, candidates, count, each_solution,
    liars, minimise, settle, spare, why,
};
pub use session::Found;
pub use settings::Settings;
pub use stats::Stats;
