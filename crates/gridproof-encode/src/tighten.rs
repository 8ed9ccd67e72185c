//! Smaller automata that say the same of some variables.

use itertools::Itertools;

use crate::diagram::Diagram;
use crate::{Automaton, Halt, Interrupt, ValueSet};

/// Each round of filtering finds less than the one before.
const MAX_ROUNDS: usize = 4;

/// The values on the paths between a node and one end of its diagram.
#[derive(Clone, Copy)]
struct Passed {
    on_every: ValueSet,
    on_some: ValueSet,
}

impl Passed {
    const AT_THE_END: Self = Self { on_every: ValueSet::EMPTY, on_some: ValueSet::EMPTY };
    const NO_PATH: Self = Self { on_every: ValueSet::ALL, on_some: ValueSet::EMPTY };

    /// Takes in the paths that lead over an edge with these values to a node.
    fn join(&mut self, values: ValueSet, node: Self) {
        self.on_every &= if values.has_several() { node.on_every } else { node.on_every | values };
        self.on_some |= node.on_some | values;
    }

    /// The values that so many steps, which all differ, can leave unused.
    fn spare(self, steps: usize) -> ValueSet {
        match self.on_some.len().cmp(&steps) {
            std::cmp::Ordering::Less => ValueSet::EMPTY,
            std::cmp::Ordering::Equal => !self.on_some,
            std::cmp::Ordering::Greater => !self.on_every,
        }
    }
}

impl Automaton {
    /// Among words of different values from the domains, it accepts the same. Moves that need a repeat are gone.
    ///
    /// The filter of Andersen, Hadzic, Hooker and Tiedemann, "A constraint store based on multivalued decision
    /// diagrams", CP 2007.
    #[doc(hidden)]
    pub fn without_repeats(&self, domains: &[ValueSet], interrupt: &Interrupt) -> Result<Self, Halt> {
        let mut diagram = Diagram::unroll(self, domains, interrupt)?;
        for _ in 0..MAX_ROUNDS {
            if !diagram.as_mut().is_some_and(remove_repeats) {
                break;
            }
            diagram = Diagram::unroll(&Self::of_diagram(diagram.as_ref())?, domains, interrupt)?;
        }
        Self::of_diagram(diagram.as_ref())
    }

    /// Among words from the domains, it accepts what any of them does. It is deterministic, and an error if that makes
    /// it much wider than they are together.
    #[doc(hidden)]
    pub fn union(automata: &[&Self], domains: &[ValueSet], interrupt: &Interrupt) -> Result<Self, Halt> {
        let mut all = Self::new();
        for automaton in automata {
            let first = all.moves.len();
            all.starts.extend(automaton.starts.iter().map(|state| first + state));
            all.accepting.extend(&automaton.accepting);
            let shifted =
                |moves: &Vec<(ValueSet, usize)>| moves.iter().map(|&(values, to)| (values, first + to)).collect();
            all.moves.extend(automaton.moves.iter().map(shifted));
        }
        let mut diagram = Diagram::unroll(&all, domains, interrupt)?;
        let width = diagram.iter().flat_map(|diagram| &diagram.layers).map(Vec::len).max().unwrap_or(0);
        // The first complement is deterministic, and the second restores the meaning.
        for _ in 0..2 {
            diagram = Diagram::complement(diagram.as_ref(), domains, 4 * width + 2, interrupt)?;
        }
        Self::of_diagram(diagram.as_ref())
    }

    fn of_diagram(diagram: Option<&Diagram>) -> Result<Self, Halt> {
        let mut automaton = Self::new();
        let Some(Diagram { layers }) = diagram else { return Ok(automaton) };
        for (depth, layer) in layers.iter().enumerate() {
            let next = automaton.moves.len() + layer.len();
            for node in layer {
                let state = automaton.add_state(depth == 0, false)?;
                let moves = node.iter().filter(|edge| !edge.0.is_empty()).map(|&(values, to)| (values, next + to));
                automaton.moves[state].extend(moves);
            }
        }
        automaton.add_state(layers.is_empty(), true)?;
        Ok(automaton)
    }
}

