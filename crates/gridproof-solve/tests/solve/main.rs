//! The solver's tests, in one program so that it is linked once.

mod backends;
mod passes;
mod questions;
mod rules;
mod sketches;
mod support;
