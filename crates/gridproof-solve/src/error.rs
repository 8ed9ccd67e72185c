//! Why a question got no answer.

use gridproof_encode::Halt;

/// A failure. Running out of time is none: it gives an answer that is marked as unknown or inexact.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The puzzle is past a limit.
    #[error(transparent)]
    Limit(Halt),
    /// Another program, used as the solver, is missing or misbehaved.
    #[error("{0}")]
    Solver(String),
    /// A fault of ours, such as a solution that fails the plain evaluators.
    #[error("internal fault: {0}")]
    Fault(String),
}

/// Why work ended early. Questions pass it up with `?`, and keep what they had proved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    /// The [`Interrupt`](gridproof_encode::Interrupt) fired.
    #[error("interrupted")]
    Interrupted,
    /// Something went wrong.
    #[error(transparent)]
    Failed(SolveError),
}

impl Stop {
    /// Whether the work ran to its end; an error only if it failed.
    pub fn finished(result: Result<(), Self>) -> Result<bool, SolveError> {
        match result {
            Ok(()) => Ok(true),
            Err(Self::Interrupted) => Ok(false),
            Err(Self::Failed(error)) => Err(error),
        }
    }

    /// A [`SolveError::Fault`].
    pub fn fault(message: impl Into<String>) -> Self {
        Self::Failed(SolveError::Fault(message.into()))
    }
}

impl From<Halt> for Stop {
    fn from(halt: Halt) -> Self {
        if halt == Halt::Interrupted { Self::Interrupted } else { Self::Failed(SolveError::Limit(halt)) }
    }
}

impl From<SolveError> for Stop {
    fn from(error: SolveError) -> Self {
        Self::Failed(error)
    }
}
