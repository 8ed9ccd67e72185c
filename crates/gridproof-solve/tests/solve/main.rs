//! The solver's tests, in one program so that it is linked once.

mod backends;
mod engines;
mod formulas;
mod passes;
mod propagators;
mod questions;
mod rules;
mod support;