/// Takes from each edge the values that it has on no path without a repeat. False if there are none to see.
fn remove_repeats(diagram: &mut Diagram) -> bool {
    let length = diagram.layers.len();
    let mut after = diagram.layers.iter().map(|layer| vec![Passed::NO_PATH; layer.len()]).collect_vec();
    after.push(vec![Passed::AT_THE_END]);
    for (depth, layer) in diagram.layers.iter().enumerate().rev() {
        for (node, edges) in layer.iter().enumerate() {
            for &(values, target) in edges {
                let beyond = after[depth + 1][target];
                after[depth][node].join(values, beyond);
            }
        }
    }
    let (mut before, mut changed) = (vec![Passed::AT_THE_END], false);
    for (depth, layer) in diagram.layers.iter_mut().enumerate() {
        let mut next = vec![Passed::NO_PATH; after[depth + 1].len()];
        for (edges, &head) in layer.iter_mut().zip(&before) {
            for (values, target) in edges {
                let tail = after[depth + 1][*target];
                let fits = !head.on_every.meets(tail.on_every) && (head.on_some | tail.on_some).len() + 1 >= length;
                let spare = head.spare(depth) & tail.spare(length - depth - 1);
                let kept = if fits { *values & spare } else { ValueSet::EMPTY };
                changed |= std::mem::replace(values, kept) != kept;
                if !kept.is_empty() {
                    next[*target].join(kept, head);
                }
            }
        }
        before = next;
    }
    changed
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    fn random_values(random: &mut Random) -> ValueSet {
        (0..5).filter(|_| random.below(3) > 0).collect()
    }

    fn random_automaton(random: &mut Random) -> Automaton {
        let (mut automaton, states) = (Automaton::new(), 1 + random.below(5));
        for state in 0..states {
            automaton.add_state(state == 0 || random.coin(), random.coin()).unwrap();
        }
        for _ in 0..3 * states {
            let values = random_values(random) & random_values(random);
            automaton.add_move(random.below(states), values, random.below(states));
        }
        automaton
    }

    fn accepts(automaton: &Automaton, word: &[i32]) -> bool {
        let step = |states: Vec<usize>, &value: &i32| {
            let moves = states.iter().flat_map(|&state| &automaton.moves[state]);
            moves.filter(|edge| edge.0.contains(value)).map(|edge| edge.1).unique().collect()
        };
        word.iter().fold(automaton.starts.clone(), step).iter().any(|&state| automaton.accepting[state])
    }

    #[test]
    fn tighter_automata_accept_the_same_words() {
        let (mut random, never) = (Random::new(2026), Interrupt::default());
        let (mut repeats_dropped, mut united) = (0, 0);
        for _ in 0..600 {
            let domains = (0..random.below(6)).map(|_| random_values(&mut random)).collect_vec();
            let [first, second] = [(); 2].map(|()| random_automaton(&mut random));
            let distinct = first.without_repeats(&domains, &never).unwrap();
            let union = Automaton::union(&[&first, &second], &domains, &never).ok();
            united += usize::from(union.is_some());
            for word in domains.iter().map(|domain| domain.iter().collect_vec()).multi_cartesian_product() {
                let [before, after] = [&first, &distinct].map(|automaton| accepts(automaton, &word));
                assert!(before == after || before && !word.iter().all_unique(), "{first:?}, {word:?}");
                repeats_dropped += usize::from(before != after);
                let expected = before || accepts(&second, &word);
                assert!(union.iter().all(|union| accepts(union, &word) == expected), "{first:?}, {second:?}, {word:?}");
            }
        }
        assert!(repeats_dropped > 100 && united > 500, "{repeats_dropped}, {united}");
    }
}
