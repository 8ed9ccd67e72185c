//! Works out a formula on a filled grid, straight from its tree. This is the check on its lowering.
//!
//! `None` stands for "no such thing", as after a division by zero. The condition round it is then false.

use std::rc::Rc;

use itertools::Itertools;

use super::functions::{Constant, Function, Meaning, Primitive};
use super::geometry::Geometry;
use super::syntax::{Clause, Kind, Node, Operator, Relation};
use super::{Argument, Frame};
use crate::Cell;
use crate::evaluate::Filled;

/// A condition is the number 0 or 1.
#[derive(Clone)]
enum Value {
    Number(i64),
    Cell(Cell),
    List(Rc<[Value]>),
}

impl Value {
    fn of(argument: &Argument) -> Self {
        match argument {
            Argument::Number(number) => Self::Number((*number).into()),
            Argument::Flag(flag) => (*flag).into(),
            Argument::Cells(cells) if cells.len() == 1 => Self::Cell(cells[0]),
            Argument::Cells(cells) => Self::of_cells(cells),
            Argument::List(items) => items.iter().map(Self::of).collect(),
        }
    }

    fn of_cells(cells: &[Cell]) -> Self {
        cells.iter().copied().map(Self::Cell).collect()
    }

    fn cell(&self) -> Option<Cell> {
        if let Self::Cell(cell) = self { Some(*cell) } else { None }
    }

    /// A cell counts as a list of one.
    fn items(&self) -> Option<Rc<[Self]>> {
        match self {
            Self::List(items) => Some(Rc::clone(items)),
            Self::Cell(_) => Some(Rc::new([self.clone()])),
            Self::Number(_) => None,
        }
    }

    fn cells(&self) -> Option<Vec<Cell>> {
        self.items()?.iter().map(Self::cell).collect()
    }

    fn item(&self, position: i64) -> Option<Self> {
        let items = self.items()?;
        items.get(usize::try_from(from_start(position, items.len()) - 1).ok()?).cloned()
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Number(truth.into())
    }
}

impl FromIterator<Value> for Value {
    fn from_iter<I: IntoIterator<Item = Self>>(items: I) -> Self {
        Self::List(items.into_iter().collect())
    }
}

/// A negative position counts from the end.
fn from_start(position: i64, length: usize) -> i64 {
    if position < 0 { length as i64 + 1 + position } else { position }
}

pub struct Interpreter<'a> {
    grid: &'a Filled<'a>,
    geometry: &'a Geometry<'a>,
    frame: Frame<'a, Value>,
}

impl<'a> Interpreter<'a> {
    pub fn new(grid: &'a Filled<'a>, geometry: &'a Geometry<'a>, frame: &Frame<'a, &Argument>) -> Self {
        let names = frame.names.iter().map(|&(name, argument)| (name, Value::of(argument))).collect();
        Self { grid, geometry, frame: Frame { names, reads_digits: frame.reads_digits } }
    }

    pub fn holds(&mut self, node: &'a Node) -> bool {
        self.number(node) == Some(1)
    }

    pub fn number(&mut self, node: &'a Node) -> Option<i64> {
        let value = self.value(node)?;
        self.as_number(&value)
    }

    fn as_number(&self, value: &Value) -> Option<i64> {
        match *value {
            Value::Number(number) => Some(number),
            Value::Cell(cell) if self.frame.reads_digits => Some(self.grid.digit(cell).into()),
            Value::Cell(cell) => Some((self.grid.value(cell) / self.grid.unit()).into()),
            Value::List(_) => None,
        }
    }

    fn as_numbers(&self, list: &Value) -> Option<Vec<i64>> {
        list.items()?.iter().map(|item| self.as_number(item)).collect()
    }

    fn values(&mut self, nodes: &'a [Node]) -> Option<Vec<Value>> {
        nodes.iter().map(|node| self.value(node)).collect()
    }

