//! Text to puzzles and back, through the crate's public functions.

mod compact;
mod iss;
mod links;
mod mutations;
mod plain;
mod ron_read;
mod ron_write;
mod stream;
mod support;
