//! Tables, and pair rules, which are tables of two variables.

mod conflicts;
mod order;
mod supports;

use super::Encoder;
use crate::diagram::Diagram;
use crate::options::Tables;
use crate::{IntVar, Lit, Pair, ValueSet};

impl Encoder<'_> {
    pub(super) fn assert_pair(&mut self, guard: Lit, pair: &Pair, truth: bool) {
        let [first, second] = pair.vars;
        let domains = [self.domain(first), self.domain(second)];
        // Leaving out pairs that cannot occur anyway shortens the supports.
        let distinct = self.facts.differ(first, second);
        let allows = |a, b| pair.allows(a, b) == truth && !(distinct && a == b);
        let forward = Pair::new([first, second], domains, allows);
        let backward = Pair::new([second, first], [domains[1], domains[0]], |b, a| forward.allows(a, b));
        let table = self.options.table;
        for side in [&forward, &backward] {
            if matches!(table, Tables::Auto | Tables::Supports) {
                self.pair_by_supports(guard, side);
            }
        }
        match table {
            Tables::Auto => self.pair_bounds(guard, &forward),
            Tables::Order => self.pair_by_order(guard, &forward),
            Tables::Conflicts => self.pair_by_conflicts(guard, &forward),
            Tables::Supports => {}
        }
    }

    /// Defines the pair's truth value. A pair and its negation share a literal.
    pub(super) fn define_pair(&mut self, pair: &Pair) -> Lit {
        let domains = pair.vars.map(|var| self.domain(var));
        let at_lowest = pair.allows(domains[0].lowest(), domains[1].lowest());
        let like_lowest = Pair::new(pair.vars, domains, |a, b| pair.allows(a, b) == at_lowest);
        if domains[0].iter().all(|value| like_lowest.partners(value) == domains[1]) {
            return Lit::constant(at_lowest);
        }
        if let Some(known) = self.pairs.get(&like_lowest) {
            return known.is(at_lowest);
        }
        let lit = self.fresh();
        self.assert_pair(lit, &like_lowest, true);
        self.assert_pair(!lit, &like_lowest, false);
        self.pairs.insert(like_lowest, lit);
        lit.is(at_lowest)
    }

    pub(super) fn assert_table(&mut self, guard: Lit, vars: &[IntVar], rows: &[Vec<i32>], truth: bool) {
        if let [first, second] = *vars
            && first != second
        {
            let mut partners = [ValueSet::EMPTY; 64];
            for row in rows.iter().filter(|row| ValueSet::ALL.contains(row[0])) {
                partners[row[0] as usize] |= ValueSet::single(row[1]);
            }
            let domains = [self.domain(first), self.domain(second)];
            let pair = Pair::new([first, second], domains, |a, b| partners[a as usize].contains(b));
            return self.assert_pair(guard, &pair, truth);
        }
        if self.options.table == Tables::Conflicts {
            return self.table_by_conflicts(guard, vars, rows, truth);
        }
        let diagram = Diagram::of_rows(rows, &self.domains_of(vars));
        self.assert_diagram(guard, vars, diagram, truth);
    }
}