    fn value(&mut self, node: &'a Node) -> Option<Value> {
        Some(match &node.kind {
            Kind::Number(number) => Value::Number(*number),
            Kind::Cell(cell) => Value::Cell(*cell),
            Kind::Cells(cells) => Value::of_cells(cells),
            Kind::Name(name) => self.name(name)?,
            Kind::Brackets(inner) => self.value(inner)?,
            Kind::List(items) => Value::List(self.values(items)?.into()),
            Kind::Comprehension(item, clauses) => {
                let (outer, mut items) = (self.frame.names.len(), Vec::new());
                let gathered = self.gather(item, clauses, &mut items);
                self.frame.names.truncate(outer);
                gathered.map(|()| Value::List(items.into()))?
            }
            Kind::Call(function, arguments) => {
                self.call(*function, arguments).or(function.is_condition().then(|| false.into()))?
            }
            Kind::Use(name, arguments) => self.use_definition(name, arguments).unwrap_or(false).into(),
            Kind::Layer(name, cell) => {
                let under = self.value(cell)?.cell()?;
                Value::Number(self.grid.entry(self.geometry.over(under, *name)?).into())
            }
            Kind::Index(list, positions) => {
                let list = self.value(list)?;
                positions.iter().try_fold(list, |list, position| list.item(self.number(position)?))?
            }
            Kind::Negative(inner) => Value::Number(-self.number(inner)?),
            Kind::Arithmetic(first, rest) => {
                let first = self.number(first)?;
                Value::Number(rest.iter().try_fold(first, |left, (sign, node)| apply(*sign, left, self.number(node)?))?)
            }
            Kind::Range(ends) => match &self.values(&ends[..])?[..] {
                [Value::Cell(a), Value::Cell(b)] if ends.iter().all(|end| matches!(end.kind, Kind::Cell(_))) => {
                    Value::of_cells(&self.geometry.rectangle(*a, *b))
                }
                ends => (self.as_number(&ends[0])?..=self.as_number(&ends[1])?).map(Value::Number).collect(),
            },
            Kind::Comparison(first, rest) => self.compare(first, rest).unwrap_or(false).into(),
            Kind::Not(inner) => (!self.holds(inner)).into(),
            Kind::And(parts) => parts.iter().all(|part| self.holds(part)).into(),
            Kind::Or(parts) => parts.iter().any(|part| self.holds(part)).into(),
            Kind::Choice(cases, otherwise) => {
                let chosen = cases.iter().find(|[_, test]| self.holds(test));
                self.value(chosen.map_or(otherwise, |[result, _]| result))?
            }
        })
    }

    fn name(&self, name: &str) -> Option<Value> {
        let board = self.geometry.board;
        self.frame.get(name).cloned().or_else(|| {
            Some(match Constant::named(name)? {
                Constant::Truth(truth) => truth.into(),
                Constant::Lowest => Value::Number(board.digits().lowest().into()),
                Constant::Highest => Value::Number(board.digits().highest().into()),
                Constant::Rows => Value::Number(board.rows() as i64),
                Constant::Columns => Value::Number(board.cols() as i64),
                Constant::Grid => Value::of_cells(&self.geometry.cells()),
                Constant::Position(position) => self.frame.get("cells")?.item(position)?,
            })
        })
    }

    fn gather(&mut self, item: &'a Node, clauses: &'a [Clause], items: &mut Vec<Value>) -> Option<()> {
        let Some((clause, inner)) = clauses.split_first() else { return self.value(item).map(|item| items.push(item)) };
        let outer = self.frame.names.len();
        for each in self.value(&clause.list)?.items()?.iter() {
            let parts = if clause.names.len() == 1 { Rc::new([each.clone()]) } else { each.items()? };
            self.frame.names.extend(clause.names.iter().map(String::as_str).zip(parts.iter().cloned()));
            if clause.test.as_ref().is_none_or(|test| self.holds(test)) {
                self.gather(item, inner, items)?;
            }
            self.frame.names.truncate(outer);
        }
        Some(())
    }

    fn compare(&mut self, first: &'a Node, rest: &'a [(Relation, Node)]) -> Option<bool> {
        let mut previous = self.value(first)?;
        for (relation, node) in rest {
            let (left, next) = (self.as_number(&previous)?, self.value(node)?);
            let holds = match relation {
                Relation::In => self.as_numbers(&next)?.contains(&left),
                Relation::NotIn => !self.as_numbers(&next)?.contains(&left),
                Relation::Equal => left == self.as_number(&next)?,
                Relation::Unequal => left != self.as_number(&next)?,
                Relation::Less => left < self.as_number(&next)?,
                Relation::AtMost => left <= self.as_number(&next)?,
                Relation::Greater => left > self.as_number(&next)?,
                Relation::AtLeast => left >= self.as_number(&next)?,
            };
            if !holds {
                return Some(false);
            }
            previous = next;
        }
        Some(true)
    }

    fn within<T>(&mut self, frame: Frame<'a, Value>, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.frame, frame);
        let result = work(self);
        self.frame = outer;
        result
    }

    fn use_definition(&mut self, name: &str, arguments: &'a [Node]) -> Option<bool> {
        let definition = self.geometry.board.definitions().get(name)?;
        let frame = definition.frame(self.values(arguments)?);
        Some(self.within(frame, |this| definition.trees().all(|tree| this.holds(tree))))
    }

