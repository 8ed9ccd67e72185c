//! Propagators for single rules, which stand in for formulas that are slow to build and to propagate.
//!
//! A model with propagators is only searched. If that leaves the puzzle open, it is lowered again without them.

pub mod arms;
pub mod circles;
pub mod ends;
pub mod lunchbox;
pub mod rank;
pub mod regions;
pub mod skyline;
pub mod sum_line;

mod prelude {
    pub use gridproof_encode::propagation::{Conflict, Narrowed, Propagator, Store};
    pub use gridproof_encode::{IntVar, ValueSet};
}
