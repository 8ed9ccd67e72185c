//! Has the puzzle exactly one solution?

use gridproof_compile::Puzzle;
use gridproof_compile::compile::Request;

use crate::search::{Findings, find_two};
use crate::session::Session;
use crate::{Found, Settings, SolveError, Stats, Stop};

/// How many solutions a puzzle has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// Exactly one.
    Unique,
    /// Two or more.
    Multiple,
    /// None.
    None,
    /// The work was interrupted.
    Unknown,
}

impl Verdict {
    /// What finding so many shows, if the search was complete or if it was not.
    pub(crate) const fn of(found: usize, complete: bool) -> Self {
        match found {
            2.. => Self::Multiple,
            _ if !complete => Self::Unknown,
            1 => Self::Unique,
            0 => Self::None,
        }
    }

    /// `unique`, `multiple`, `none` or `unknown`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Unique => "unique",
            Self::Multiple => "multiple",
            Self::None => "none",
            Self::Unknown => "unknown",
        }
    }
}

/// How the answer key compares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum KeyStatus {
    /// Some solution agrees with all that it states.
    Matches,
    /// No solution does.
    Differs,
}

/// The answer of [`check`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Check {
    /// How many solutions there are.
    pub verdict: Verdict,
    /// Up to two solutions.
    pub solutions: Vec<Found>,
    /// `None` if the puzzle has no answer key, or the comparison was interrupted.
    pub key: Option<KeyStatus>,
    /// What it cost.
    pub stats: Stats,
}

/// Finds a solution, blocks it, and looks for another.
pub fn check(puzzle: &Puzzle, settings: &Settings) -> Result<Check, SolveError> {
    let mut findings = Findings::default();
    let complete = Stop::finished(find_two(puzzle, settings, &mut findings))?;
    let Findings { solutions, stats } = findings;
    let mut check = Check { verdict: Verdict::of(solutions.len(), complete), solutions, key: None, stats };
    Stop::finished(compare_key(puzzle, settings, &mut check))?;
    Ok(check)
}

fn compare_key(puzzle: &Puzzle, settings: &Settings, check: &mut Check) -> Result<(), Stop> {
    let Some(key) = &puzzle.about().key else { return Ok(()) };
    let agrees = |found: &Found| puzzle.agrees_with(key, &found.solution, &found.liars);
    let all_seen = check.verdict == Verdict::None || check.verdict == Verdict::Unique && !settings.grid_only;
    let matches = check.solutions.iter().any(agrees)
        || !all_seen && {
            let request = Request { obey_key: true, ..settings.request() };
            match Session::open(puzzle, &request, settings)?.find(&[])? {
                Some(found) if !agrees(&found) => {
                    return Err(Stop::fault("a solution under the answer key departs from it"));
                }
                found => found.is_some(),
            }
        };
    check.key = Some(if matches { KeyStatus::Matches } else { KeyStatus::Differs });
    Ok(())
}
