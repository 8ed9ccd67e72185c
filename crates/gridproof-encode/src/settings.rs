//! What steers and bounds an encoding run.

use std::fmt;
use std::sync::Arc;

use crate::{MAX_STATES, Options};

/// The default bound on the clauses of one formula.
pub const MAX_CLAUSES: usize = 50_000_000;

/// How to encode, and when to give up.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// The encodings and passes to use.
    pub options: Options,
    /// Asked now and then whether to stop.
    pub interrupt: Interrupt,
    /// Encoding fails on exceeding this many clauses.
    pub max_clauses: usize,
    /// Gives each declared value of each answer variable a Boolean variable of its own, numbered from 1 in order of
    /// declaration, even where the value is known. Other programs need this to read a model.
    pub explicit_answers: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            options: Options::default(),
            interrupt: Interrupt::default(),
            max_clauses: MAX_CLAUSES,
            explicit_answers: false,
        }
    }
}

/// The caller's way to stop long work, such as a deadline or Ctrl-C. The default never fires.
#[derive(Clone, Default)]
pub struct Interrupt(Option<Arc<dyn Fn() -> bool + Send + Sync>>);

impl Interrupt {
    /// Fires once `test` returns true. It is called often, and must stay true from then on.
    pub fn when(test: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(test)))
    }

    /// Whether work should stop.
    pub fn fired(&self) -> bool {
        self.0.as_ref().is_some_and(|test| test())
    }

    /// As [`Self::fired`], for a loop of small steps: it asks only after each thousand, so a short loop always ends.
    pub fn fired_after(&self, steps: usize) -> bool {
        steps % 1000 == 999 && self.fired()
    }

    /// [`Halt::Interrupted`] if work should stop.
    pub fn check(&self) -> Result<(), Halt> {
        if self.fired() { Err(Halt::Interrupted) } else { Ok(()) }
    }
}

impl fmt::Debug for Interrupt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Interrupt").finish_non_exhaustive()
    }
}

/// Why there is no formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Halt {
    /// The [`Interrupt`] fired.
    #[error("interrupted")]
    Interrupted,
    /// The formula outgrew [`Settings::max_clauses`].
    #[error("the formula needs more than the limit of {0} clauses")]
    TooManyClauses(usize),
    /// An automaton outgrew [`MAX_STATES`].
    #[error("an automaton needs more than the limit of {MAX_STATES} states")]
    TooManyStates,
}
