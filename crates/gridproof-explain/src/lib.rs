//! The path that a person would take through a variant Sudoku, and how hard it is.
//!
//! Steps are derived from small sets of the puzzle's constraints, so no rule has solving code of its own. Work is
//! limited by counts, with no clock and no threads, so every run gives the same path.
//!
//! ```
//! use gridproof_compile::{Cell, Draft, Layout, Puzzle, Rule};
//! use gridproof_explain::{Band, Ending, Options, explain};
//!
//! let mut draft = Draft::new(Layout::square(4));
//! draft.rules.push(Rule::thermo((0..4).map(|col| Cell::new(0, col))));
//! draft.rules.push(Rule::thermo((0..4).rev().map(|col| Cell::new(3, col))));
//! draft.rules.extend([Rule::given(Cell::new(1, 0), 3), Rule::given(Cell::new(1, 2), 1)]);
//! let path = explain(&Puzzle::new(draft)?, &Options::default())?;
//! assert_eq!(path.ending, Ending::Solved);
//! assert_eq!(path.grade.band, Band::Moderate);
//! assert!(path.steps.iter().any(|step| step.text.contains("The thermo at r4c4")));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod finder;
mod fog;
mod grade;
mod moves;
mod path;
mod patterns;
mod position;
mod possible;
mod prover;
mod replay;
mod sat;
mod step;
mod theory;
mod trim;
mod verify;
mod wording;

use gridproof_compile::{Cell, Puzzle};
use gridproof_encode::{Interrupt, ValueSet};
use gridproof_solve::SolveError;

pub use grade::{Band, Grade};
pub use path::{Ending, Path, Square};
pub use step::{Conclusion, Step, Technique, Use};

/// The default of [`Options::work`]: a few seconds.
pub const WORK_LIMIT: u64 = 1_500_000_000;

/// Where to start, and when to stop.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The digits that the solver has written in. Unlike givens, they clear fog.
    pub digits: Vec<(Cell, i32)>,
    /// The solver's pencil marks: each of these cells starts with no other candidates.
    pub candidates: Vec<(Cell, ValueSet)>,
    /// Stops after so many steps at most, and trims none. For a hint that leads somewhere, take the start of a whole path.
    pub max_steps: Option<usize>,
    /// Roughly, how many candidates may be looked at in the search for steps.
    pub work: u64,
    /// Asked now and then whether to stop.
    pub interrupt: Interrupt,
}

impl Default for Options {
    fn default() -> Self {
        let (digits, candidates) = (Vec::new(), Vec::new());
        Self { digits, candidates, max_steps: None, work: WORK_LIMIT, interrupt: Interrupt::default() }
    }
}

/// Finds the simplest step again and again, as far as logic goes, and grades the path.
///
/// Running out of work or time is no error: see [`Path::ending`]. A step that fails its check is a
/// [`SolveError::Fault`].
pub fn explain(puzzle: &Puzzle, options: &Options) -> Result<Path, SolveError> {
    path::find(puzzle, options)
}
