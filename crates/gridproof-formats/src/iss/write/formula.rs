//! A rule's formula in ISS's general parts.

use gridproof_compile::{Cell, ValueSet};
use gridproof_encode::{Count, Formula, IntVar, Sum};
use itertools::Itertools;

use super::{Obstacle, TOO_LARGE, Writer};
use crate::iss::bit_table;

pub const NEEDS_SEARCH: Obstacle = "it needs connectivity or a choice of route, in a way that ISS has no part for";
/// The largest weight of a `Sum` in ISS.
const MAX_WEIGHT: i64 = 100;

impl Writer<'_> {
    /// Any number of top-level tokens.
    pub fn conjuncts(&mut self, formula: Formula) -> Result<String, Obstacle> {
        self.cx.check().map_err(|_| TOO_LARGE)?;
        match formula {
            Formula::Constant(true) => Ok(String::new()),
            Formula::All(parts) => parts.into_iter().map(|part| self.formula(part)).collect(),
            single => self.formula(single),
        }
    }

    /// One token, or one composite.
    pub fn formula(&mut self, formula: Formula) -> Result<String, Obstacle> {
        let token = match formula {
            Formula::Constant(holds) => return self.composite(if holds { "And" } else { "Or" }, &[]),
            Formula::All(parts) => return self.junction("And", parts),
            Formula::Any(parts) => return self.junction("Or", parts),
            Formula::Within(var, values) => match (self.cx.model.values(var), self.cx.model.values(var) & values) {
                (all, kept) if kept == all || kept.is_empty() => return self.formula((kept == all).into()),
                (_, kept) => self.plan.given(self.cell(var)?, kept.iter()),
            },
            Formula::Pair(pair) => self.pair_token("Pair", &self.cells(&pair.vars)?, |a, b| pair.allows(a, b)),
            Formula::AllDifferent(vars) => self.plan.token("AllDifferent", &self.cells(&vars)?),
            Formula::Sum(sum) if is_equation(&sum) => self.equation(&sum)?,
            Formula::Count(count) if !counts_cells(&count) => return self.count(count),
            Formula::Not(inner) => match *inner {
                Formula::AllDifferent(vars) => {
                    let pairs = self.cells(&vars)?.into_iter().tuple_combinations();
                    let repeats = pairs.map(|(a, b)| self.plan.token("SameValues~2", &[a, b])).collect_vec();
                    return self.composite("Or", &repeats);
                }
                Formula::Count(count) if !counts_cells(&count) => {
                    let below = Count { low: i32::MIN.into(), high: count.low - 1, ..count.clone() };
                    let above = Count { low: count.high + 1, high: i32::MAX.into(), ..count };
                    let sides = [self.count(below)?, self.count(above)?];
                    return self.composite("Or", &sides);
                }
                primitive => self.automaton(&primitive, false)?,
            },
            primitive => self.automaton(&primitive, true)?,
        };
        self.counted(token)
    }

    fn junction(&mut self, name: &str, parts: Vec<Formula>) -> Result<String, Obstacle> {
        let parts: Vec<_> = parts.into_iter().map(|part| self.formula(part)).try_collect()?;
        self.composite(name, &parts)
    }

    pub fn cell(&self, var: IntVar) -> Result<Cell, Obstacle> {
        (var.index() < self.cx.board.cell_count()).then(|| self.cx.board.cell(var.index())).ok_or(NEEDS_SEARCH)
    }

    fn cells(&self, vars: &[IntVar]) -> Result<Vec<Cell>, Obstacle> {
        vars.iter().map(|&var| self.cell(var)).collect()
    }

    pub fn pair_token(&self, name: &str, cells: &[Cell], allows: impl Fn(i32, i32) -> bool) -> String {
        let digits = self.cx.board.digits();
        let key = bit_table::encode(digits.iter().cartesian_product(digits.iter()).map(|(a, b)| allows(a, b)));
        self.plan.token(format!("{name}~{key}~_"), cells)
    }

    fn equation(&self, sum: &Sum) -> Result<String, Obstacle> {
        let (weights, vars): (Vec<_>, Vec<_>) = sum.terms.iter().copied().unzip();
        let is_plain = weights.iter().all(|&weight| weight == 1);
        let weights = if is_plain { String::new() } else { format!("_=_{}", weights.iter().join("_")) };
        Ok(self.plan.token(format!("Sum~{}{weights}", sum.low), &self.cells(&vars)?))
    }

    /// A count of general formulas: enough of them hold, and enough of them fail.
    fn count(&mut self, Count { items, less, low, high }: Count) -> Result<String, Obstacle> {
        if let Some(var) = less {
            let case = |value: i32| {
                let range = low + i64::from(value)..=high + i64::from(value);
                Formula::all([Formula::within(var, ValueSet::single(value)), Formula::count(items.clone(), range)])
            };
            return self.formula(Formula::any(self.cx.model.values(var).iter().map(case)));
        }
        let (failing, negated) = (items.len() as i64 - high, items.iter().map(|item| !item.clone()).collect());
        let bounds = [self.at_least(low, items)?, self.at_least(failing, negated)?];
        self.composite("And", &bounds)
    }

    fn at_least(&mut self, wanted: i64, items: Vec<Formula>) -> Result<String, Obstacle> {
        if wanted <= 0 || wanted > items.len() as i64 {
            return self.formula((wanted <= 0).into());
        }
        let items: Vec<_> = items.into_iter().map(|item| self.formula(item)).try_collect()?;
        let choices = items.into_iter().combinations(wanted as usize);
        let branches: Vec<_> = choices.map(|chosen| self.composite("And", &chosen)).try_collect()?;
        self.composite("Or", &branches)
    }
}

fn is_equation(sum: &Sum) -> bool {
    let is_small = sum.terms.iter().all(|(weight, _)| weight.abs() <= MAX_WEIGHT) && i32::try_from(sum.low).is_ok();
    sum.low == sum.high && is_small && !sum.terms.is_empty()
}

/// Whether each item tests one cell, so that an automaton can do the counting.
fn counts_cells(count: &Count) -> bool {
    count.items.iter().all(|item| matches!(item, Formula::Within(..)))
}
