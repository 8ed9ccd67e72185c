//! Exit statuses, and what ends a command without an answer.

use std::fmt::Display;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use gridproof_compile::{Halt, PuzzleError};
use gridproof_formats::WriteError;
use gridproof_solve::{SolveError, Stop};
use serde::Serialize;

use crate::{Origin, Place, diagnostic, json};

/// The exit status. A run over many puzzles ends with the highest that it met.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// The question was answered; for `check`, the puzzle is sound.
    #[default]
    Answered = 0,
    /// No solution, several, a wrong answer key, or a rejected certificate.
    Refuted = 1,
    /// Bad input or usage.
    BadInput = 2,
    /// Time ran out, the work was cancelled, or rules were skipped.
    Unsettled = 3,
    /// A fault in gridproof.
    Fault = 4,
}

impl Status {
    /// The status of a question that was answered in full, or was not.
    pub const fn settled(exact: bool) -> Self {
        if exact { Self::Answered } else { Self::Unsettled }
    }
}

/// What stands in place of an answer.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Failure {
    /// The exit status.
    pub status: Status,
    /// The cause.
    pub message: String,
    /// The place in the text that is at fault, if one can be named.
    pub place: Option<Box<Place>>,
}

impl Failure {
    /// A failure with no place.
    pub fn new(status: Status, message: impl Display) -> Self {
        Self { status, message: message.to_string(), place: None }
    }

    /// A failure with [`Status::BadInput`].
    pub fn bad_input(message: impl Display) -> Self {
        Self::new(Status::BadInput, message)
    }

    /// A file could not be used. `verb` is "read" or "write".
    pub fn file(verb: &str, path: &Path, error: &io::Error) -> Self {
        let cause = match error.kind() {
            io::ErrorKind::NotFound => "no such file or folder".into(),
            io::ErrorKind::IsADirectory => "it is a folder".into(),
            _ => error.to_string(),
        };
        Self::bad_input(format!("cannot {verb} {}: {cause}", path.display()))
    }

    /// Says which option the failure came from.
    pub fn in_option(self, option: &str) -> Self {
        Self { message: format!("{option}: {}", self.message), ..self }
    }

    /// Runs `work`, and turns a panic into a fault.
    pub fn catching<T>(work: impl FnOnce() -> Result<T, Self>) -> Result<T, Self> {
        catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
            let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            Err(Self::new(Status::Fault, format!("internal fault: {}", text.unwrap_or("a panic"))))
        })
    }

    /// The failure for people, with the line at fault. `origin` is the puzzle that it belongs to, if any.
    pub fn text(&self, origin: Option<&Origin>, colour: bool) -> String {
        diagnostic::render(self, origin, colour)
    }

    /// The JSON object that stands in place of the puzzle's answer, on one line.
    pub fn json(&self, origin: &Origin) -> String {
        json::line(&self.object(origin))
    }

    pub(crate) fn object<'a>(&'a self, origin: &'a Origin) -> impl Serialize {
        #[derive(Serialize)]
        struct Object<'a> {
            #[serde(flatten)]
            origin: &'a Origin,
            error: String,
            #[serde(skip_serializing_if = "Option::is_none")]
            place: Option<&'a Place>,
        }
        let place = self.place.as_deref();
        let at = place.map(|place| format!(" (line {}, column {})", place.line, place.column));
        Object { origin, error: format!("{}{}", self.message, at.unwrap_or_default()), place }
    }
}

impl From<SolveError> for Failure {
    fn from(error: SolveError) -> Self {
        match error {
            SolveError::Limit(halt) => halt.into(),
            SolveError::Fault(_) => Self::new(Status::Fault, error),
            _ => Self::bad_input(error),
        }
    }
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Interrupted => Halt::Interrupted.into(),
            Stop::Failed(error) => error.into(),
        }
    }
}

impl From<Halt> for Failure {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Interrupted => Self::new(Status::Unsettled, "out of time, or interrupted"),
            Halt::TooManyClauses(_) => Self::bad_input(format!("{halt}; --max-clauses changes it")),
            _ => Self::bad_input(halt),
        }
    }
}

impl From<PuzzleError> for Failure {
    fn from(error: PuzzleError) -> Self {
        Self::bad_input(error)
    }
}

impl From<WriteError> for Failure {
    fn from(error: WriteError) -> Self {
        Self::bad_input(error)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_a_fault_with_its_message() {
        let failure = Failure::catching::<()>(|| panic!("cell {}", 82)).unwrap_err();
        assert_eq!((failure.status, failure.message.as_str()), (Status::Fault, "internal fault: cell 82"));
    }

    #[test]
    fn a_solution_that_fails_its_audit_is_a_fault() {
        assert_eq!(Failure::from(SolveError::Fault("breaks killer.1".into())).status, Status::Fault);
    }
}
