//! Connectivity by vertex elimination, with no witness: every literal is a function of the members.
//!
//! Nodes leave the graph one by one, and the neighbours of each become linked if both were linked to it. A member
//! that leaves with no link is the last of its component, so the components can be counted.
//!
//! After Rankooh and Rintanen, "Propositional encodings of acyclicity and reachability by using vertex
//! elimination", AAAI 2022.

use std::collections::{BTreeMap, BTreeSet};

use super::Graph;
use crate::Lit;
use crate::encoder::Encoder;

impl Encoder<'_> {
    pub(super) fn connected_by_elimination(&mut self, guard: Lit, graph: &Graph, truth: bool) {
        let count = graph.members.len();
        // For each pair that may be linked, the ways in which it may be.
        let mut ways: Vec<BTreeMap<usize, Vec<Lit>>> = vec![BTreeMap::new(); count];
        for &(a, b) in &graph.edges {
            let both = self.all(&[graph.members[a], graph.members[b]]);
            add_way(&mut ways, a, b, both);
        }
        let mut inherited: Vec<Vec<Lit>> = vec![Vec::new(); count];
        let mut remaining: BTreeSet<usize> = (0..count).collect();
        let mut last_of_component = Vec::new();
        while let Some(node) = remaining.iter().copied().min_by_key(|&node| ways[node].len()) {
            if self.halted() {
                return;
            }
            remaining.remove(&node);
            let links: Vec<_> =
                std::mem::take(&mut ways[node]).into_iter().map(|(other, ways)| (other, self.any(&ways))).collect();
            let has_terminal = if graph.is_terminal[node] { graph.members[node] } else { self.any(&inherited[node]) };
            for (index, &(a, link)) in links.iter().enumerate() {
                ways[a].remove(&node);
                self.clause([!link, graph.members[a]]);
                self.clause([!link, graph.members[node]]);
                if !graph.is_terminal[a] {
                    inherited[a].push(self.all(&[has_terminal, link]));
                }
                for &(b, other_link) in &links[..index] {
                    let through = self.all(&[link, other_link]);
                    add_way(&mut ways, a, b, through);
                }
            }
            let alone: Vec<_> = links.iter().map(|&(_, link)| !link).chain([has_terminal]).collect();
            last_of_component.push(self.all(&alone));
        }
        last_of_component.retain(|&lit| lit != Lit::FALSE);
        if truth {
            self.at_most_one(guard, &last_of_component);
        } else {
            let components = self.number_of(&last_of_component);
            let several = self.number_at_least(components, 2);
            self.clause([!guard, several]);
        }
    }
}

fn add_way(ways: &mut [BTreeMap<usize, Vec<Lit>>], a: usize, b: usize, way: Lit) {
    ways[a].entry(b).or_default().push(way);
    ways[b].entry(a).or_default().push(way);
}
