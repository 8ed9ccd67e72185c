//! Measurements of several encodings on the same puzzles, and the forms in which they are reported.

pub mod cactus;
mod row;
pub mod summary;

pub use row::{Formula, Row, csv};

use gridproof_compile::Options;
use itertools::Itertools;

/// One set of options that takes part.
#[derive(Clone)]
pub struct Entrant {
    /// What sets it apart from the baseline.
    pub label: String,
    pub options: Options,
}

impl Entrant {
    pub fn new(options: Options, baseline: &Options) -> Self {
        let changed = options.values().zip(baseline.values()).filter(|(ours, theirs)| ours != theirs);
        let label = changed.map(|((name, value), _)| format!("{name}={value}")).join(" ");
        Self { label: if label.is_empty() { "baseline".into() } else { label }, options }
    }
}
