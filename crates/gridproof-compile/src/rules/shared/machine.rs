//! A finite automaton as a puzzle states it, and its spelling.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use gridproof_encode::{Automaton, MAX_STATES, ValueSet};
use itertools::Itertools;

use crate::SpellingError;
use crate::board::cell::serde_as_text;

/// A nondeterministic automaton over digits. Clones share it, as many clues often do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Machine(Arc<Parts>);

#[derive(Debug, PartialEq, Eq)]
struct Parts {
    starts: Vec<usize>,
    accepting: Vec<usize>,
    /// For each state, its targets in ascending order, each with the symbols that lead there.
    moves: Vec<Vec<(ValueSet, usize)>>,
    automaton: Arc<Automaton>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the automaton is over the limit of 100,000 states")]
pub struct TooManyStates;

impl Machine {
    /// The symbol between two segments. No cell can hold it.
    pub const SEPARATOR: i32 = 63;

    /// A move is a state, a digit or the separator, and the next state. States count from 0.
    pub fn new(
        starts: impl IntoIterator<Item = usize>,
        accepting: impl IntoIterator<Item = usize>,
        moves: impl IntoIterator<Item = (usize, i32, usize)>,
    ) -> Result<Self, TooManyStates> {
        let moves = moves.into_iter().map(|(from, symbol, to)| (from, ValueSet::single(symbol), to));
        Self::from_sets(starts.into_iter().collect(), accepting.into_iter().collect(), moves.collect())
    }

    fn from_sets(
        starts: Vec<usize>,
        accepting: Vec<usize>,
        mut listed: Vec<(usize, ValueSet, usize)>,
    ) -> Result<Self, TooManyStates> {
        let [starts, accepting] = [starts, accepting].map(|states| states.into_iter().sorted().dedup().collect_vec());
        listed.retain(|(_, symbols, _)| !symbols.is_empty());
        listed.sort_unstable_by_key(|&(from, _, to)| (from, to));
        let named = listed.iter().flat_map(|(from, _, to)| [from, to]).chain(&starts).chain(&accepting);
        let states = named.max().map_or(0, |last| last.saturating_add(1));
        if states > MAX_STATES {
            return Err(TooManyStates);
        }
        let mut automaton = Automaton::new();
        for state in 0..states {
            let is_in = |states: &[usize]| states.binary_search(&state).is_ok();
            automaton.add_state(is_in(&starts), is_in(&accepting)).map_err(|_| TooManyStates)?;
        }
        let mut moves = vec![Vec::new(); states];
        for parallel in listed.chunk_by(|a, b| (a.0, a.2) == (b.0, b.2)) {
            let (from, _, to) = parallel[0];
            let symbols = parallel.iter().map(|&(_, symbols, _)| symbols).collect();
            automaton.add_move(from, symbols, to);
            moves[from].push((symbols, to));
        }
        Ok(Self(Arc::new(Parts { starts, accepting, moves, automaton: Arc::new(automaton) })))
    }

    /// Ascending.
    pub fn starts(&self) -> &[usize] {
        &self.0.starts
    }

    /// Ascending.
    pub fn accepting(&self) -> &[usize] {
        &self.0.accepting
    }

    /// For each state, its targets, each with the symbols that lead there.
    pub fn moves(&self) -> &[Vec<(ValueSet, usize)>] {
        &self.0.moves
    }

    pub fn automaton(&self) -> Arc<Automaton> {
        Arc::clone(&self.0.automaton)
    }

    pub fn accepts(&self, word: &[i32]) -> bool {
        let reached = word.iter().fold(self.starts().to_vec(), |states, &symbol| {
            let moves = states.iter().flat_map(|&state| &self.moves()[state]);
            moves.filter(|(symbols, _)| symbols.contains(symbol)).map(|&(_, to)| to).unique().collect()
        });
        reached.iter().any(|state| self.accepting().contains(state))
    }
}

fn read_state(text: &str) -> Result<usize, SpellingError> {
    text.trim().parse().map_err(|_| SpellingError::new(text, "the number of a state"))
}

/// Reads `1-3,7,|>2`.
fn read_move(text: &str) -> Option<(ValueSet, usize)> {
    let digit = |text: &str| text.parse().ok().filter(|digit| (0..Machine::SEPARATOR).contains(digit));
    let item = |text: &str| match text.split_once('-') {
        Some((low, high)) => Some(ValueSet::range(digit(low)?, digit(high)?)).filter(|range| !range.is_empty()),
        None if text == "|" => Some(ValueSet::single(Machine::SEPARATOR)),
        None => digit(text).map(ValueSet::single),
    };
    let (symbols, to) = text.split_once('>')?;
    Some((symbols.split(',').map(item).collect::<Option<_>>()?, to.parse().ok()?))
}

impl FromStr for Machine {
    type Err = SpellingError;
    fn from_str(text: &str) -> Result<Self, SpellingError> {
        let (mut starts, mut accepting, mut moves) = (Vec::new(), Vec::new(), Vec::new());
        for statement in text.split([';', '\n']).map(str::trim).filter(|statement| !statement.is_empty()) {
            if let Some((from, listed)) = statement.split_once(':') {
                let from = read_state(from)?;
                for item in listed.split_whitespace() {
                    let (symbols, to) =
                        read_move(item).ok_or_else(|| SpellingError::new(item, "a move such as 1-3,7>2"))?;
                    moves.push((from, symbols, to));
                }
                continue;
            }
            let mut words = statement.split_whitespace();
            let states = match words.next() {
                Some("start") => &mut starts,
                Some("accept") => &mut accepting,
                _ => {
                    return Err(SpellingError::new(
                        statement,
                        "a statement such as `start 0`, `accept 1` or `0: 1-3>1`",
                    ));
                }
            };
            states.extend(words.map(read_state).collect::<Result<Vec<_>, _>>()?);
        }
        Self::from_sets(starts, accepting, moves)
            .map_err(|_| SpellingError::new(text, "within the limit of 100,000 states"))
    }
}

fn spell(symbols: ValueSet) -> String {
    let digits = (symbols - ValueSet::single(Machine::SEPARATOR)).iter().collect_vec();
    let runs = digits.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [low, .., high] => format!("{low}-{high}"),
        _ => run[0].to_string(),
    });
    runs.chain(symbols.contains(Machine::SEPARATOR).then(|| "|".into())).join(",")
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "start {}; accept {}", self.starts().iter().join(" "), self.accepting().iter().join(" "))?;
        for (from, moves) in self.moves().iter().enumerate().filter(|(_, moves)| !moves.is_empty()) {
            write!(f, "; {from}:")?;
            moves.iter().try_for_each(|&(symbols, to)| write!(f, " {}>{to}", spell(symbols)))?;
        }
        Ok(())
    }
}

serde_as_text!(Machine);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_machine_is_written_in_one_way_and_reads_back() {
        let machine: Machine = "accept 2\nstart 1 0; 0: 3>1 |,7>2 1-2>1".parse().unwrap();
        assert_eq!(machine.to_string(), "start 0 1; accept 2; 0: 1-3>1 7,|>2");
        assert_eq!(machine.to_string().parse(), Ok(machine.clone()));
        assert!(machine.accepts(&[7]) && !machine.accepts(&[3]) && !machine.accepts(&[]));
    }

    #[test]
    fn faults_are_named() {
        for (text, cause) in
            [("begin 0", "statement"), ("0: 3-1>1", "move"), ("x: 1>1", "state"), ("start 100000", "limit")]
        {
            assert!(text.parse::<Machine>().unwrap_err().to_string().contains(cause), "{text}");
        }
    }
}
