//! End-to-end tests: each runs the `gridproof` program as a user would.

mod batch;
mod booklet;
mod booklet_rules;
mod check;
mod convert;
mod definitions;
mod docs;
mod engines;
mod examples;
mod guard;
mod iss_meaning;
mod iss_round_trip;
mod keys;
mod liar_variants;
mod limits;
mod one_on_paper;
mod options;
mod overlap;
mod pictures;
mod proofs;
mod questions;
mod rules;
mod serving;
mod sizes;
mod stopping;
mod support;
