//! Finite automata over values.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::{Halt, ValueSet};

/// The most states that one automaton may have.
pub const MAX_STATES: usize = 100_000;

/// A finite automaton whose symbols are values. It may be nondeterministic.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Automaton {
    pub(crate) starts: Vec<usize>,
    pub(crate) accepting: Vec<bool>,
    pub(crate) moves: Vec<Vec<(ValueSet, usize)>>,
}

impl Automaton {
    /// An automaton with no states, which accepts nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a state and returns its number, counted from 0.
    pub fn add_state(&mut self, start: bool, accepting: bool) -> Result<usize, Halt> {
        let state = self.moves.len();
        if state >= MAX_STATES {
            return Err(Halt::TooManyStates);
        }
        self.starts.extend(start.then_some(state));
        self.accepting.push(accepting);
        self.moves.push(Vec::new());
        Ok(state)
    }

    /// Lets each of `symbols` lead from one state to another.
    ///
    /// # Panics
    /// If either state has not been added.
    pub fn add_move(&mut self, from: usize, symbols: ValueSet, to: usize) {
        assert!(to < self.moves.len(), "a move to a state that has not been added");
        match self.moves[from].iter_mut().rev().take(64).find(|(_, target)| *target == to) {
            Some((known, _)) => *known |= symbols,
            None => self.moves[from].push((symbols, to)),
        }
    }

    /// The deterministic automaton of all states that `step` reaches from `start`. A step to `None` rejects.
    pub fn explore<State: Clone + Eq + Hash>(
        symbols: ValueSet,
        start: State,
        step: impl Fn(&State, i32) -> Option<State>,
        accepts: impl Fn(&State) -> bool,
    ) -> Result<Self, Halt> {
        let mut automaton = Self::new();
        let mut numbers = FxHashMap::from_iter([(start.clone(), automaton.add_state(true, accepts(&start))?)]);
        let mut pending = vec![(0, start)];
        while let Some((from, state)) = pending.pop() {
            for symbol in symbols.iter() {
                let Some(next) = step(&state, symbol) else { continue };
                let to = match numbers.get(&next) {
                    Some(&known) => known,
                    None => {
                        let added = automaton.add_state(false, accepts(&next))?;
                        numbers.insert(next.clone(), added);
                        pending.push((added, next));
                        added
                    }
                };
                automaton.add_move(from, ValueSet::single(symbol), to);
            }
        }
        Ok(automaton)
    }
}
