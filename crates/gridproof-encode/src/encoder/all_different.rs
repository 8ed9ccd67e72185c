//! All-different, and its negation.

use super::Encoder;
use crate::options::{AtMostOne, Cells};
use crate::{IntVar, Lit, ValueSet};

impl Encoder<'_> {
    pub(super) fn assert_all_different(&mut self, guard: Lit, vars: &[IntVar]) {
        let values: ValueSet = vars.iter().map(|&var| self.domain(var)).collect();
        if values.len() < vars.len() {
            return self.clause([!guard]);
        }
        if matches!(self.options.at_most_one, AtMostOne::Auto | AtMostOne::Pairwise) {
            self.separate_pairs(guard, vars);
        } else {
            for value in values.iter() {
                let holders = self.holders(vars, value);
                self.at_most_one(guard, &holders);
            }
        }
        if values.len() == vars.len() && self.options.cells == Cells::Extended {
            for value in values.iter() {
                let holders = self.holders(vars, value);
                self.implies_any([guard], holders);
            }
        }
    }

    pub(super) fn assert_some_equal(&mut self, guard: Lit, vars: &[IntVar]) {
        let values: ValueSet = vars.iter().map(|&var| self.domain(var)).collect();
        let mut repeats = Vec::new();
        for value in values.iter() {
            let holders = self.holders(vars, value);
            let total = self.number_of(&holders);
            repeats.push(self.number_at_least(total, 2));
        }
        self.implies_any([guard], repeats);
    }

    pub(super) fn holders(&mut self, vars: &[IntVar], value: i32) -> Vec<Lit> {
        vars.iter().map(|&var| self.is(var, value)).filter(|&lit| lit != Lit::FALSE).collect()
    }

    /// The pairwise encoding, emitting a pair that shares several houses only once.
    fn separate_pairs(&mut self, guard: Lit, vars: &[IntVar]) {
        for (index, &first) in vars.iter().enumerate() {
            for &second in &vars[..index] {
                let shared = self.domain(first) & self.domain(second);
                let needed = !shared.is_empty()
                    && match guard {
                        Lit::TRUE => self.separated.insert(first, second),
                        _ => !self.separated.contains(first, second),
                    };
                for value in shared.iter().filter(|_| needed) {
                    let clause = [!guard, !self.is(second, value), !self.is(first, value)];
                    self.clause(clause);
                }
            }
        }
    }

    /// States that variables differ by "at most one piece holds each value", in place of the pairs across pieces.
    pub(super) fn separate_pieces(&mut self, pieces: &[Vec<IntVar>]) {
        let mut whole = pieces.concat();
        whole.sort_unstable();
        let values: ValueSet = whole.iter().map(|&var| self.domain(var)).collect();
        let presences: Vec<_> = pieces.iter().map(|piece| self.presence(piece)).collect();
        let whole_presence = (values.len() > whole.len()).then(|| self.presence(&whole));
        for value in values.iter() {
            let holders: Vec<_> =
                presences.iter().map(|piece| piece.of(value)).filter(|&lit| lit != Lit::FALSE).collect();
            self.at_most_one(Lit::TRUE, &holders);
            self.equate_with_any(whole_presence.as_ref().map_or(Lit::TRUE, |whole| whole.of(value)), &holders);
        }
        for (index, piece) in pieces.iter().enumerate() {
            for &other in pieces[..index].iter().flatten() {
                piece.iter().for_each(|&var| _ = self.separated.insert(var, other));
            }
        }
    }

    /// Whether the variables differ whenever the guard of the assertion under way is true.
    pub(super) fn known_distinct(&self, vars: &[IntVar]) -> bool {
        self.facts.all_differ(vars)
            || self.distinct_under_guard.iter().any(|group| vars.iter().all(|var| group.binary_search(var).is_ok()))
    }
}
