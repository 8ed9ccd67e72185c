//! The solver's tests, in one program so that it is linked once.

mod backends;
mod questions;
mod rules;
mod support;
