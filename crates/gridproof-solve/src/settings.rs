//! What steers and bounds a question.

use std::sync::Arc;

use gridproof_compile::compile::Request;
use gridproof_encode::{Interrupt, MAX_CLAUSES, Options};

use crate::backend::BackendFactory;

/// How to answer a question.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// The encodings and passes to use. `None` leaves the choice to the solver, which may try several.
    pub options: Option<Options>,
    /// Ends the work early, compiling included.
    pub interrupt: Interrupt,
    /// How many threads may work at once. With 1, the default, every run gives the same answer.
    pub threads: usize,
    /// Solutions that differ only in extra cells count as one.
    pub grid_only: bool,
    /// A formula with more clauses is refused.
    pub max_clauses: usize,
    /// What to solve with in place of varisat.
    #[doc(hidden)]
    pub backend: Option<Arc<dyn BackendFactory>>,
    /// The process ends with the answer, so a search that is no longer wanted may be left running.
    #[doc(hidden)]
    pub may_leave_threads: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            options: None,
            interrupt: Interrupt::default(),
            threads: 1,
            grid_only: false,
            max_clauses: MAX_CLAUSES,
            backend: None,
            may_leave_threads: false,
        }
    }
}

impl Settings {
    /// The same, without the costly passes unless the caller chose the encodings. Most searches are over before those
    /// have paid for themselves.
    pub(crate) fn light(&self) -> Self {
        let mut light = Options::light();
        // A solver that the caller chose does all the searching.
        light.lookahead = self.backend.is_none();
        Self { options: self.options.or(Some(light)), ..self.clone() }
    }

    /// The request to compile a puzzle just as it is written.
    #[doc(hidden)]
    pub fn request(&self) -> Request {
        let mut request = Request { grid_only: self.grid_only, ..Request::default() };
        request.settings.options = self.options.unwrap_or_default();
        request.settings.interrupt = self.interrupt.clone();
        request.settings.max_clauses = self.max_clauses;
        request
    }
}
