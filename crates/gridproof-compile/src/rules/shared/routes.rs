//! Paths through the grid, for evaluators.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;
use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::Cell;

/// A shortest path from `start` to `goal`, both included.
pub fn shortest<Node: Copy + Eq + Hash>(
    start: Node,
    goal: Node,
    next: impl Fn(Node) -> Vec<Node>,
) -> Option<Vec<Node>> {
    let mut came_from = FxHashMap::from_iter([(start, None)]);
    let mut pending = VecDeque::from([start]);
    while let Some(node) = pending.pop_front() {
        if node == goal {
            let mut path: Vec<_> = std::iter::successors(Some(goal), |node| came_from[node]).collect();
            path.reverse();
            return Some(path);
        }
        for onward in next(node) {
            if let Entry::Vacant(unseen) = came_from.entry(onward) {
                unseen.insert(Some(node));
                pending.push_back(onward);
            }
        }
    }
    None
}

/// A cell is two nodes with one arc between them, so that only one path can pass through it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Gate {
    Source,
    Into(Cell),
    OutOf(Cell),
    Sink,
}

/// As many paths as there can be that share no cell, each from one of `starts` to an exit.
pub fn disjoint(starts: &[Cell], next: impl Fn(Cell) -> Vec<Cell>, is_exit: impl Fn(Cell) -> bool) -> Vec<Vec<Cell>> {
    let arcs = |gate| match gate {
        Gate::Source => starts.iter().copied().map(Gate::Into).collect(),
        Gate::Into(cell) => vec![Gate::OutOf(cell)],
        Gate::OutOf(cell) if is_exit(cell) => vec![Gate::Sink],
        Gate::OutOf(cell) => next(cell).into_iter().map(Gate::Into).collect(),
        Gate::Sink => Vec::new(),
    };
    let mut used = FxHashSet::default();
    let mut fed_by = FxHashMap::default();
    // A new path may run backwards along an earlier one, which then takes another way.
    while let Some(path) = shortest(Gate::Source, Gate::Sink, |gate| {
        let unused = arcs(gate).into_iter().filter(|&to| !used.contains(&(gate, to)));
        unused.chain(fed_by.get(&gate).copied()).collect()
    }) {
        for step in path.windows(2) {
            if !used.remove(&(step[1], step[0])) {
                used.insert((step[0], step[1]));
            }
        }
        fed_by = used.iter().map(|&(from, to)| (to, from)).collect();
    }
    let onward = |&cell: &Cell| next(cell).into_iter().find(|&to| used.contains(&(Gate::OutOf(cell), Gate::Into(to))));
    let served = starts.iter().filter(|&&start| used.contains(&(Gate::Source, Gate::Into(start))));
    served.map(|&start| std::iter::successors(Some(start), onward).collect()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_earlier_path_makes_way() {
        let [free, bound, near, far] = [0, 1, 2, 3].map(|col| Cell::new(0, col));
        let next = |cell| match cell {
            _ if cell == free => vec![near, far],
            _ if cell == bound => vec![near],
            _ => Vec::new(),
        };
        let is_exit = |cell| cell == near || cell == far;
        assert_eq!(disjoint(&[free, bound], next, is_exit), [[free, far], [bound, near]]);
        assert_eq!(disjoint(&[free, bound], next, |cell| cell == near), [[free, near]]);
    }
}
