//! End-to-end tests: each runs the `gridproof` program as a user would.

mod booklet_rules;
mod check;
mod examples;
mod liar_variants;
mod support;
