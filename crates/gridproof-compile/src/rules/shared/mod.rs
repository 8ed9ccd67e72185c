//! Code that several rules use.

pub mod chaos;
pub mod checks;
pub mod composite;
pub mod cycle;
pub mod diagonals;
pub mod domino;
pub mod extreme;
pub mod indexer;
pub mod line;
pub mod machine;
pub mod margin;
pub mod pattern;
pub mod quota;
pub mod ranks;
pub mod tally;
