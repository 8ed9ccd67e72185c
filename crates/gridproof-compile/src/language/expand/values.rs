//! What the parts of a formula stand for while the digits are unknown.

use std::rc::Rc;

use itertools::Itertools;

use super::{Expanded, Expander, fault};
use crate::Cell;
use crate::language::Argument;
use crate::language::terms::Term;

/// Things that are each there only if a condition holds.
type Guarded<T> = Rc<[(Term, T)]>;

#[derive(Clone)]
pub enum Value {
    Number(Term),
    Truth(Term),
    /// The cells that it may be, each with the condition under which it is. At most one holds.
    Cell(Guarded<Cell>),
    /// The items that it may have, each with the condition under which it does.
    List(Guarded<Value>),
}

impl Value {
    pub fn of_cell(cell: Cell) -> Self {
        Self::Cell(Rc::new([(Term::TRUE, cell)]))
    }

    pub fn of_cells(cells: &[Cell]) -> Self {
        cells.iter().copied().map(Self::of_cell).collect()
    }

    fn mismatch<T>(&self, wanted: &str) -> Expanded<T> {
        let found = match self {
            Self::Number(_) => "a number",
            Self::Truth(_) => "a condition",
            Self::Cell(_) => "a cell",
            Self::List(_) => "a list",
        };
        fault(format!("expected {wanted}, but found {found}"))
    }

    pub fn condition(&self) -> Expanded<Term> {
        if let Self::Truth(term) = self { Ok(*term) } else { self.mismatch("a condition, such as a comparison") }
    }

    pub fn places(&self) -> Expanded<Guarded<Cell>> {
        if let Self::Cell(places) = self { Ok(Rc::clone(places)) } else { self.mismatch("a cell") }
    }

    /// A cell counts as a list of one.
    pub fn items(&self) -> Expanded<Guarded<Self>> {
        match self {
            Self::List(items) => Ok(Rc::clone(items)),
            Self::Cell(_) => Ok(Rc::new([(Term::TRUE, self.clone())])),
            _ => self.mismatch("a list"),
        }
    }

    /// The items of a list that is the same in every grid.
    pub fn fixed(&self) -> Expanded<Vec<Self>> {
        let items = self.items()?;
        if items.iter().any(|(guard, _)| *guard != Term::TRUE) {
            return fault("this needs a list whose length does not depend on the digits");
        }
        Ok(items.iter().map(|(_, item)| item.clone()).collect())
    }

    pub fn fixed_cells(&self) -> Expanded<Vec<Cell>> {
        let only = |item: &Self| match item.places()?[..] {
            [(Term::TRUE, cell)] => Ok(cell),
            _ => fault("this needs cells whose places do not depend on the digits"),
        };
        self.fixed()?.iter().map(only).collect()
    }
}

impl FromIterator<Value> for Value {
    fn from_iter<I: IntoIterator<Item = Self>>(items: I) -> Self {
        Self::List(items.into_iter().map(|item| (Term::TRUE, item)).collect())
    }
}

impl Expander<'_, '_> {
    pub(super) fn whole(&mut self, number: i64) -> Value {
        Value::Number(self.out.terms.constant(number))
    }

    pub(super) fn listed(&mut self, cells: &[Cell]) -> Expanded<Value> {
        self.spend(cells.len()).map(|()| Value::of_cells(cells))
    }

    pub(super) fn argument(&mut self, argument: &Argument) -> Value {
        self.out.steps += 1;
        match argument {
            Argument::Number(number) => self.whole((*number).into()),
            Argument::Flag(flag) => Value::Truth(if *flag { Term::TRUE } else { Term::FALSE }),
            Argument::Cells(cells) => {
                self.out.steps += cells.len();
                for &cell in cells.iter() {
                    self.out.rank(cell);
                }
                if let [only] = cells[..] { Value::of_cell(only) } else { Value::of_cells(cells) }
            }
            Argument::List(items) => items.iter().map(|item| self.argument(item)).collect(),
        }
    }

    pub(super) fn as_number(&mut self, value: &Value) -> Expanded<Term> {
        match value {
            Value::Number(term) | Value::Truth(term) => Ok(*term),
            Value::Cell(_) => self.of_places(value, |this, cell| this.read(cell, this.frame.reads_digits)),
            Value::List(_) => value.mismatch("a number"),
        }
    }

    pub(super) fn as_numbers(&mut self, list: &Value) -> Expanded<Vec<(Term, Term)>> {
        let items = list.items()?;
        self.spend(items.len())?;
        items.iter().map(|(guard, item)| Ok((*guard, self.as_number(item)?))).collect()
    }