    fn call(&mut self, function: Function, arguments: &'a [Node]) -> Option<Value> {
        let mut arguments = self.values(arguments)?;
        if function.gathers() && arguments.len() != 1 {
            arguments = vec![Value::List(arguments.into())];
        }
        match function.meaning() {
            Meaning::Primitive(primitive) => self.primitive(primitive, &arguments),
            Meaning::Formula(body) => {
                let names = function.parameters().iter().copied().zip(arguments).collect();
                self.within(Frame { names, reads_digits: self.frame.reads_digits }, |this| this.value(body))
            }
        }
    }

    fn primitive(&self, primitive: Primitive, arguments: &[Value]) -> Option<Value> {
        let (first, geometry) = (arguments.first()?, self.geometry);
        let number = |position: usize| self.as_number(arguments.get(position)?);
        let size = || usize::try_from(number(1)?).ok().filter(|&size| size > 0);
        Some(match primitive {
            Primitive::Min => Value::Number(self.as_numbers(first)?.into_iter().min()?),
            Primitive::Max => Value::Number(self.as_numbers(first)?.into_iter().max()?),
            Primitive::Sum | Primitive::Count => Value::Number(self.as_numbers(first)?.into_iter().sum()),
            Primitive::Product => Value::Number(self.as_numbers(first)?.into_iter().fold(1, i64::wrapping_mul)),
            Primitive::Len => Value::Number(first.items()?.len() as i64),
            Primitive::All => (!self.as_numbers(first)?.contains(&0)).into(),
            Primitive::Any => self.as_numbers(first)?.contains(&1).into(),
            Primitive::Distinct => self.as_numbers(first)?.iter().all_unique().into(),
            Primitive::Prime => number(0)
                .map(|x| x > 1 && (2..).take_while(|factor| factor * factor <= x).all(|factor| x % factor != 0))?
                .into(),
            Primitive::Part => {
                let items = first.items()?;
                let kept = from_start(number(1)?, items.len())..=from_start(number(2)?, items.len());
                items
                    .iter()
                    .zip(1..)
                    .filter(|(_, position)| kept.contains(position))
                    .map(|(item, _)| item.clone())
                    .collect()
            }
            Primitive::Windows => first.items()?.windows(size()?).map(|window| Value::List(window.into())).collect(),
            Primitive::Combinations => {
                let items = first.items()?;
                items.iter().cloned().combinations(size()?.min(items.len() + 1)).map(Value::from_iter).collect()
            }
            Primitive::Zip => {
                let (left, right) = (first.items()?, arguments.get(1)?.items()?);
                left.iter().zip(right.iter()).map(|(a, b)| Value::from_iter([a.clone(), b.clone()])).collect()
            }
            Primitive::Segments => geometry.segments(&first.cells()?).into_iter().map(Value::of_cells).collect(),
            Primitive::Digit => Value::Number(self.grid.digit(first.cell()?).into()),
            Primitive::Value => Value::Number((self.grid.value(first.cell()?) / self.grid.unit()).into()),
            Primitive::Digits => {
                self.grid.held(&first.cells()?).into_iter().map(|digit| Value::Number(digit.into())).collect()
            }
            Primitive::Row => Value::Number(first.cell()?.row() as i64 + 1),
            Primitive::Column => Value::Number(first.cell()?.col() as i64 + 1),
            Primitive::Box => Value::Number(geometry.box_of(first.cell()?)),
            Primitive::At => Value::Cell(geometry.at(number(0)?, number(1)?)?),
            Primitive::Step => Value::Cell(geometry.step(first.cell()?, number(1)?, number(2)?)?),
            Primitive::Neighbours => Value::of_cells(&geometry.border(&first.cells()?, false)),
            Primitive::Around => Value::of_cells(&geometry.border(&first.cells()?, true)),
            Primitive::Ray => Value::of_cells(&geometry.ray(first.cell()?, number(1)?, number(2)?)),
        })
    }
}

/// Division rounds down, so a remainder has the sign of the divisor.
fn apply(operator: Operator, left: i64, right: i64) -> Option<i64> {
    let remainder = || left.checked_rem(right).map(|rest| (rest + right) % right);
    match operator {
        Operator::Add => left.checked_add(right),
        Operator::Subtract => left.checked_sub(right),
        Operator::Multiply => left.checked_mul(right),
        Operator::Divide => Some((left - remainder()?) / right),
        Operator::Remainder => remainder(),
        Operator::Power => left.checked_pow(right.try_into().ok()?),
    }
}
