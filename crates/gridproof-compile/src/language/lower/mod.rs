//! From terms to primitives. Each condition gets the strongest form that fits: a sum if it is linear, a table if it
//! reads few cells, a count, an automaton, or failing those, sums over helper variables.

mod diagram;
mod helpers;

use std::rc::Rc;

use gridproof_encode::{Automaton, Formula, Halt, IntVar, Sum, ValueSet};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::expand::Expansion;
use super::terms::{Form, Term, Terms};
use crate::lowering::Lowering;
use diagram::Diagram;

/// The most cells and rows of a table.
const TABLE_SIZE: (usize, usize) = (3, 1000);
/// A choice among conditions on so few cells is one diagram, which propagates better than its parts.
const FEW_CELLS: usize = 4;
/// The steps that one diagram may take, and all those of one clue.
const DIAGRAM_STEPS: (usize, usize) = (400_000, 8_000_000);
/// Helper variables need more room than the formula's own numbers. Sums have room up to twice this.
const MAX_HELPER: i64 = 1 << 59;

/// The variable of a leaf.
struct Variable {
    var: IntVar,
    /// For each value of the leaf, the variable's values that stand for it.
    codes: Vec<ValueSet>,
    /// What to add to the variable to get the leaf, if that is how they differ.
    offset: Option<i64>,
}

impl Variable {
    fn new(var: IntVar, values: &[i64], meanings: &[(i32, i64)]) -> Self {
        let codes =
            |&value: &i64| meanings.iter().filter(|meaning| meaning.1 == value).map(|meaning| meaning.0).collect();
        let offset = meanings.iter().map(|&(code, value)| value - i64::from(code)).all_equal_value().ok();
        Self { var, codes: values.iter().map(codes).collect(), offset }
    }

    fn position(&self, code: i32) -> Option<usize> {
        self.codes.iter().position(|codes| codes.contains(code))
    }
}

struct Lowerer<'a, 'b> {
    cx: &'a mut Lowering<'b>,
    terms: Terms,
    variables: FxHashMap<Term, Variable>,
    /// By the condition with its leaves renamed, since a rule says the same of many places.
    diagrams: FxHashMap<Term, Option<Rc<Diagram>>>,
    steps_left: usize,
    /// The terms that helper variables stand for, each as a linear term over those.
    helped: FxHashMap<Term, Term>,
}

/// The formula that all the conditions hold.
pub fn lower(expansion: Expansion, conditions: &[Term], cx: &mut Lowering<'_>) -> Formula {
    let Expansion { mut terms, sources, .. } = expansion;
    terms.limit = MAX_HELPER;
    let mut variables = FxHashMap::default();
    for (leaf, source) in sources {
        let Form::Leaf(_, values) = terms.form(leaf) else { continue };
        let (var, meanings): (_, Vec<_>) = if source.is_digit {
            (cx.var(source.cell), cx.board.digits_of(source.cell).iter().map(|digit| (digit, digit.into())).collect())
        } else {
            let value = cx.value(source.cell);
            (value.var, value.codes.iter().map(|code| (code, value.decode(code).into())).collect())
        };
        variables.insert(leaf, Variable::new(var, values, &meanings));
    }
    let (diagrams, helped) = Default::default();
    let mut lowerer = Lowerer { cx, terms, variables, diagrams, steps_left: DIAGRAM_STEPS.1, helped };
    let formula = Formula::all(conditions.iter().unique().map(|&condition| lowerer.condition(condition)));
    if lowerer.terms.overflowed { cx.give_up(Halt::TooManyStates) } else { formula }
}

