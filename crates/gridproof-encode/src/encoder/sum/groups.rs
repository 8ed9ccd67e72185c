//! Totals of different values, which are narrower than a plain adder knows.

use itertools::Itertools;

use crate::combinations::with_total;
use crate::encoder::Encoder;
use crate::encoder::numbers::Number;
use crate::{IntVar, Lit, ValueSet};

/// Selectors pay for small groups, and only while their sets are few.
const MAX_GROUP: usize = 4;
const MAX_SETS: usize = 260;

impl Encoder<'_> {
    /// The total of sorted variables that are certain to differ.
    pub(super) fn group_total(&mut self, vars: &[IntVar]) -> Number {
        if let [only] = *vars {
            return self.number_for(only);
        }
        if let Some(&known) = self.group_totals.get(vars) {
            return known;
        }
        let total =
            self.total_by_rest_of_house(vars).or_else(|| self.total_by_combinations(vars)).unwrap_or_else(|| {
                let (left, right) = vars.split_at(vars.len() / 2);
                let parts = [self.group_total(left), self.group_total(right)];
                let values: ValueSet = vars.iter().map(|&var| self.domain(var)).collect();
                let values = values.iter().map(i64::from).collect_vec();
                let least = values.iter().take(vars.len()).sum();
                let most = values.iter().rev().take(vars.len()).sum();
                self.added_between(parts, least, most)
            });
        self.group_totals.insert(vars.to_vec(), total);
        total
    }

    fn total_by_rest_of_house(&mut self, vars: &[IntVar]) -> Option<Number> {
        let (rest, values) = self.smaller_rest_of_house(vars)?;
        let rest = if rest.is_empty() { self.numbers.flag(Lit::FALSE) } else { self.group_total(&rest) };
        let negated = self.numbers.scaled(-1, rest);
        Some(self.numbers.shifted(values.iter().map(i64::from).sum(), negated))
    }

    /// A selector for each set of values, and the total as the order view of the selectors.
    fn total_by_combinations(&mut self, vars: &[IntVar]) -> Option<Number> {
        if vars.len() > MAX_GROUP || !self.options.group_totals {
            return None;
        }
        let sets =
            with_total(&self.domains_of(vars), &(0..=i32::MAX.into()), MAX_SETS).filter(|sets| !sets.is_empty())?;
        let selectors = self.select_set(Lit::TRUE, vars, &sets);
        let totals = sets.iter().map(|set| set.iter().map(i64::from).sum::<i64>()).zip(selectors).sorted();
        let mut cases = Vec::new();
        for (total, selectors) in &totals.chunk_by(|&(total, _)| total) {
            cases.push((total, self.any(&selectors.map(|(_, selector)| selector).collect_vec())));
        }
        let total = self.number_from_cases(&cases);
        if vars.len() == 2 {
            let (left, right) = vars.split_at(vars.len() / 2);
            let parts = [self.group_total(left), self.group_total(right)];
            self.restate_as_added(total, parts);
        }
        Some(total)
    }
}
