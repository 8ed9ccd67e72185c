//! Unrolls a formula into one term over the cells that it reads. This also finds its mistakes and applies the limits.

mod calls;
mod values;

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::functions::Constant;
use super::geometry::Geometry;
use super::syntax::{Clause, Kind, Node, Operator, Relation};
use super::terms::{Term, Terms};
use super::{Argument, Fault, Frame, MAX_DEPTH, MAX_NUMBER, MAX_STEPS};
use crate::Cell;
use crate::rules::Reading;
use values::Value;

/// What a leaf stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Source {
    pub cell: Cell,
    pub is_digit: bool,
}

/// The terms of one clue.
pub struct Expansion {
    pub terms: Terms,
    pub sources: FxHashMap<Term, Source>,
    leaves: FxHashMap<Source, Term>,
    /// Automata read cells in this order, and all that belongs to one cell together.
    ranks: FxHashMap<Cell, u64>,
    /// The steps of unrolling, apart from those of building terms.
    steps: usize,
    reading: Reading,
    /// Why the board's modifiers leave it without a meaning, if they do.
    pub objection: Option<&'static str>,
}

impl Expansion {
    pub fn new(reading: Reading) -> Self {
        let (sources, leaves, ranks) = Default::default();
        Self { terms: Terms::new(MAX_NUMBER), sources, leaves, ranks, steps: 0, reading, objection: None }
    }

    pub fn steps(&self) -> usize {
        self.steps + self.terms.work
    }

    fn rank(&mut self, cell: Cell) -> u64 {
        let next = self.ranks.len() as u64;
        *self.ranks.entry(cell).or_insert(next)
    }

    /// The condition that a formula states.
    pub fn add<'a>(
        &mut self,
        tree: &'a Node,
        geometry: &'a Geometry<'a>,
        frame: &Frame<'a, &Argument>,
    ) -> Result<Term, Fault> {
        let names = Frame { names: Vec::new(), reads_digits: frame.reads_digits };
        let mut expander = Expander { out: self, geometry, frame: names, needs: Vec::new(), depth: 0 };
        for &(name, argument) in &frame.names {
            let value = expander.argument(argument);
            expander.frame.names.push((name, value));
        }
        let term = expander.condition(tree)?;
        let (size, _) = self.terms.extent(term);
        self.steps = self.steps.saturating_add(size).min(2 * MAX_STEPS);
        if self.steps() > MAX_STEPS { Err(Fault::new(TOO_LARGE, tree.span.clone())) } else { Ok(term) }
    }
}

const TOO_LARGE: &str = "written out, the rule is over the limit of 2,000,000 steps";

/// A fault whose place the nearest node supplies.
type Expanded<T> = Result<T, Fault>;

const NOWHERE: Range<usize> = usize::MAX..usize::MAX;

fn fault<T>(message: impl Into<String>) -> Expanded<T> {
    Err(Fault::new(message, NOWHERE))
}

fn placed<T>(result: Expanded<T>, node: &Node) -> Expanded<T> {
    result.map_err(|fault| if fault.span == NOWHERE { Fault { span: node.span.clone(), ..fault } } else { fault })
}

struct Expander<'a, 'b> {
    out: &'b mut Expansion,
    geometry: &'a Geometry<'a>,
    frame: Frame<'a, Value>,
    /// What must hold for the values met since the nearest condition to exist, such as "the divisor is not zero".
    needs: Vec<Term>,
    depth: usize,
}

