//! Bounds on work that are the same on every machine and in every run.
//!
//! The unit is one look at the interrupt. varisat takes one for each block of proof that it writes, which is about a
//! millisecond of search, and compiling takes one every few thousand clauses.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use gridproof_encode::Interrupt;

use crate::{Settings, Stop};

pub const UNLIMITED: u64 = u64::MAX;

/// The efforts to spend on each of several independent questions, so that one hard one does not hold up the rest.
pub const ROUNDS: [u64; 2] = [100, UNLIMITED];

/// Starting afresh also loses what was learnt, which on a small formula costs more than the compile.
const COMPILE_BASE: u64 = 30;
const CLAUSES_PER_UNIT: u64 = 16384;

pub struct Budget {
    /// The caller's settings, with an interrupt that also fires once the budget is spent.
    pub settings: Settings,
    callers: Interrupt,
    left: Arc<AtomicU64>,
}

impl Budget {
    /// A budget that is unlimited until it is set.
    pub fn new(settings: &Settings) -> Self {
        let (callers, left) = (settings.interrupt.clone(), Arc::new(AtomicU64::new(UNLIMITED)));
        let interrupt = Interrupt::when({
            let (callers, left) = (callers.clone(), Arc::clone(&left));
            move || left.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1)).is_err() || callers.fired()
        });
        Self { settings: Settings { interrupt, ..settings.clone() }, callers, left }
    }

    /// Another program's work cannot be measured, so for it the budget stays unlimited.
    pub fn set(&self, work: u64) {
        if self.settings.backend.is_none() {
            self.left.store(work, Relaxed);
        }
    }

    pub fn grant(&self, work: u64) {
        self.set(self.left.load(Relaxed).saturating_add(work));
    }

    /// The result, or `None` if it was the budget that stopped the work.
    pub fn unless_spent<T>(&self, result: Result<T, Stop>) -> Result<Option<T>, Stop> {
        match result {
            Err(Stop::Interrupted) if !self.callers.fired() => Ok(None),
            result => result.map(Some),
        }
    }
}

/// About what it costs to start afresh on a formula like one of so many clauses.
pub fn cost_of_compiling(clauses: usize) -> u64 {
    COMPILE_BASE + clauses as u64 / CLAUSES_PER_UNIT
}
