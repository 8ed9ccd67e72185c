//! A condition as a decision diagram: its cells are read one by one, and what is left to decide is the state.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::language::terms::{Form, Term, Terms};

/// For each value that leads on: its position among the leaf's values, and the state in the next layer.
pub type Moves = Vec<(usize, usize)>;

/// The states before each leaf. No two of a layer are alike, and every path ends in the one accepting state.
pub struct Diagram {
    pub layers: Vec<Vec<Moves>>,
}

/// With more states than this, arithmetic on helper variables is the smaller.
const MAX_STATES: usize = 4000;

impl Diagram {
    /// `None` if it is too large, or takes more than `budget` steps. The leaves are all those of the condition.
    pub fn of(condition: Term, leaves: &[Term], terms: &mut Terms, budget: usize) -> Option<Self> {
        let (mut states, mut layers, mut count) = (vec![condition], Vec::new(), 0);
        let deadline = terms.work + budget;
        for &leaf in leaves {
            let Form::Leaf(order, values) = terms.form(leaf).clone() else { return None };
            let (mut layer, mut next) = (vec![Moves::new(); states.len()], FxHashMap::default());
            for (position, &value) in values.iter().enumerate() {
                let mut done = FxHashMap::from_iter([(leaf, terms.constant(value))]);
                for (&state, moves) in states.iter().zip(&mut layer) {
                    let (rest, number) = (terms.replace(state, order, &mut done), next.len());
                    if rest != Term::FALSE {
                        moves.push((position, *next.entry(rest).or_insert(number)));
                    }
                    terms.work += 1;
                    if terms.work > deadline || count + next.len() > MAX_STATES {
                        return None;
                    }
                }
            }
            states = next.into_iter().sorted_unstable_by_key(|&(_, number)| number).map(|(state, _)| state).collect();
            count += states.len();
            layers.push(layer);
        }
        Some(Self::reduced(layers))
    }

    /// Drops the states that lead nowhere, and merges those that have the same moves.
    fn reduced(mut layers: Vec<Vec<Moves>>) -> Self {
        let mut renumbered = vec![Some(0)];
        for layer in layers.iter_mut().rev() {
            let mut numbers = FxHashMap::<Moves, usize>::default();
            let renumber = |moves: Moves| {
                let moves: Moves = moves.into_iter().filter_map(|(value, to)| Some((value, renumbered[to]?))).collect();
                let number = numbers.len();
                (!moves.is_empty()).then(|| *numbers.entry(moves).or_insert(number))
            };
            renumbered = layer.drain(..).map(renumber).collect();
            layer.extend(numbers.into_iter().sorted_unstable_by_key(|&(_, number)| number).map(|(moves, _)| moves));
        }
        Self { layers }
    }

    /// The accepted rows, as positions among each leaf's values; `None` if there are more than `limit`.
    pub fn rows(&self, limit: usize) -> Option<Vec<Vec<usize>>> {
        let mut paths = vec![(Vec::new(), 0)];
        for layer in &self.layers {
            let longer = paths.iter().flat_map(|(row, state)| {
                layer.get(*state).into_iter().flatten().map(|&(value, to)| ([&row[..], &[value]].concat(), to))
            });
            paths = longer.take(limit + 1).collect();
            if paths.len() > limit {
                return None;
            }
        }
        Some(paths.into_iter().map(|(row, _)| row).collect())
    }
}
