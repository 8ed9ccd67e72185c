//! What steers and bounds a question.

use std::sync::Arc;

use gridproof_compile::compile::Request;
use gridproof_encode::{Interrupt, MAX_CLAUSES, Options};

use crate::Progress;
use crate::backend::BackendFactory;

/// What a verdict is to rest on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// The search and the SAT solver take turns, and the first answer counts.
    #[default]
    Auto,
    /// The SAT solver alone, on a formula that no propagator has touched.
    Sat,
    /// In [`check`](crate::check), each of the two must reach the verdict, however long that takes. A disagreement is a
    /// [fault](crate::SolveError::Fault). Other questions take it for `Auto`.
    Both,
}

/// How to answer a question.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// The encodings and passes to use. `None` stands for the default ones.
    pub options: Option<Options>,
    /// Ends the work early, compiling included.
    pub interrupt: Interrupt,
    /// How many threads may work at once. With 1, the default, every run gives the same answer.
    pub threads: usize,
    /// Solutions that differ only in extra cells count as one.
    pub grid_only: bool,
    /// A formula with more clauses is refused.
    pub max_clauses: usize,
    /// Which engines answer.
    pub engine: Engine,
    /// Where the search alone has shown that there is one solution or none, [`check`](crate::check) has varisat show it
    /// too, within about a quarter of a second's work. Off by default.
    pub confirm: bool,
    /// Is told what is known before the answer is.
    pub progress: Progress,
    /// Another SAT solver, which then does all the solving.
    pub backend: Option<Arc<dyn BackendFactory>>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            options: None,
            interrupt: Interrupt::default(),
            threads: 1,
            grid_only: false,
            max_clauses: MAX_CLAUSES,
            engine: Engine::Auto,
            confirm: false,
            progress: Progress::default(),
            backend: None,
        }
    }
}

impl Settings {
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
