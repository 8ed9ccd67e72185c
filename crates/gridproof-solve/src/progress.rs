//! News from a question that is still being worked on.

use std::fmt;
use std::sync::Arc;

/// Something that is known before the answer is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event<'a> {
    /// [`why`](crate::why) has its minimal clash, as positions among the puzzle's clues, and goes on to the repairs.
    Clash(&'a [usize]),
    /// So many of the candidates, repairs, spare clues or possible lies have been decided.
    Decided {
        /// How many are decided.
        done: usize,
        /// How many there are.
        total: usize,
    },
}

type Listener = dyn Fn(Event<'_>) + Send + Sync;

/// Who is told of each [`Event`]. The default is nobody. Listening never changes an answer.
#[derive(Clone, Default)]
pub struct Progress(Option<Arc<Listener>>);

impl Progress {
    /// Calls `listener`, perhaps from several threads at once.
    pub fn to(listener: impl Fn(Event<'_>) + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(listener)))
    }

    pub(crate) fn tell(&self, event: Event<'_>) {
        self.0.iter().for_each(|listener| listener(event));
    }
}

impl fmt::Debug for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Progress").finish_non_exhaustive()
    }
}
