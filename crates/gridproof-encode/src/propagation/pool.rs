//! What the threads that look ahead share: the parts of the task that none has begun, and what all have found.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::probing::Part;
use crate::ValueSet;

#[derive(Default)]
pub struct State {
    pub parts: Vec<Part>,
    /// How many parts have been made, and how many of those are finished.
    pub made: usize,
    pub finished: usize,
    pub work: u64,
    pub progress: f64,
    pub solutions: Vec<Vec<ValueSet>>,
    /// Every solution lies within these.
    pub bounds: Vec<ValueSet>,
    /// Some thread has left, so the others are to leave too.
    pub is_over: bool,
}

pub struct Pool {
    state: Mutex<State>,
    changed: Condvar,
}

/// A thread's place in the pool. Leaving it for any reason, a panic included, ends the work of all.
pub struct Seat<'a>(&'a Pool);

impl Pool {
    pub fn new(bounds: Vec<ValueSet>) -> Self {
        let parts = vec![Part { domains: bounds.clone(), share: 1.0 }];
        Self { state: Mutex::new(State { parts, made: 1, bounds, ..State::default() }), changed: Condvar::new() }
    }

    pub fn seat(&self) -> Seat<'_> {
        Seat(self)
    }

    pub fn into_state(self) -> State {
        self.state.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Seat<'_> {
    pub fn state(&self) -> MutexGuard<'_, State> {
        self.0.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for a part, unless all are finished.
    pub fn take(&self) -> Option<Part> {
        let must_wait = |state: &mut State| !state.is_over && state.parts.is_empty() && state.finished < state.made;
        let mut state = self.0.changed.wait_while(self.state(), must_wait).unwrap_or_else(PoisonError::into_inner);
        if state.is_over { None } else { state.parts.pop() }
    }

    pub fn offer(&self, state: &mut State, part: Part) {
        state.parts.push(part);
        state.made += 1;
        self.0.changed.notify_one();
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        self.state().is_over = true;
        self.0.changed.notify_all();
    }
}
