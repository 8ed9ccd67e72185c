//! Why each value was removed.

use super::{Change, Culprit, Network};
use crate::{IntVar, Origin};

/// What a change of a domain follows from, besides the changes before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// [`Network::restrict`], or whatever was known when the log was started.
    Caller,
    /// A statement of this origin.
    Statement(Origin),
    /// This variable has one value left, and differs from the one that changed.
    Peer(IntVar),
    /// A value has one place left in this house, by its number in [`Facts::houses`](crate::facts::Facts::houses).
    House(usize),
}

impl Network {
    /// From now on, keeps the cause of each change. Call it before adding the statements.
    pub fn start_log(&mut self) {
        self.store.causes = Some(vec![Cause::Caller; self.store.mark()]);
    }

    /// The changes that are in force, in order. Empty unless the log was started.
    pub fn log(&self) -> impl DoubleEndedIterator<Item = (Change, Cause)> {
        let causes = self.store.causes.as_deref().unwrap_or_default();
        self.store.since(0).iter().copied().zip(causes.iter().copied())
    }

    /// What reported the last conflict of propagation; `None` if a logged change took a variable's last value.
    pub fn conflict(&self) -> Option<Cause> {
        match self.culprit {
            Culprit::Propagator(index) => self.origins.get(index).copied().map(Cause::Statement),
            Culprit::House(house) => Some(Cause::House(house)),
            Culprit::Var(_) => None,
        }
    }
}