impl<'a> Expander<'a, '_> {
    /// Called before work of this size is done.
    fn spend(&mut self, steps: usize) -> Expanded<()> {
        self.out.steps = self.out.steps.saturating_add(steps).min(2 * MAX_STEPS);
        if self.out.terms.overflowed {
            return fault("this can be beyond the limit of 10**15, either way");
        }
        if self.out.steps() > MAX_STEPS { fault(TOO_LARGE) } else { Ok(()) }
    }

    /// The result of `work`, and what it needs.
    fn apart<T>(&mut self, work: impl FnOnce(&mut Self) -> Expanded<T>) -> Expanded<(T, Term)> {
        let outer = std::mem::take(&mut self.needs);
        let result = work(self)?;
        let needs = std::mem::replace(&mut self.needs, outer);
        Ok((result, self.out.terms.all(needs)))
    }

    /// A condition that is false wherever something in it does not exist.
    fn settled(&mut self, work: impl FnOnce(&mut Self) -> Expanded<Term>) -> Expanded<Term> {
        let (holds, needs) = self.apart(work)?;
        Ok(self.out.terms.all([needs, holds]))
    }

    /// Work whose result matters only if `guard` holds.
    fn under<T>(&mut self, guard: Term, work: impl FnOnce(&mut Self) -> Expanded<T>) -> Expanded<T> {
        let (result, needs) = self.apart(work)?;
        if needs != Term::TRUE {
            self.needs.push(self.out.terms.implies(guard, needs));
        }
        Ok(result)
    }

    fn condition(&mut self, node: &'a Node) -> Expanded<Term> {
        self.settled(|this| placed(this.value(node)?.condition(), node))
    }

    fn number(&mut self, node: &'a Node) -> Expanded<Term> {
        let value = self.value(node)?;
        placed(self.as_number(&value), node)
    }

    fn values(&mut self, nodes: &'a [Node]) -> Expanded<Vec<Value>> {
        nodes.iter().map(|node| self.value(node)).collect()
    }

    fn value(&mut self, node: &'a Node) -> Expanded<Value> {
        let too_deep = || placed(fault(format!("the formula is nested deeper than the limit of {MAX_DEPTH}")), node);
        if self.depth >= MAX_DEPTH {
            return too_deep();
        }
        self.depth += 1;
        let value = placed(self.unchecked_value(node), node)?;
        self.depth -= 1;
        placed(self.spend(1), node)?;
        match value {
            Value::Number(term) | Value::Truth(term) if self.out.terms.extent(term).1 > MAX_DEPTH => too_deep(),
            value => Ok(value),
        }
    }

    fn unchecked_value(&mut self, node: &'a Node) -> Expanded<Value> {
        match &node.kind {
            Kind::Number(number) => Ok(self.whole(*number)),
            Kind::Cell(cell) => self.on_board(&[*cell]).map(|()| Value::of_cell(*cell)),
            Kind::Cells(cells) => self.on_board(cells).map(|()| Value::of_cells(cells)),
            Kind::Name(name) => self.name(name),
            Kind::Brackets(inner) => self.value(inner),
            Kind::List(items) => self.values(items).map(Value::from_iter),
            Kind::Comprehension(item, clauses) => {
                let mut items = Vec::new();
                self.gather(item, clauses, Term::TRUE, &mut items).map(|()| Value::List(items.into()))
            }
            Kind::Call(function, arguments) if function.is_condition() => {
                self.settled(|this| this.call(*function, arguments)?.condition()).map(Value::Truth)
            }
            Kind::Call(function, arguments) => self.call(*function, arguments),
            Kind::Use(name, arguments) => self.settled(|this| this.use_definition(name, arguments)).map(Value::Truth),
            Kind::Layer(name, cell) => self.value(cell).and_then(|cell| self.layer(*name, &cell)),
            Kind::Index(list, positions) => {
                let list = self.value(list)?;
                positions.iter().try_fold(list, |list, node| self.number(node).and_then(|at| self.item(&list, at)))
            }
            Kind::Negative(inner) => self.number(inner).map(|inner| Value::Number(self.out.terms.negative(inner))),
            Kind::Arithmetic(first, rest) => self.arithmetic(first, rest).map(Value::Number),
            Kind::Range(ends) => self.range(ends),
            Kind::Comparison(first, rest) => self.settled(|this| this.compare(first, rest)).map(Value::Truth),
            Kind::Not(inner) => self.condition(inner).map(|inner| Value::Truth(self.out.terms.not(inner))),
            Kind::And(parts) => self.until(parts, Term::FALSE).map(|parts| Value::Truth(self.out.terms.all(parts))),
            Kind::Or(parts) => self.until(parts, Term::TRUE).map(|parts| Value::Truth(self.out.terms.any(parts))),
            Kind::Choice(cases, otherwise) => self.choice(cases, otherwise),
        }
    }

    fn on_board(&mut self, cells: &[Cell]) -> Expanded<()> {
        self.spend(cells.len())?;
        cells.iter().find_map(|&cell| self.geometry.board.objection_to(cell)).map_or(Ok(()), fault)
    }

    fn name(&mut self, name: &str) -> Expanded<Value> {
        let board = self.geometry.board;
        if let Some(value) = self.frame.get(name) {
            return Ok(value.clone());
        }
        Ok(match (Constant::named(name), self.frame.get("cells").cloned()) {
            (Some(Constant::Truth(truth)), _) => Value::Truth(if truth { Term::TRUE } else { Term::FALSE }),
            (Some(Constant::Lowest), _) => self.whole(board.digits().lowest().into()),
            (Some(Constant::Highest), _) => self.whole(board.digits().highest().into()),
            (Some(Constant::Rows), _) => self.whole(board.rows() as i64),
            (Some(Constant::Columns), _) => self.whole(board.cols() as i64),
            (Some(Constant::Grid), _) => self.listed(&self.geometry.cells())?,
            (Some(Constant::Position(position)), Some(cells)) => {
                let position = self.out.terms.constant(position);
                self.item(&cells, position)?
            }
            _ => return fault(format!("there is no `{name}` here")),
        })
    }

    /// The conditions up to one that is certain to be `decisive`. As in Python, the rest may then make no sense.
    fn until(&mut self, nodes: &'a [Node], decisive: Term) -> Expanded<Vec<Term>> {
        let parts = nodes.iter().map(|node| self.condition(node));
        parts.take_while_inclusive(|part| part.as_ref().is_ok_and(|&part| part != decisive)).collect()
    }

    fn choice(&mut self, cases: &'a [[Node; 2]], otherwise: &'a Node) -> Expanded<Value> {
        let (mut open, mut results) = (Term::TRUE, Vec::new());
        for (result, test) in cases.iter().map(|[result, test]| (result, Some(test))).chain([(otherwise, None)]) {
            let test = test.map_or(Ok(Term::TRUE), |test| self.condition(test))?;
            let (guard, fails) = (self.out.terms.all([open, test]), self.out.terms.not(test));
            if guard != Term::FALSE {
                results.push((guard, self.under(guard, |this| this.value(result))?));
            }
            open = self.out.terms.all([open, fails]);
            if open == Term::FALSE {
                break;
            }
        }
        self.choose(results)
    }

    fn gather(
        &mut self,
        item: &'a Node,
        clauses: &'a [Clause],
        guard: Term,
        items: &mut Vec<(Term, Value)>,
    ) -> Expanded<()> {
        let Some((clause, inner)) = clauses.split_first() else {
            return self.under(guard, |this| this.value(item)).map(|item| items.push((guard, item)));
        };
        let list = self.under(guard, |this| placed(this.value(&clause.list)?.items(), &clause.list))?;
        let (outer, wanted) = (self.frame.names.len(), clause.names.len());
        self.depth += 1;
        for (is_listed, each) in list.iter() {
            placed(self.spend(wanted), &clause.list)?;
            let parts = if wanted == 1 { vec![each.clone()] } else { placed(each.fixed(), &clause.list)? };
            if parts.len() != wanted {
                return placed(fault(format!("{wanted} names are given for items of {}", parts.len())), &clause.list);
            }
            self.frame.names.extend(clause.names.iter().map(String::as_str).zip(parts));
            let passes = clause.test.as_ref().map_or(Ok(Term::TRUE), |test| self.condition(test))?;
            let guard = self.out.terms.all([guard, *is_listed, passes]);
            if guard != Term::FALSE {
                self.gather(item, inner, guard, items)?;
            }
            self.frame.names.truncate(outer);
        }
        self.depth -= 1;
        Ok(())
    }

    fn arithmetic(&mut self, first: &'a Node, rest: &'a [(Operator, Node)]) -> Expanded<Term> {
        let mut left = self.number(first)?;
        if rest.iter().all(|(sign, _)| matches!(sign, Operator::Add | Operator::Subtract)) {
            let weight = |sign| if sign == Operator::Add { 1 } else { -1 };
            let parts: Vec<_> =
                rest.iter().map(|(sign, node)| Ok((weight(*sign), self.number(node)?))).try_collect()?;
            return Ok(self.out.terms.linear([(1, left)].into_iter().chain(parts), 0));
        }
        for (sign, node) in rest {
            let right = self.number(node)?;
            left = match sign {
                Operator::Power => match self.out.terms.known_value(right) {
                    Some(times @ 0..=64) => self.out.terms.product(vec![left; times as usize]),
                    _ => return placed(fault("an exponent must be a fixed number from 0 to 64"), node),
                },
                Operator::Divide | Operator::Remainder if right == Term::FALSE => {
                    return placed(fault("this divides by zero"), node);
                }
                Operator::Divide | Operator::Remainder => self.divide(left, right, *sign),
                _ => self.out.terms.product(vec![left, right]),
            };
        }
        Ok(left)
    }

    fn divide(&mut self, dividend: Term, divisor: Term, sign: Operator) -> Term {
        let terms = &mut self.out.terms;
        let (is_zero, quotient) = (terms.is_zero(divisor), terms.quotient(dividend, divisor));
        self.needs.push(terms.not(is_zero));
        // Lowering may need this product, so it must be within the limit too.
        terms.product(vec![quotient, divisor]);
        if sign == Operator::Divide { quotient } else { terms.remainder(dividend, divisor) }
    }

    fn range(&mut self, ends: &'a [Node; 2]) -> Expanded<Value> {
        if let (&Kind::Cell(corner), &Kind::Cell(opposite)) = (&ends[0].kind, &ends[1].kind) {
            self.on_board(&[corner, opposite])?;
            if corner.area() != opposite.area() || corner.row() > opposite.row() || corner.col() > opposite.col() {
                return fault("a rectangle goes from its top left to its bottom right, in one grid");
            }
            return self.listed(&self.geometry.rectangle(corner, opposite));
        }
        let (from, to) = (self.number(&ends[0])?, self.number(&ends[1])?);
        let (low, high) = (self.out.terms.bounds(from).0, self.out.terms.bounds(to).1);
        self.spend(usize::try_from(high - low).unwrap_or(if high < low { 0 } else { usize::MAX }))?;
        let numbers = (low..=high).map(|number| (number, self.whole(number))).collect();
        Ok(self.between(numbers, from, to))
    }

    fn compare(&mut self, first: &'a Node, rest: &'a [(Relation, Node)]) -> Expanded<Term> {
        let (mut previous, mut parts) = ((self.value(first)?, first), Vec::new());
        for (relation, node) in rest {
            let (left, next) = (placed(self.as_number(&previous.0), previous.1)?, self.value(node)?);
            let holds = if matches!(relation, Relation::In | Relation::NotIn) {
                let items = placed(self.as_numbers(&next), node)?;
                let terms = &mut self.out.terms;
                let hits = items.into_iter().map(|(guard, item)| {
                    let is_equal = terms.equal(left, item);
                    terms.all([guard, is_equal])
                });
                let hits = hits.collect_vec();
                terms.any(hits)
            } else {
                let (right, terms) = (placed(self.as_number(&next), node)?, &mut self.out.terms);
                match relation {
                    Relation::Less => terms.below(left, right, 1),
                    Relation::AtMost => terms.below(left, right, 0),
                    Relation::Greater => terms.below(right, left, 1),
                    Relation::AtLeast => terms.below(right, left, 0),
                    _ => terms.equal(left, right),
                }
            };
            let is_negated = matches!(relation, Relation::Unequal | Relation::NotIn);
            parts.push(if is_negated { self.out.terms.not(holds) } else { holds });
            if parts.last() == Some(&Term::FALSE) {
                break;
            }
            previous = (next, node);
        }
        Ok(self.out.terms.all(parts))
    }

    /// The term for a cell's digit or value, or for whichever the setter has all rules read.
    fn read(&mut self, cell: Cell, wants_digit: bool) -> Term {
        let (board, reading) = (self.geometry.board, self.out.reading);
        let is_digit = reading == Reading::Digits || reading == Reading::Usual && wants_digit;
        if board.is_modifiable(cell) && is_digit && board.second_digits().is_some() {
            self.out.objection = Some("reads one digit in a cell, and a Schrödinger cell has two");
        } else if board.is_modifiable(cell) && !is_digit && board.unit() > 1 {
            self.out.objection = Some("needs whole values, and a modifier makes fractions");
        }
        self.leaf(Source { cell, is_digit: is_digit || !board.is_modifiable(cell) })
    }

    /// The digits of a cell, each with the condition that it is there.
    fn held(&mut self, cell: Cell) -> Vec<(Term, Value)> {
        let board = self.geometry.board;
        let layer = board.second_digits().filter(|_| board.is_modifiable(cell) && self.out.reading != Reading::Values);
        let Some(layer) = layer else { return vec![(Term::TRUE, Value::Number(self.read(cell, true)))] };
        let [first, second] = [cell, layer.cell(cell, board)].map(|cell| self.leaf(Source { cell, is_digit: true }));
        let has_second = self.out.terms.below(Term::FALSE, second, 1);
        vec![(Term::TRUE, Value::Number(first)), (has_second, Value::Number(second))]
    }

    fn leaf(&mut self, source: Source) -> Term {
        let (board, cell) = (self.geometry.board, source.cell);
        if let Some(&known) = self.out.leaves.get(&source) {
            return known;
        }
        let values = if source.is_digit { board.digits_of(cell).iter().collect() } else { board.values_of(cell) };
        let order = self.out.rank(board.under(cell).unwrap_or(cell)) << 32 | self.out.leaves.len() as u64;
        let leaf = self.out.terms.leaf(order, values.into_iter().map(i64::from).collect());
        self.out.leaves.insert(source, leaf);
        self.out.sources.insert(leaf, source);
        leaf
    }
}
