//! Code that several rules use.

pub mod checks;
pub mod composite;
pub mod indexer;
pub mod quota;
pub mod tally;