impl Lowerer<'_, '_> {
    fn condition(&mut self, condition: Term) -> Formula {
        if let Some(value) = self.terms.known_value(condition) {
            return (value != 0).into();
        }
        if let Err(halt) = self.cx.check() {
            return self.cx.give_up(halt);
        }
        let (is_negated, inner) = match *self.terms.form(condition) {
            Form::Not(inner) => (true, inner),
            _ => (false, condition),
        };
        let (form, leaves) = (self.terms.form(inner).clone(), self.terms.leaves(condition));
        // The passes combine equations, so one of two cells stays a sum.
        let is_equation = !is_negated && matches!(form, Form::IsZero(total) if self.is_linear(total));
        let is_clause = |parts: &[Term]| parts.iter().all(|&part| self.terms.leaves(part).len() == 1);
        let tries_diagram = match &form {
            _ if leaves.len() <= 2 => leaves.len() == 1 || !is_equation,
            Form::All(parts) => is_negated && leaves.len() <= FEW_CELLS && !is_clause(parts),
            Form::IsZero(total) | Form::NotNegative(total) => leaves.len() <= FEW_CELLS && !self.is_linear(*total),
            _ => false,
        };
        if let Some(formula) = tries_diagram.then(|| self.by_diagram(condition, &leaves)).flatten() {
            return formula;
        }
        let plain = match form {
            Form::All(parts) if is_negated => {
                let alternatives = parts.iter().map(|&part| self.terms.not(part)).collect_vec();
                return Formula::any(alternatives.into_iter().map(|part| self.condition(part)));
            }
            Form::All(parts) => Formula::all(parts.iter().map(|&part| self.condition(part))),
            Form::Distinct(parts) => self.distinct(&parts),
            Form::IsZero(total) | Form::NotNegative(total) => {
                let is_exact = matches!(form, Form::IsZero(_));
                if let Some(formula) = self.by_cases(condition, total) {
                    return formula;
                }
                match self.by_count(total, is_exact) {
                    Some(count) => count,
                    None if self.is_linear(total) => self.by_sum(total, is_exact),
                    None => match self.by_diagram(condition, &leaves) {
                        Some(formula) => return formula,
                        None => self.by_sum(total, is_exact),
                    },
                }
            }
            _ => unreachable!("the expander gives conditions"),
        };
        if is_negated { !plain } else { plain }
    }

    fn is_linear(&self, total: Term) -> bool {
        self.terms.as_linear(total).0.iter().all(|(_, part)| self.variables.contains_key(part))
    }

    /// The total is zero, or else not negative.
    fn by_sum(&mut self, total: Term, is_exact: bool) -> Formula {
        let flat = self.flattened(total);
        let (parts, mut constant) = self.terms.as_linear(flat);
        let mut weighted = Vec::new();
        for (weight, leaf) in parts.iter() {
            let variable = &self.variables[leaf];
            constant += weight * variable.offset.unwrap_or(0);
            weighted.push((*weight, variable.var));
        }
        Formula::Sum(Sum::new(weighted, -constant..=if is_exact { -constant } else { i64::MAX }))
    }

    /// A total of conditions is a count, which may be set equal to a cell.
    fn by_count(&mut self, total: Term, is_exact: bool) -> Option<Formula> {
        let (parts, mut constant) = self.terms.as_linear(total);
        let (tests, others): (Vec<_>, Vec<_>) = parts.iter().partition(|part| self.terms.form(part.1).is_condition());
        if tests.is_empty() || parts.iter().any(|(weight, _)| weight.abs() != 1) {
            return None;
        }
        let (sign, less) = match others[..] {
            [] => (1, None),
            [&(weight, leaf)] if is_exact => {
                let variable = self.variables.get(&leaf)?;
                constant += weight * variable.offset?;
                (-weight, Some(variable.var))
            }
            _ => return None,
        };
        // Taking away a condition is adding its negation and taking away one.
        let wanted = tests.iter().filter(|(weight, _)| weight * sign < 0).count() as i64 - constant * sign;
        let offset = i32::try_from(wanted).ok()?;
        let items = tests.into_iter().map(|&(weight, test)| {
            let counted = if weight * sign > 0 { test } else { self.terms.not(test) };
            self.condition(counted)
        });
        Some(match less {
            Some(var) => Formula::count_is(items, var, offset),
            None => Formula::count(items, wanted..=if is_exact { wanted } else { i64::MAX }),
        })
    }

    /// A comparison with a cell that a digit picks out is one comparison for each cell that it may be.
    fn by_cases(&mut self, condition: Term, total: Term) -> Option<Formula> {
        let parts = self.terms.as_linear(total).0;
        let picked =
            parts.iter().map(|part| part.1).filter(|part| !self.variables.contains_key(part)).exactly_one().ok()?;
        let Form::Cases(cases) = self.terms.form(picked).clone() else { return None };
        self.steps_left = self.steps_left.checked_sub(cases.len() * parts.len())?;
        Some(Formula::all(cases.iter().map(|&(test, value)| {
            let holds = self.terms.replace(condition, u64::MAX, &mut FxHashMap::from_iter([(picked, value)]));
            self.condition(test).implies(self.condition(holds))
        })))
    }

