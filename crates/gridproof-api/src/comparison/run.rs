//! One run of a comparison, described so that any machine can make it.

use gridproof_compile::Halt;
use gridproof_formats::Format;
use gridproof_solve::lab::trial;
use serde::{Deserialize, Serialize};

use super::{Cost, Row};
use crate::{Choice, Failure, Host, Job, Options, Seconds, Source};

/// One encoding on one puzzle under one shuffle. It needs no file and no other run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Run {
    /// Where the puzzle came from.
    pub source: String,
    /// The set of puzzles that it is reported with.
    pub set: String,
    /// What sets its encoding apart from the baseline, such as `sum=adder`; or `baseline`.
    pub encoding: String,
    /// Every encoding and pass, as `name=value`.
    pub options: String,
    /// The seed of the shuffle.
    pub seed: u64,
    /// The time-out in seconds.
    pub timeout: Option<f64>,
    /// Whether solutions that differ only in extra cells count as one.
    pub grid_only: bool,
    /// The limit on the formula.
    pub max_clauses: usize,
    /// The puzzle, as a puzzle file.
    pub puzzle: String,
}

impl Run {
    /// Makes the run with the host's solver. A time-out is a row; a cancelled run is a failure.
    pub fn measure(&self, host: &Host) -> Result<Row, Failure> {
        let timeout = self.timeout.map(Seconds::try_from).transpose().map_err(Failure::bad_input)?;
        let entry = Source::Text.entry(Ok(self.puzzle.as_bytes()), Some(Format::Ron), false);
        let Job { puzzle, mut settings, .. } = Job::read(&entry, &Options::default(), host)?;
        settings.options = Some(Choice::read_all(&self.options)?);
        (settings.grid_only, settings.max_clauses) = (self.grid_only, self.max_clauses);
        settings.interrupt = host.interrupt_after(timeout);
        let before = (host.cpu_time)();
        let trial = Failure::catching(|| Ok(trial(&puzzle, &settings, self.seed)?))?;
        let cpu = (host.cpu_time)().zip(before).map(|(after, before)| after.saturating_sub(before));
        if host.interrupt.fired() {
            return Err(Halt::Interrupted.into());
        }
        let solver = host.backend.as_ref().map_or("varisat".into(), |backend| backend.name());
        Ok(Row::new(self, &puzzle, Cost { trial, solver, cpu }))
    }
}
