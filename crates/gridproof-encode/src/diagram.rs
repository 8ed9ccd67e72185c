//! Decision diagrams: an automaton unrolled over a fixed number of variables.

use rustc_hash::FxHashMap;

use crate::{Automaton, Halt, Interrupt, MAX_STATES, ValueSet};

/// The edges out of a node: values, and a node of the next layer. Sorted by node, each node once.
pub type Node = Vec<(ValueSet, usize)>;

/// More nodes than this in all layers together could not be encoded within any sensible number of clauses.
const MAX_NODES: usize = 100 * MAX_STATES;

/// A layered graph whose paths spell the accepted words. Every node lies on such a path.
///
/// The first layer has one node, and the edges of the last lead to node 0, the goal.
#[derive(Clone, Debug)]
pub struct Diagram {
    pub layers: Vec<Vec<Node>>,
}

impl Diagram {
    /// The words of the automaton that take one value from each domain; `None` if there is none.
    pub fn unroll(automaton: &Automaton, domains: &[ValueSet], interrupt: &Interrupt) -> Result<Option<Self>, Halt> {
        let mut layers = Vec::with_capacity(domains.len());
        let mut states = automaton.starts.clone();
        let mut places = vec![usize::MAX; automaton.moves.len()];
        let mut size = 0;
        for &domain in domains {
            let mut next = Vec::new();
            let mut layer: Vec<Node> = Vec::with_capacity(states.len());
            for &state in &states {
                let moves = automaton.moves[state].iter().filter(|(symbols, _)| symbols.meets(domain));
                let edges = moves.map(|&(symbols, target)| {
                    if places[target] == usize::MAX {
                        places[target] = next.len();
                        next.push(target);
                    }
                    (symbols & domain, places[target])
                });
                layer.push(edges.collect());
            }
            next.iter().for_each(|&state| places[state] = usize::MAX);
            if layers.is_empty() {
                layer = vec![layer.concat()];
            }
            size += layer.len();
            if size > MAX_NODES {
                return Err(Halt::TooManyStates);
            }
            interrupt.check()?;
            layers.push(layer);
            states = next;
        }
        Ok(Self::reduced(layers, states.iter().map(|&state| automaton.accepting[state]).collect()))
    }

    /// The rows that take one value from each domain; `None` if there is none.
    pub fn of_rows(rows: &[Vec<i32>], domains: &[ValueSet]) -> Option<Self> {
        let mut layers: Vec<Vec<Node>> = vec![Vec::new(); domains.len() + 1];
        layers[0].push(Node::new());
        let mut any = false;
        for row in rows.iter().filter(|row| row.iter().zip(domains).all(|(&value, domain)| domain.contains(value))) {
            any = true;
            let mut node = 0;
            for (depth, &value) in row.iter().enumerate() {
                node = match layers[depth][node].iter().find(|(values, _)| values.contains(value)) {
                    Some(&(_, child)) => child,
                    None => {
                        let child = layers[depth + 1].len();
                        layers[depth + 1].push(Node::new());
                        layers[depth][node].push((ValueSet::single(value), child));
                        child
                    }
                };
            }
        }
        let leaves = layers.pop().unwrap_or_default();
        Self::reduced(layers, vec![any; leaves.len()])
    }

    /// The words over the domains that `diagram` does not spell; `None` if there is none.
    pub fn complement(
        diagram: Option<&Self>,
        domains: &[ValueSet],
        max_width: usize,
        interrupt: &Interrupt,
    ) -> Result<Option<Self>, Halt> {
        let mut layers = Vec::with_capacity(domains.len());
        let mut subsets: Vec<Vec<usize>> = vec![diagram.iter().map(|_| 0).collect()];
        for (depth, domain) in domains.iter().enumerate() {
            let nodes = diagram.map_or(&[][..], |diagram| &diagram.layers[depth]);
            let mut places = FxHashMap::default();
            let mut next = Vec::new();
            let mut layer = Vec::with_capacity(subsets.len());
            for subset in &subsets {
                let edges = domain.iter().map(|value| {
                    let edges = subset.iter().flat_map(|&node| &nodes[node]);
                    let mut targets: Vec<_> = edges.filter(|edge| edge.0.contains(value)).map(|edge| edge.1).collect();
                    targets.sort_unstable();
                    targets.dedup();
                    let place = places.entry(targets).or_insert_with_key(|targets| {
                        next.push(targets.clone());
                        next.len() - 1
                    });
                    (ValueSet::single(value), *place)
                });
                layer.push(edges.collect());
                if next.len() > max_width {
                    return Err(Halt::TooManyStates);
                }
            }
            interrupt.check()?;
            layers.push(layer);
            subsets = next;
        }
        Ok(Self::reduced(layers, subsets.iter().map(Vec::is_empty).collect()))
    }

    /// Drops the nodes that reach no accepting end, and merges those with the same edges. Every node of `layers`
    /// must be reachable from the single node of the first.
    pub fn reduced(mut layers: Vec<Vec<Node>>, accepting: Vec<bool>) -> Option<Self> {
        let mut renamed: Vec<Option<usize>> = accepting.iter().map(|&accepts| accepts.then_some(0)).collect();
        for layer in layers.iter_mut().rev() {
            let mut places: FxHashMap<Node, usize> = FxHashMap::default();
            let mut kept = Vec::new();
            let rename = |mut node: Node| {
                node.retain_mut(|edge| renamed[edge.1].map(|target| edge.1 = target).is_some());
                node.sort_unstable_by_key(|edge| edge.1);
                node.dedup_by(|later, earlier| {
                    let same = later.1 == earlier.1;
                    if same {
                        earlier.0 |= later.0;
                    }
                    same
                });
                (!node.is_empty()).then(|| {
                    *places.entry(node).or_insert_with_key(|node| {
                        kept.push(node.clone());
                        kept.len() - 1
                    })
                })
            };
            renamed = std::mem::take(layer).into_iter().map(rename).collect();
            *layer = kept;
        }
        renamed.iter().any(Option::is_some).then_some(Self { layers })
    }
}
