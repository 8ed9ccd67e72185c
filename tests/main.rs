//! End-to-end tests: each runs the `gridproof` program as a user would.

mod check;
mod support;
