//! Has the puzzle exactly one solution?

use gridproof_compile::Puzzle;
use gridproof_compile::compile::Request;

use crate::budget::Budget;
use crate::search::{Findings, find_two};
use crate::session::Session;
use crate::{Engine, Found, Settings, SolveError, Stats, Stop};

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
    /// The engines that each reached the verdict: `search`, `varisat`, or the [name](crate::backend::BackendFactory::name)
    /// of another SAT solver. Empty if the verdict is unknown.
    pub engines: Vec<String>,
    /// A second engine was to [confirm](Settings::confirm) the verdict, and ran out of work or time. The verdict stands.
    pub unconfirmed: bool,
    /// What it cost.
    pub stats: Stats,
}

/// Finds a solution, blocks it, and looks for another.
pub fn check(puzzle: &Puzzle, settings: &Settings) -> Result<Check, SolveError> {
    let mut findings = Findings::default();
    let first = if settings.engine == Engine::Sat { sat_alone(settings) } else { settings.clone() };
    let complete = Stop::finished(find_two(puzzle, &first, &mut findings))?;
    let Findings { solutions, stats } = findings;
    let verdict = Verdict::of(solutions.len(), complete);
    let is_searched = stats.variables == 0 && settings.engine != Engine::Sat;
    let engine = if is_searched { "search".into() } else { sat_name(settings) };
    let engines = Vec::from_iter((verdict != Verdict::Unknown).then_some(engine));
    let mut check = Check { verdict, solutions, key: None, engines, unconfirmed: false, stats };
    Stop::finished(compare_key(puzzle, settings, &mut check))?;
    let wants_second = settings.engine == Engine::Both || settings.confirm && verdict != Verdict::Multiple;
    if is_searched && verdict != Verdict::Unknown && wants_second {
        check.unconfirmed = !Stop::finished(confirm(puzzle, settings, &mut check))?;
    }
    Ok(check)
}

fn sat_name(settings: &Settings) -> String {
    settings.backend.as_ref().map_or_else(|| "varisat".into(), |factory| factory.name())
}

fn sat_alone(settings: &Settings) -> Settings {
    let mut options = settings.options.unwrap_or_default();
    (options.prune, options.lookahead) = (false, false);
    Settings { options: Some(options), ..settings.clone() }
}

fn confirm(puzzle: &Puzzle, settings: &Settings, check: &mut Check) -> Result<(), Stop> {
    let (budget, mut findings) = (Budget::new(&sat_alone(settings)), Findings::default());
    if settings.engine != Engine::Both {
        budget.set(250);
    }
    find_two(puzzle, &budget.settings, &mut findings)?;
    if findings.solutions.len() != check.solutions.len() {
        return Err(Stop::fault("the search and the SAT solver disagree"));
    }
    check.engines.push(sat_name(settings));
    Ok(())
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
