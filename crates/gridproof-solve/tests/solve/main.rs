//! The solver's tests, in one program so that it is linked once.

mod rules;
mod support;
