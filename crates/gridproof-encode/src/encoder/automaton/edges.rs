//! A literal for each node and edge of the diagram. Unit propagation removes every value that lies on no path.
//!
//! Bacchus, "GAC via unit propagation", CP 2007.

use crate::diagram::Diagram;
use crate::encoder::Encoder;
use crate::{IntVar, Lit, ValueSet};

impl Encoder<'_> {
    pub(super) fn diagram_by_edges(&mut self, guard: Lit, vars: &[IntVar], diagram: &Diagram) {
        let mut nodes = vec![guard];
        for (depth, (layer, &var)) in diagram.layers.iter().zip(vars).enumerate() {
            if self.halted() {
                return;
            }
            let width = diagram.layers.get(depth + 1).map_or(1, Vec::len);
            let mut arrivals = vec![0; width];
            layer.iter().flatten().for_each(|&(_, target)| arrivals[target] += 1);
            let mut targets = vec![(width == 1).then_some(guard); width];
            let mut incoming = vec![Vec::new(); width];
            let mut edges: Vec<(ValueSet, Lit)> = Vec::new();
            for (node, &from) in layer.iter().zip(&nodes) {
                let first_edge = edges.len();
                let carried: ValueSet = node.iter().map(|edge| edge.0).collect();
                let deterministic = carried.len() == node.iter().map(|edge| edge.0.len()).sum();
                for &(values, target) in node {
                    // The only edge out of a node, or into one, is that node.
                    let edge = if node.len() == 1 { from } else { self.fresh() };
                    let to = match targets[target] {
                        Some(known) => known,
                        None if arrivals[target] == 1 => edge,
                        None => self.fresh(),
                    };
                    targets[target] = Some(to);
                    for end in [from, to].into_iter().filter(|&end| end != edge) {
                        self.clause([!edge, end]);
                    }
                    let fits = self.within(var, values);
                    self.clause([!edge, fits]);
                    if deterministic && node.len() > 1 {
                        self.clause([!from, !fits, edge]);
                    }
                    incoming[target].push(edge);
                    edges.push((values, edge));
                }
                if node.len() > 1 {
                    self.implies_any([from], edges[first_edge..].iter().map(|&(_, edge)| edge));
                }
            }
            nodes = targets.into_iter().flatten().collect();
            for (&to, incoming) in nodes.iter().zip(incoming).filter(|(to, incoming)| !incoming.contains(to)) {
                self.implies_any([to], incoming);
            }
            for value in self.domain(var).iter() {
                let is = self.is(var, value);
                let carriers = edges.iter().filter(|(values, _)| values.contains(value));
                self.implies_any([guard, is], carriers.map(|&(_, edge)| edge));
            }
        }
    }
}
