//! Connectivity by breadth-first search, unrolled: a literal for "within k steps of the first terminal that is a
//! member". Where the result is negated, every literal is a function of the members.
//!
//! Bounded unrolling as in Biere, Cimatti, Clarke and Zhu, "Symbolic model checking without BDDs", TACAS 1999.

use super::Graph;
use crate::Lit;
use crate::encoder::Encoder;

/// Clauses on pairs grow with the square of the graph.
const PAIRS_UP_TO: usize = 300;

impl Encoder<'_> {
    pub(super) fn connected_by_layers(&mut self, guard: Lit, graph: &Graph, truth: bool) {
        let count = graph.members.len();
        let mut around: Vec<Vec<usize>> = (0..count).map(|node| vec![node]).collect();
        for &(a, b) in &graph.edges {
            around[a].push(b);
            around[b].push(a);
        }
        let wanted = |node: usize| if graph.is_terminal[node] { graph.members[node] } else { Lit::FALSE };
        if let Some(most) = graph.most.filter(|_| truth && count <= PAIRS_UP_TO) {
            // The layers measure only from the first member, so alone they let a set be twice as wide as it can be.
            for node in (0..count).filter(|&node| wanted(node) != Lit::FALSE) {
                let is_near = within(most.saturating_sub(1), node, &around);
                (0..node)
                    .filter(|&far| !is_near[far])
                    .for_each(|far| self.clause([!guard, !wanted(node), !wanted(far)]));
            }
        }
        let mut reached = Vec::with_capacity(count);
        let mut earlier = Lit::FALSE;
        for node in 0..count {
            reached.push(self.all(&[wanted(node), !earlier]));
            earlier = self.any(&[earlier, wanted(node)]);
        }
        let longest_path = graph.members.iter().filter(|&&member| member != Lit::FALSE).count();
        for _ in 1..longest_path.min(graph.most.unwrap_or(usize::MAX)) {
            if self.halted() {
                return;
            }
            let spread = |(&member, around): (&Lit, &Vec<usize>)| {
                let near: Vec<_> = around.iter().map(|&node| reached[node]).collect();
                if truth && graph.most.is_some() {
                    return self.claim_of_reaching(member, &near);
                }
                let near = self.any(&near);
                self.all(&[member, near])
            };
            reached = graph.members.iter().zip(&around).map(spread).collect();
        }
        let cut_off: Vec<_> = (0..count).map(|node| self.all(&[wanted(node), !reached[node]])).collect();
        let split = self.any(&cut_off);
        self.clause([!guard, split.is(!truth)]);
    }

    /// A literal that implies the member and one of `near`, the first of which implies it. This propagates what a
    /// small connected set needs, without spreading each new member through all later layers.
    fn claim_of_reaching(&mut self, member: Lit, near: &[Lit]) -> Lit {
        if member == Lit::FALSE || near.iter().all(|&lit| lit == Lit::FALSE) {
            return Lit::FALSE;
        }
        // The solver tries variables false first, and a claim is best made until it fails.
        let claim = !self.fresh();
        self.clause([!claim, member]);
        self.clause([!near[0], claim]);
        self.implies_any([claim], near.iter().copied());
        claim
    }
}

/// For each node, whether it is at most so many steps from `start`.
fn within(steps: usize, start: usize, around: &[Vec<usize>]) -> Vec<bool> {
    let (mut is_reached, mut layer) = (vec![false; around.len()], vec![start]);
    for _ in 0..=steps.min(around.len()) {
        layer.retain(|&node| !std::mem::replace(&mut is_reached[node], true));
        layer = layer.iter().flat_map(|&node| &around[node]).copied().collect();
    }
    is_reached
}
