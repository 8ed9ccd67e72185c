//! Code that several rules use.

pub mod chaos;
pub mod checks;
pub mod composite;
pub mod diagonals;
pub mod indexer;
pub mod margin;
pub mod quota;
pub mod ranks;
pub mod tally;