    /// A number that belongs to a cell, wherever that cell is.
    pub(super) fn of_places(&mut self, cell: &Value, of: impl Fn(&mut Self, Cell) -> Term) -> Expanded<Term> {
        let cases = cell.places()?.iter().map(|&(guard, cell)| (guard, of(self, cell))).collect();
        Ok(self.one_of(cases))
    }

    /// The number whose condition holds. At most one does, and if none does the result does not matter.
    fn one_of(&mut self, mut cases: Vec<(Term, Term)>) -> Term {
        let Some((_, last)) = cases.pop() else { return Term::FALSE };
        let earlier = self.out.terms.any(cases.iter().map(|&(guard, _)| guard));
        cases.push((self.out.terms.not(earlier), last));
        self.out.terms.cases(cases)
    }

    /// The value whose condition holds. At most one does.
    pub(super) fn choose(&mut self, mut options: Vec<(Term, Value)>) -> Expanded<Value> {
        options.retain(|(guard, _)| *guard != Term::FALSE);
        if let [(Term::TRUE, only)] = &options[..] {
            return Ok(only.clone());
        }
        let all_are = |test: fn(&Value) -> bool| options.iter().all(|(_, value)| test(value));
        if all_are(|value| matches!(value, Value::Cell(_))) {
            return self.merged(&options, Value::places).map(Value::Cell);
        }
        if all_are(|value| matches!(value, Value::List(_) | Value::Cell(_))) {
            return self.merged(&options, Value::items).map(Value::List);
        }
        let are_conditions = all_are(|value| matches!(value, Value::Truth(_)));
        let cases = self.as_numbers(&Value::List(options.into()))?;
        if !are_conditions {
            return Ok(Value::Number(self.one_of(cases)));
        }
        let demands = cases.into_iter().map(|(guard, holds)| self.out.terms.implies(guard, holds)).collect_vec();
        Ok(Value::Truth(self.out.terms.all(demands)))
    }

    /// The parts of all the options, each under its option's condition too.
    fn merged<T: Clone>(
        &mut self,
        options: &[(Term, Value)],
        parts: fn(&Value) -> Expanded<Guarded<T>>,
    ) -> Expanded<Guarded<T>> {
        let mut merged = Vec::new();
        for (outer, option) in options {
            let parts = parts(option)?;
            self.spend(parts.len())?;
            merged.extend(parts.iter().map(|(inner, part)| (self.out.terms.all([*outer, *inner]), part.clone())));
        }
        Ok(merged.into())
    }

    /// Like [`Self::choose`], for a value that does not exist unless some condition holds.
    pub(super) fn choose_needed(&mut self, options: Vec<(Term, Value)>) -> Expanded<Value> {
        self.needs.push(self.out.terms.any(options.iter().map(|&(guard, _)| guard)));
        self.choose(options)
    }

    /// A negative position counts from the end.
    pub(super) fn counted_from_start(&mut self, position: Term, length: usize) -> Term {
        let terms = &mut self.out.terms;
        let (is_forward, turned) = (terms.not_negative(position), terms.linear([(1, position)], length as i64 + 1));
        terms.either(is_forward, position, turned)
    }

    pub(super) fn item(&mut self, list: &Value, position: Term) -> Expanded<Value> {
        let items = list.fixed()?;
        self.spend(items.len() / 16)?;
        let forward = self.counted_from_start(position, items.len());
        if let Some(typed) = self.out.terms.known_value(position) {
            let found = self.out.terms.known_value(forward).and_then(|at| items.get(usize::try_from(at - 1).ok()?));
            let missing = || fault(format!("a list of {} has no item {typed}; positions count from 1", items.len()));
            return found.cloned().map_or_else(missing, Ok);
        }
        let options = items.into_iter().zip(1..).map(|(item, at)| {
            let at = self.out.terms.constant(at);
            (self.out.terms.equal(forward, at), item)
        });
        let options = options.collect();
        self.choose_needed(options)
    }

    /// The list of the items whose number is from `from` to `to`.
    pub(super) fn between(&mut self, items: Vec<(i64, Value)>, from: Term, to: Term) -> Value {
        let terms = &mut self.out.terms;
        let guarded = items.into_iter().map(|(number, item)| {
            let number = terms.constant(number);
            let sides = [terms.below(from, number, 0), terms.below(number, to, 0)];
            (terms.all(sides), item)
        });
        Value::List(guarded.filter(|(guard, _)| *guard != Term::FALSE).collect())
    }
}
