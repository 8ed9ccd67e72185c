//! The ways in which `serve` takes requests.

pub mod stdio;
