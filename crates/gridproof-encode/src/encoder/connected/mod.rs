//! Connectivity.

mod elimination;
mod layers;

use super::Encoder;
use crate::options::Connectivity;
use crate::{Connected, Lit};

/// Layers know how far a small set can reach, which elimination does not; for a large set they are too many.
const LAYERS_UP_TO: usize = 20;

/// A graph whose nodes are members if their literal is true. No edge touches a node that cannot be one.
struct Graph {
    members: Vec<Lit>,
    edges: Vec<(usize, usize)>,
    is_terminal: Vec<bool>,
    most: Option<usize>,
}

impl Encoder<'_> {
    pub(super) fn assert_connected(&mut self, guard: Lit, connected: &Connected, truth: bool) {
        let members = self.literals(&connected.members);
        let usable = |&(a, b): &(usize, usize)| a != b && members[a] != Lit::FALSE && members[b] != Lit::FALSE;
        let edges = connected.edges.iter().copied().filter(usable).collect();
        let mut is_terminal = vec![false; members.len()];
        connected.terminals.iter().for_each(|&node| is_terminal[node] = true);
        let graph = Graph { members, edges, is_terminal, most: connected.most };
        match self.options.connectivity {
            Connectivity::Auto if graph.most.is_some_and(|most| most <= LAYERS_UP_TO) => {
                self.connected_by_layers(guard, &graph, truth)
            }
            Connectivity::Auto | Connectivity::Elimination => self.connected_by_elimination(guard, &graph, truth),
            Connectivity::Layers => self.connected_by_layers(guard, &graph, truth),
        }
    }
}
