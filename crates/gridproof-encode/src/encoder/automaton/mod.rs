//! Automata, unrolled into decision diagrams.

mod edges;
mod states;

use super::Encoder;
use crate::diagram::Diagram;
use crate::options::Automata;
use crate::{Automaton, IntVar, Lit, MAX_STATES};

impl Encoder<'_> {
    pub(super) fn assert_accepted(&mut self, guard: Lit, vars: &[IntVar], automaton: &Automaton, truth: bool) {
        let unrolled = Diagram::unroll(automaton, &self.domains_of(vars), &self.settings.interrupt);
        if let Some(diagram) = self.unless_halted(unrolled) {
            self.assert_diagram(guard, vars, diagram, truth);
        }
    }

    /// Asserts that the variables spell, or if not `truth` do not spell, a path. `None` has no paths.
    pub(super) fn assert_diagram(&mut self, guard: Lit, vars: &[IntVar], mut diagram: Option<Diagram>, truth: bool) {
        // The path is a witness, so "no path" is stated as a path through the complement.
        if !truth {
            let complement =
                Diagram::complement(diagram.as_ref(), &self.domains_of(vars), MAX_STATES, &self.settings.interrupt);
            diagram = self.unless_halted(complement).flatten();
        }
        let Some(diagram) = diagram else { return self.clause([!guard]) };
        match self.options.automaton {
            Automata::Edges => self.diagram_by_edges(guard, vars, &diagram),
            Automata::States => self.diagram_by_states(guard, vars, &diagram),
        }
    }
}
