//! Totals of different values, which are narrower than a plain adder knows.

use itertools::Itertools;

use crate::combinations::with_total;
use crate::encoder::Encoder;
use crate::encoder::numbers::Number;
use crate::{IntVar, Lit, ValueSet, knob};

impl Encoder<'_> {
    /// Splits variables into groups that are certain to differ, the largest first.
    pub(super) fn distinct_groups(&self, vars: &[IntVar]) -> Vec<Vec<IntVar>> {
        let mut rest = vars.to_vec();
        let mut groups = Vec::new();
        while let Some(&first) = rest.first() {
            let houses = rest.iter().flat_map(|&var| self.facts.houses_of(var)).copied().sorted().dedup_with_count();
            let fullest = houses.max_by_key(|&(count, house)| (count, house)).filter(|&(count, _)| count > 1);
            let mut group = match fullest {
                Some((_, house)) => {
                    rest.iter().copied().filter(|&var| self.facts.houses_of(var).contains(&house)).collect()
                }
                None => vec![first],
            };
            rest.retain(|var| !group.contains(var));
            rest.retain(|&var| {
                let joins = group.iter().all(|&member| self.facts.differ(member, var));
                group.extend(joins.then_some(var));
                !joins
            });
            group.sort_unstable();
            groups.push(group);
        }
        groups.sort_unstable();
        groups
    }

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
        if knob("GREST", 1) == 0 {
            return None;
        }
        let (rest, values) = self.smaller_rest_of_house(vars)?;
        let rest = if rest.is_empty() { self.numbers.flag(Lit::FALSE) } else { self.group_total(&rest) };
        let negated = self.numbers.scaled(-1, rest);
        Some(self.numbers.shifted(values.iter().map(i64::from).sum(), negated))
    }

    /// A selector for each set of values, and the total as the order view of the selectors.
    fn total_by_combinations(&mut self, vars: &[IntVar]) -> Option<Number> {
        if vars.len() > knob("GMAX", 4) as usize
            || vars.len() < knob("GMIN", 2) as usize
            || !self.settings.options.group_totals
        {
            return None;
        }
        let sets = with_total(&self.domains_of(vars), &(0..=i32::MAX.into()), 260).filter(|sets| !sets.is_empty())?;
        let selectors = self.select_set(Lit::TRUE, vars, &sets);
        let totals = sets.iter().map(|set| set.iter().map(i64::from).sum::<i64>()).zip(selectors).sorted();
        let mut cases = Vec::new();
        for (total, selectors) in &totals.chunk_by(|&(total, _)| total) {
            cases.push((total, self.any(&selectors.map(|(_, selector)| selector).collect_vec())));
        }
        let total = self.number_from_cases(&cases);
        if vars.len() <= knob("GADD", 2) as usize {
            let (left, right) = vars.split_at(vars.len() / 2);
            let parts = [self.group_total(left), self.group_total(right)];
            self.restate_as_added(total, parts);
        }
        Some(total)
    }
}
