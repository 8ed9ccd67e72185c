//! Unrolls calls of functions and definitions.

use itertools::{Itertools, iproduct};

use super::values::Value;
use super::{Expanded, Expander, NOWHERE, fault};
use crate::language::functions::{Function, Meaning, Primitive};
use crate::language::syntax::Node;
use crate::language::terms::Term;
use crate::language::{Fault, Frame, MAX_STEPS};
use crate::{Cell, Name};

impl<'a> Expander<'a, '_> {
    /// A fault within another formula is put at the call, since its own place is in another text.
    fn within<T>(&mut self, frame: Frame<'a, Value>, work: impl FnOnce(&mut Self) -> Expanded<T>) -> Expanded<T> {
        let outer = std::mem::replace(&mut self.frame, frame);
        let result = work(self).map_err(|fault| Fault { span: NOWHERE, ..fault })?;
        self.frame = outer;
        Ok(result)
    }

    pub(super) fn use_definition(&mut self, name: &str, arguments: &'a [Node]) -> Expanded<Term> {
        let Some(definition) = self.geometry.board.definitions().get(name) else {
            return fault(format!("there is no function or definition `{name}`"));
        };
        let frame = definition.frame(self.values(arguments)?);
        let parts: Vec<_> = self.within(frame, |this| definition.trees().map(|tree| this.condition(tree)).collect())?;
        Ok(self.out.terms.all(parts))
    }

    pub(super) fn call(&mut self, function: Function, arguments: &'a [Node]) -> Expanded<Value> {
        let mut arguments = self.values(arguments)?;
        if function.gathers() && arguments.len() != 1 {
            arguments = vec![arguments.into_iter().collect()];
        }
        match function.meaning() {
            Meaning::Primitive(primitive) => self.primitive(primitive, &arguments),
            Meaning::Formula(body) => {
                let names = function.parameters().iter().copied().zip(arguments).collect();
                self.within(Frame { names, reads_digits: self.frame.reads_digits }, |this| this.value(body))
            }
        }
    }

    pub(super) fn layer(&mut self, name: Name, cell: &Value) -> Expanded<Value> {
        let geometry = self.geometry;
        if let Some((_, bare)) = cell.places()?.iter().find(|&&(_, cell)| geometry.over(cell, name).is_none()) {
            return fault(format!("no rule of the puzzle lays `{name}` over {bare}"));
        }
        let read = |this: &mut Self, cell| geometry.over(cell, name).map_or(Term::FALSE, |cell| this.read(cell, true));
        self.of_places(cell, read).map(Value::Number)
    }

    fn primitive(&mut self, primitive: Primitive, arguments: &[Value]) -> Expanded<Value> {
        use Primitive::{All, Any, Around, At, Box, Column, Combinations, Count, Digit, Distinct, Len, Max, Min};
        use Primitive::{Neighbours, Part, Prime, Product, Ray, Row, Segments, Step, Sum, Windows, Zip};
        let (first, geometry) = (&arguments[0], self.geometry);
        let mut fact = |of: &dyn Fn(Cell) -> i64| self.of_places(first, |this, cell| this.out.terms.constant(of(cell)));
        Ok(match primitive {
            Row => Value::Number(fact(&|cell| cell.row() as i64 + 1)?),
            Column => Value::Number(fact(&|cell| cell.col() as i64 + 1)?),
            Box => Value::Number(fact(&|cell| geometry.box_of(cell))?),
            Digit | Primitive::Value => {
                Value::Number(self.of_places(first, |this, cell| this.read(cell, primitive == Digit))?)
            }
            Primitive::Digits => {
                let cells = first.fixed_cells()?;
                self.spend(cells.len())?;
                Value::List(cells.into_iter().flat_map(|cell| self.held(cell)).collect())
            }
            Min | Max => Value::Number(self.extreme(first, if primitive == Max { 1 } else { -1 })?),
            Sum => Value::Number(self.padded(first, 0).map(|parts| self.out.terms.sum(parts))?),
            Product => Value::Number(self.padded(first, 1).map(|parts| self.out.terms.product(parts))?),
            Len => Value::Number(self.out.terms.sum(first.items()?.iter().map(|&(guard, _)| guard))),
            Count => Value::Number(self.hits(first, true).map(|hits| self.out.terms.sum(hits))?),
            Any => Value::Truth(self.hits(first, true).map(|hits| self.out.terms.any(hits))?),
            All => {
                let some_fail = self.hits(first, false).map(|misses| self.out.terms.any(misses))?;
                Value::Truth(self.out.terms.not(some_fail))
            }
            Distinct => Value::Truth(self.distinct(first)?),
            Prime => Value::Truth(self.prime(first)?),
            Part | Windows | Combinations | Zip => self.rearranged(primitive, arguments)?,
            Segments => {
                let line = first.fixed_cells()?;
                geometry.segments(&line).into_iter().map(|segment| self.listed(segment)).try_collect()?
            }
            Neighbours | Around if matches!(first, Value::List(_)) => {
                let cells = first.fixed_cells()?;
                self.spend(8 * cells.len())?;
                self.listed(&geometry.border(&cells, primitive == Around))?
            }
            Neighbours | Around => self.lists_from(first, |cell| geometry.border(&[cell], primitive == Around))?,
            Ray => {
                let (down, right) = (self.fixed_number(&arguments[1])?, self.fixed_number(&arguments[2])?);
                self.lists_from(first, |cell| geometry.ray(cell, down, right))?
            }
            At => self.moved(&Value::of_cell(geometry.grid.at(0, 0)), arguments, 1)?,
            Step => self.moved(first, &arguments[1..], 0)?,
        })
    }

    fn fixed_number(&mut self, value: &Value) -> Expanded<i64> {
        let term = self.as_number(value)?;
        self.out
            .terms
            .known_value(term)
            .map_or_else(|| fault("this needs numbers that do not depend on the digits"), Ok)
    }

    /// The numbers of a list, with `filler` in the place of each that is left out.
    fn padded(&mut self, list: &Value, filler: i64) -> Expanded<Vec<Term>> {
        let (items, filler) = (self.as_numbers(list)?, self.out.terms.constant(filler));
        Ok(items.into_iter().map(|(guard, item)| self.out.terms.either(guard, item, filler)).collect())
    }

    /// The greatest if `sign` is 1, and the least if it is -1.
    fn extreme(&mut self, list: &Value, sign: i64) -> Expanded<Term> {
        let items = self.as_numbers(list)?;
        let terms = &mut self.out.terms;
        self.needs.push(terms.any(items.iter().map(|&(guard, _)| guard)));
        let items = items.into_iter().map(|(guard, item)| (guard, terms.linear([(sign, item)], 0))).collect_vec();
        let floor = items.iter().map(|&(_, item)| terms.bounds(item).0).min().unwrap_or(0);
        let floor = terms.constant(floor);
        let parts = items.into_iter().map(|(guard, item)| terms.either(guard, item, floor)).collect();
        let greatest = terms.greatest(parts);
        Ok(terms.linear([(sign, greatest)], 0))
    }

    /// For each condition of a list: it is listed, and its truth is `wanted`.
    fn hits(&mut self, list: &Value, wanted: bool) -> Expanded<Vec<Term>> {
        let items = list.items()?;
        self.spend(items.len())?;
        let hit = |(guard, item): &(Term, Value)| {
            let truth = item.condition()?;
            let truth = if wanted { truth } else { self.out.terms.not(truth) };
            Ok(self.out.terms.all([*guard, truth]))
        };
        items.iter().map(hit).collect()
    }

    fn distinct(&mut self, list: &Value) -> Expanded<Term> {
        let items = self.as_numbers(list)?;
        self.spend(items.len().saturating_mul(items.len()) / 2)?;
        let terms = &mut self.out.terms;
        if items.iter().all(|&(guard, _)| guard == Term::TRUE) {
            return Ok(terms.distinct(items.into_iter().map(|(_, item)| item).collect()));
        }
        let apart = items.into_iter().tuple_combinations().map(|((has_a, a), (has_b, b))| {
            let is_equal = terms.equal(a, b);
            let repeats = terms.all([has_a, has_b, is_equal]);
            terms.not(repeats)
        });
        let apart = apart.collect_vec();
        Ok(terms.all(apart))
    }

    /// Each number that a term may be, with the condition that it is.
    fn options(&mut self, term: Term) -> Expanded<Vec<(Term, i64)>> {
        let (low, high) = self.out.terms.bounds(term);
        self.spend((high - low).min(MAX_STEPS as i64) as usize)?;
        let terms = &mut self.out.terms;
        let option = |number| {
            let constant = terms.constant(number);
            Some((terms.equal(term, constant), number)).filter(|&(guard, _)| guard != Term::FALSE)
        };
        Ok((low..=high).filter_map(option).collect())
    }

    fn prime(&mut self, value: &Value) -> Expanded<Term> {
        let term = self.as_number(value)?;
        let high = self.out.terms.bounds(term).1;
        if high > 100_000 {
            return fault("`prime` takes numbers up to the limit of 100,000");
        }
        let is_prime = |number: i64| number > 1 && (2..=number.isqrt()).all(|factor| number % factor != 0);
        let options = self.options(term)?;
        Ok(self.out.terms.any(options.into_iter().filter(|&(_, number)| is_prime(number)).map(|(guard, _)| guard)))
    }

    fn rearranged(&mut self, primitive: Primitive, arguments: &[Value]) -> Expanded<Value> {
        let items = arguments[0].fixed()?;
        self.spend(items.len())?;
        if primitive == Primitive::Zip {
            return Ok(items.into_iter().zip(arguments[1].fixed()?).map(|(a, b)| Value::from_iter([a, b])).collect());
        }
        if primitive == Primitive::Part {
            let (from, to) = (self.as_number(&arguments[1])?, self.as_number(&arguments[2])?);
            let [from, to] = [from, to].map(|position| self.counted_from_start(position, items.len()));
            return Ok(self.between((1..).zip(items).collect(), from, to));
        }
        let size = match self.fixed_number(&arguments[1])? {
            ..1 => return fault("the size must be at least 1"),
            size => size.min(items.len() as i64 + 1) as usize,
        };
        let mut group = |items: Vec<Value>| self.spend(size).map(|()| Value::from_iter(items));
        match primitive {
            Primitive::Windows => items.windows(size).map(|window| group(window.to_vec())).collect(),
            _ => items.into_iter().combinations(size).map(group).collect(),
        }
    }

    fn lists_from(&mut self, cell: &Value, list: impl Fn(Cell) -> Vec<Cell>) -> Expanded<Value> {
        let mut lists = vec![];
        for &(guard, cell) in cell.places()?.iter() {
            lists.push((guard, self.listed(&list(cell))?));
        }
        if lists.is_empty() { self.listed(&[]) } else { self.choose(lists) }
    }

    /// The cell so many rows down and columns right, each less `offset`.
    fn moved(&mut self, cell: &Value, by: &[Value], offset: i64) -> Expanded<Value> {
        let (places, down, right) = (cell.places()?, self.as_number(&by[0])?, self.as_number(&by[1])?);
        let (downs, rights) = (self.options(down)?, self.options(right)?);
        self.spend(places.len().saturating_mul(downs.len()).saturating_mul(rights.len()))?;
        let options = iproduct!(places.iter(), downs, rights).filter_map(|(&(is_here, cell), down, right)| {
            let target = self.geometry.step(cell, down.1 - offset, right.1 - offset)?;
            Some((self.out.terms.all([is_here, down.0, right.0]), Value::of_cell(target)))
        });
        let options = options.collect();
        self.choose_needed(options)
    }
}
