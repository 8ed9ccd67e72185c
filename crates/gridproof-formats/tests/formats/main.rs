//! Text to puzzles and back, through the crate's public functions.

mod asides;
mod compact;
mod formulas;
mod iss;
mod links;
mod meanings;
mod mutations;
mod overlap;
mod plain;
mod programs;
mod readings;
mod ron_read;
mod ron_write;
mod sheets;
mod stream;
mod support;