    fn distinct(&mut self, parts: &[Term]) -> Formula {
        let variables: Option<Vec<_>> = parts.iter().map(|part| self.variables.get(part)).collect();
        if let Some(variables) =
            variables.filter(|variables| variables.iter().all(|variable| variable.offset == Some(0)))
        {
            return Formula::all_different(variables.iter().map(|variable| variable.var).collect());
        }
        Formula::all(parts.iter().tuple_combinations().map(|(&a, &b)| {
            let is_equal = self.terms.equal(a, b);
            let differ = self.terms.not(is_equal);
            self.condition(differ)
        }))
    }

    fn diagram(&mut self, condition: Term, leaves: &[Term]) -> Option<Rc<Diagram>> {
        let mut renamed = FxHashMap::default();
        for (&leaf, order) in leaves.iter().zip(helpers::STAND_INS..) {
            let Form::Leaf(_, values) = self.terms.form(leaf).clone() else { return None };
            renamed.insert(leaf, self.terms.leaf(order, values));
        }
        let leaves = leaves.iter().map(|leaf| renamed[leaf]).collect_vec();
        let shape = self.terms.replace(condition, u64::MAX, &mut renamed);
        if let Some(known) = self.diagrams.get(&shape) {
            return known.clone();
        }
        let before = self.terms.work;
        let diagram = Diagram::of(shape, &leaves, &mut self.terms, self.steps_left.min(DIAGRAM_STEPS.0)).map(Rc::new);
        self.steps_left = self.steps_left.saturating_sub(self.terms.work - before);
        self.diagrams.entry(shape).or_insert(diagram).clone()
    }

    fn by_diagram(&mut self, condition: Term, leaves: &[Term]) -> Option<Formula> {
        self.diagram(condition, leaves).map(|diagram| self.following(&diagram, leaves))
    }

    /// The formula that the leaves follow a path of the diagram.
    fn following(&self, diagram: &Diagram, leaves: &[Term]) -> Formula {
        let variables = leaves.iter().map(|leaf| &self.variables[leaf]).collect_vec();
        let vars = variables.iter().map(|variable| variable.var).collect_vec();
        let Some(start) = diagram.layers[0].first() else { return Formula::FALSE };
        match variables[..] {
            [only] => return Formula::within(only.var, start.iter().map(|&(value, _)| only.codes[value]).collect()),
            [first, second] => {
                let mut partners = vec![ValueSet::EMPTY; first.codes.len()];
                for &(value, state) in start {
                    partners[value] = diagram.layers[1][state].iter().map(|&(value, _)| second.codes[value]).collect();
                }
                let partners = (0..64).map(|code| first.position(code).map(|value| partners[value])).collect_vec();
                let allows = |a: i32, b| partners[a as usize].is_some_and(|partners| partners.contains(b));
                return self.cx.model.pair(first.var, second.var, allows);
            }
            _ => {}
        }
        if let Some(rows) = (leaves.len() <= TABLE_SIZE.0).then(|| diagram.rows(TABLE_SIZE.1)).flatten() {
            let spelt = |row: Vec<usize>| {
                let codes = row.into_iter().zip(&variables).map(|(value, variable)| variable.codes[value].iter());
                codes.multi_cartesian_product()
            };
            return Formula::table(vars, rows.into_iter().flat_map(spelt));
        }
        let mut automaton = Automaton::new();
        let add =
            |to: &mut Automaton, start, accepting| to.add_state(start, accepting).expect("a diagram has few states");
        let mut later = vec![add(&mut automaton, false, true)];
        for (depth, (layer, variable)) in diagram.layers.iter().zip(variables).enumerate().rev() {
            let states = layer.iter().map(|_| add(&mut automaton, depth == 0, false)).collect_vec();
            for (&state, moves) in states.iter().zip(layer) {
                moves.iter().for_each(|&(value, to)| automaton.add_move(state, variable.codes[value], later[to]));
            }
            later = states;
        }
        Formula::accepted(vars, automaton)
    }
}
