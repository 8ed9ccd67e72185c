//! From a pattern to an automaton: Thompson's construction, then the removal of its empty moves.

use gridproof_encode::{Automaton, ValueSet};

use super::Pattern;

/// The most steps that building one automaton may take, which also bounds its moves.
const MAX_STEPS: usize = 2_000_000;
/// The node in which every match ends.
const END: usize = 0;

enum Node {
    Read(ValueSet, usize),
    Fork(Vec<usize>),
}

struct Graph {
    nodes: Vec<Node>,
    steps_left: usize,
}

impl Pattern {
    /// An automaton that accepts the words that match; `None` if it is over the limits.
    pub fn automaton(&self) -> Option<Automaton> {
        let mut graph = Graph { nodes: vec![Node::Fork(Vec::new())], steps_left: MAX_STEPS };
        let entry = graph.lead(self, END)?;
        graph.without_forks(entry)
    }
}

impl Graph {
    fn spend(&mut self) -> Option<()> {
        self.steps_left.checked_sub(1).map(|left| self.steps_left = left)
    }

    fn add(&mut self, node: Node) -> usize {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    /// A node from which the matches of the pattern lead to `next`.
    fn lead(&mut self, pattern: &Pattern, next: usize) -> Option<usize> {
        self.spend()?;
        match pattern {
            Pattern::Symbol(digits) => Some(self.add(Node::Read(*digits, next))),
            Pattern::Sequence(parts) => parts.iter().try_rfold(next, |next, part| self.lead(part, next)),
            Pattern::Choice(options) => {
                let entries = options.iter().map(|option| self.lead(option, next)).collect::<Option<_>>()?;
                Some(self.add(Node::Fork(entries)))
            }
            Pattern::Repeat { body, least, most: Some(most) } => {
                let optional = (*least..*most).try_fold(next, |later, _| {
                    let once_more = self.lead(body, later)?;
                    Some(self.add(Node::Fork(vec![once_more, next])))
                })?;
                (0..*least).try_fold(optional, |later, _| self.lead(body, later))
            }
            Pattern::Repeat { body, least, most: None } => {
                let again = self.add(Node::Fork(Vec::new()));
                let last = self.lead(body, again)?;
                self.nodes[again] = Node::Fork(vec![last, next]);
                (1..*least).try_fold(if *least == 0 { again } else { last }, |later, _| self.lead(body, later))
            }
        }
    }

    /// The states are the entry and the nodes that a digit leads to.
    fn without_forks(mut self, entry: usize) -> Option<Automaton> {
        let mut state_of = vec![None; self.nodes.len()];
        let mut seen_from = vec![usize::MAX; self.nodes.len()];
        let (mut roots, mut moves, mut automaton) = (vec![entry], Vec::new(), Automaton::new());
        state_of[entry] = Some(0);
        let mut state = 0;
        while let Some(&root) = roots.get(state) {
            let mut pending = vec![root];
            while let Some(node) = pending.pop() {
                self.spend()?;
                match &self.nodes[node] {
                    _ if std::mem::replace(&mut seen_from[node], state) == state => {}
                    Node::Fork(branches) => pending.extend(branches),
                    &Node::Read(digits, next) => {
                        let to = *state_of[next].get_or_insert_with(|| {
                            roots.push(next);
                            roots.len() - 1
                        });
                        moves.push((state, digits, to));
                    }
                }
            }
            automaton.add_state(state == 0, seen_from[END] == state).ok()?;
            state += 1;
        }
        moves.into_iter().for_each(|(from, digits, to)| automaton.add_move(from, digits, to));
        Some(automaton)
    }
}
