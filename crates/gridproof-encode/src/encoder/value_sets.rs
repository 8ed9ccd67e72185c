//! "The values that occur are one of these sets", with a selector for each set.
//!
//! A selector fixes every value-present literal, and each such literal, in either polarity, implies one of the
//! selectors that agree with it.

use super::Encoder;
use crate::combinations::fits;
use crate::{IntVar, Lit, ValueSet};

impl Encoder<'_> {
    pub(super) fn assert_value_sets(&mut self, guard: Lit, vars: &[IntVar], sets: &[ValueSet], truth: bool) {
        let domains = self.domains_of(vars);
        let sets: Vec<_> = sets.iter().copied().filter(|&set| fits(&domains, set)).collect();
        if truth {
            self.select_set(guard, vars, &sets);
            return;
        }
        let possible: ValueSet = domains.into_iter().collect();
        let presence = self.presence(vars);
        for set in sets {
            self.implies_any([guard], possible.iter().map(|value| presence.of(value).is(!set.contains(value))));
        }
    }

    /// Asserts that the values are one of the sets, and returns each set's selector.
    pub(super) fn select_set(&mut self, guard: Lit, vars: &[IntVar], sets: &[ValueSet]) -> Vec<Lit> {
        let possible: ValueSet = vars.iter().map(|&var| self.domain(var)).collect();
        let selectors: Vec<_> = match sets.len() {
            0 => {
                self.clause([!guard]);
                return Vec::new();
            }
            1 => vec![guard],
            2 if guard == Lit::TRUE => {
                let second = self.fresh();
                vec![!second, second]
            }
            _ => {
                let selectors: Vec<_> = sets.iter().map(|_| self.fresh()).collect();
                self.implies_any([guard], selectors.iter().copied());
                selectors.iter().for_each(|&selector| self.clause([!selector, guard]));
                selectors
            }
        };
        let presence = self.presence(vars);
        for value in possible.iter() {
            let present = presence.of(value);
            let holding = sets.iter().filter(|set| set.contains(value)).count();
            if holding == 0 || holding == sets.len() {
                self.clause([!guard, present.is(holding > 0)]);
                continue;
            }
            for (set, &selector) in sets.iter().zip(&selectors) {
                self.clause([!selector, present.is(set.contains(value))]);
            }
            for side in [true, false] {
                let agreeing = sets.iter().zip(&selectors).filter(|(set, _)| set.contains(value) == side);
                self.implies_any([guard, present.is(side)], agreeing.map(|(_, &selector)| selector));
            }
        }
        selectors
    }
}
