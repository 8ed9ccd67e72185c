//! A literal for each node of the diagram and none for its edges: a node and a value imply a successor. It is
//! smaller than the encoding by edges, and propagates only forwards.
//!
//! The chain of transition constraints of Quimper and Walsh, "Global grammar constraints", CP 2006.

use crate::diagram::Diagram;
use crate::encoder::Encoder;
use crate::{IntVar, Lit};

impl Encoder<'_> {
    pub(super) fn diagram_by_states(&mut self, guard: Lit, vars: &[IntVar], diagram: &Diagram) {
        let mut nodes = vec![guard];
        for (depth, (layer, &var)) in diagram.layers.iter().zip(vars).enumerate() {
            if self.halted() {
                return;
            }
            let next = match diagram.layers.get(depth + 1) {
                Some(next) => next.iter().map(|_| self.fresh()).collect(),
                None => vec![Lit::TRUE],
            };
            for (edges, &from) in layer.iter().zip(&nodes) {
                for value in self.domain(var).iter() {
                    let is = self.is(var, value);
                    let taken = edges.iter().filter(|(values, _)| values.contains(value));
                    self.implies_any([from, is], taken.map(|&(_, target)| next[target]));
                }
            }
            nodes = next;
        }
    }
}
