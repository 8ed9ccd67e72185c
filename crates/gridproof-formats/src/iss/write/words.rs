//! Any primitive that reads a list of cells, or its negation, as an `NFA` token.

use gridproof_compile::rules::shared::machine::Machine;
use gridproof_compile::{Automaton, Cell, Halt, Interrupt, ValueSet};
use gridproof_encode::diagram::Diagram;
use gridproof_encode::{Count, Formula, IntVar, MAX_STATES};
use itertools::Itertools;

use super::formula::NEEDS_SEARCH;
use super::{Obstacle, TOO_LARGE, Writer};
use crate::iss::nfa;

/// The automaton that adds up `worth(position, value)` over a word, and accepts totals from `low` to `high`.
fn adder(domains: &[ValueSet], worth: impl Fn(usize, i32) -> i64, low: i64, high: i64) -> Result<Automaton, Halt> {
    let step = |&(position, total): &(usize, i64), value| {
        domains.get(position)?.contains(value).then(|| (position + 1, total + worth(position, value)))
    };
    Automaton::explore(domains.iter().copied().collect(), (0, 0), step, |(_, total)| (low..=high).contains(total))
}

/// The variables that the primitive reads, in order.
fn word(primitive: &Formula) -> Result<Vec<IntVar>, Obstacle> {
    let tested = |item: &Formula| if let Formula::Within(var, _) = item { Some(*var) } else { None };
    match primitive {
        Formula::Accepted(vars, _) | Formula::Table(vars, _) | Formula::ValueSets(vars, _) => Ok(vars.clone()),
        Formula::Sum(sum) => Ok(sum.terms.iter().map(|&(_, var)| var).collect()),
        Formula::Count(count) => Ok(count.items.iter().filter_map(tested).chain(count.less).collect()),
        _ => Err(NEEDS_SEARCH),
    }
}

/// The words that make the primitive true, or else those that make it false.
fn diagram(primitive: &Formula, holds: bool, domains: &[ValueSet]) -> Result<Option<Diagram>, Halt> {
    let never = Interrupt::default();
    let unroll = |automaton: &Automaton| Diagram::unroll(automaton, domains, &never);
    let accepted = match primitive {
        Formula::Accepted(_, automaton) => unroll(automaton)?,
        Formula::Table(_, rows) => Diagram::of_rows(rows, domains),
        Formula::Sum(sum) => {
            unroll(&adder(domains, |position, value| sum.terms[position].0 * i64::from(value), sum.low, sum.high)?)?
        }
        Formula::Count(Count { items, low, high, .. }) => {
            let worth = |position, value| match items.get(position) {
                Some(Formula::Within(_, values)) => values.contains(value).into(),
                _ => -i64::from(value),
            };
            unroll(&adder(domains, worth, *low, *high)?)?
        }
        Formula::ValueSets(_, sets) => {
            let step = |seen: &ValueSet, value| {
                Some(*seen | ValueSet::single(value)).filter(|seen| sets.iter().any(|&set| seen.is_subset(set)))
            };
            let symbols = domains.iter().copied().collect();
            unroll(&Automaton::explore(symbols, ValueSet::EMPTY, step, |seen| sets.contains(seen))?)?
        }
        _ => None,
    };
    if holds { Ok(accepted) } else { Diagram::complement(accepted.as_ref(), domains, MAX_STATES, &never) }
}

impl Writer<'_> {
    pub fn automaton(&mut self, primitive: &Formula, holds: bool) -> Result<String, Obstacle> {
        let (vars, digits) = (word(primitive)?, self.cx.board.digits());
        let domains = vars.iter().map(|&var| self.cx.model.values(var)).collect_vec();
        let diagram = diagram(primitive, holds, &domains).map_err(|_| TOO_LARGE)?;
        let Some(Diagram { layers }) = diagram.as_ref().filter(|_| !vars.is_empty()) else {
            return self.formula(diagram.is_some().into());
        };
        let (mut cells, mut moves, mut first) = (Vec::new(), Vec::new(), 0);
        for ((&var, domain), layer) in vars.iter().zip(&domains).zip(layers) {
            // A constant, such as the break between segments, is read as any cell with any digit.
            let is_constant = self.cell(var).is_err() && domain.len() == 1;
            cells.push(if is_constant { Cell::new(0, 0) } else { self.cell(var)? });
            let next = first + layer.len();
            for (from, node) in (first..).zip(layer) {
                for &(values, to) in node {
                    moves
                        .extend(if is_constant { digits } else { values }.iter().map(|value| (from, value, next + to)));
                }
            }
            first = next;
        }
        let machine = Machine::new([0], [first], moves).map_err(|_| TOO_LARGE)?;
        Ok(self.plan.token(format!("NFA~{}~_", nfa::encode(&machine, digits, false).ok_or(TOO_LARGE)?), &cells))
    }
}
