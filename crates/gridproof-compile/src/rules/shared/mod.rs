//! Code that several rules use.

pub mod chaos;
pub mod checks;
pub mod composite;
pub mod crusts;
pub mod cycle;
pub mod diagonals;
pub mod digit_list;
pub mod digit_sets;
pub mod domino;
pub mod extreme;
pub mod fellows;
pub mod fortress;
pub mod indexer;
pub mod letter_map;
pub mod line;
pub mod machine;
pub mod margin;
pub mod pattern;
pub mod pointer;
pub mod quota;
pub mod ranks;
pub mod reading;
pub mod routes;
pub mod shapes;
pub mod tally;
