//! Conflict-driven search above a floor of fixed decisions.

use gridproof_encode::{Halt, Lit};

use super::Cdcl;
use super::propagate::Conflict;
use super::trail::{Choice, Reason};
use crate::Limit;

/// How many decisions and conflicts pass between two looks at the interrupt.
const POLL_INTERVAL: u64 = 128;
/// The conflicts before the first restart.
const PATIENCE: u64 = 100;
/// The most conflicts on the way to a model that counts as easy to find.
const EASY: u64 = 5;
/// The conflicts between later restarts, as a multiple of the Luby sequence.
const RESTART_SCALE: u64 = 100;
/// The number of learnt clauses kept grows with the square root of the strain, between two bounds.
const ROOM_GROWTH: u64 = 20;
const MIN_ROOM: u64 = 2000;
const MAX_ROOM: u64 = 40_000;

impl Cdcl {
    /// Extends the trail to a model, or shows that there is none with the decisions that it has now. `None` if the
    /// limit comes first.
    ///
    /// Most searches are over after a few conflicts, and for those it pays to decide the preferences or the answer
    /// variables first. One that lasts restarts, and from then on decides whichever variable is most active.
    pub(super) fn search(&mut self, limit: Limit) -> Result<Option<bool>, Halt> {
        let (floor, until) = (self.trail.level(), self.work.saturating_add(limit.0));
        let (mut conflicts, mut restarts, mut next_restart) = (0u64, 0, PATIENCE);
        loop {
            self.steps += 1;
            if self.steps.is_multiple_of(POLL_INTERVAL) {
                self.interrupt.check()?;
            }
            if let Some(conflict) = self.propagate() {
                if self.trail.level() == floor {
                    self.contradictory |= floor == 0;
                    return Ok(Some(false));
                }
                conflicts += 1;
                self.learn(conflict, floor);
            } else if self.trail.is_complete() {
                self.strain -= self.strain / 16;
                self.preferences.note_model(conflicts <= EASY);
                return Ok(Some(true));
            } else if self.work >= until {
                return Ok(None);
            } else if conflicts >= next_restart {
                restarts += 1;
                next_restart = conflicts + RESTART_SCALE * luby(restarts);
                self.backtrack(floor);
            } else if let Some((lit, choice)) = (restarts == 0).then(|| self.guided()).flatten() {
                self.decide(lit, choice);
            } else if let Some(lit) = self.most_active() {
                self.decide(lit, Choice::Other);
            }
        }
    }

    fn guided(&mut self) -> Option<(Lit, Choice)> {
        if self.domains.is_empty() {
            return Some((self.preferences.next(&self.trail)?, Choice::Other));
        }
        match self.domains.choose(&self.trail, &self.activity) {
            Some(lit) => Some((lit, Choice::Answer)),
            None => Some((self.trail.any_open()?, Choice::Other)),
        }
    }

    fn most_active(&mut self) -> Option<Lit> {
        let saved = std::iter::from_fn(|| self.activity.pop()).map(|variable| self.trail.saved(variable));
        saved.into_iter().find(|&lit| self.trail.is_open(lit))
    }

    /// Learns a clause from a conflict above the floor, and jumps back, no further than the floor.
    fn learn(&mut self, conflict: Conflict, floor: usize) {
        let glue = self.analysis.run(conflict, &self.trail, &self.clauses, &mut self.activity);
        self.activity.decay();
        self.strain += 1;
        self.work += 40 * self.analysis.learnt.len() as u64;
        let room = (MIN_ROOM + ROOM_GROWTH * self.strain.isqrt()).min(MAX_ROOM);
        self.clauses.forget_beyond(room as usize, &mut self.trail);
        let asserting = self.analysis.learnt[0];
        let (reason, jump) = match self.analysis.learnt.get(1) {
            Some(&second) => {
                (Reason::Clause(self.clauses.add(&self.analysis.learnt, glue)), self.trail.level_of(second))
            }
            None => {
                self.units.push(asserting);
                (Reason::FACT, 0)
            }
        };
        self.backtrack(jump.max(floor));
        self.trail.assign(asserting, reason);
    }
}

/// 1, 1, 2, 1, 1, 2, 4, …, counted from 1 (Luby, Sinclair and Zuckerman, 1993).
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}
