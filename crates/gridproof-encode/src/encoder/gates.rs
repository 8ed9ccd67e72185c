//! Boolean gates, defined in both directions and shared.

use super::Encoder;
use crate::Lit;

impl Encoder<'_> {
    /// Defines "at least one is true".
    pub(super) fn any(&mut self, lits: &[Lit]) -> Lit {
        if lits.contains(&Lit::TRUE) {
            return Lit::TRUE;
        }
        let mut inputs: Vec<_> = lits.iter().copied().filter(|&lit| lit != Lit::FALSE).collect();
        inputs.sort_unstable();
        inputs.dedup();
        match inputs[..] {
            [] => return Lit::FALSE,
            [only] => return only,
            _ if inputs.windows(2).any(|pair| pair[0] == !pair[1]) => return Lit::TRUE,
            _ => {}
        }
        if let Some(&known) = self.disjunctions.get(&inputs) {
            return known;
        }
        let output = self.fresh();
        self.equate_with_any(output, &inputs);
        self.disjunctions.insert(inputs, output);
        output
    }

    /// Defines "all are true".
    pub(super) fn all(&mut self, lits: &[Lit]) -> Lit {
        let negated: Vec<_> = lits.iter().map(|&lit| !lit).collect();
        !self.any(&negated)
    }

    /// Defines "an odd number of the two is true".
    pub(super) fn xor(&mut self, first: Lit, second: Lit) -> Lit {
        if first.is_constant() {
            return second.is(first == Lit::FALSE);
        }
        if second.is_constant() {
            return first.is(second == Lit::FALSE);
        }
        let output = self.fresh();
        for (a, b) in [(true, true), (true, false), (false, true), (false, false)] {
            self.implies_any([first.is(a), second.is(b)], [output.is(a != b)]);
        }
        output
    }

    /// The clauses of `output ↔ some input`.
    pub(super) fn equate_with_any(&mut self, output: Lit, inputs: &[Lit]) {
        for &input in inputs {
            self.clause([!input, output]);
        }
        self.implies_any([output], inputs.iter().copied());
    }
}
