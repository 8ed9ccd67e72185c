//! The one way in which rules read the number in a cell, be it a digit or a value.

use std::hash::Hash;
use std::ops::RangeInclusive;
use std::sync::Arc;

use gridproof_encode::{Automaton, Formula, IntVar, Model, Sum, ValueSet};
use itertools::Itertools;

use super::Lowering;
use crate::rules::Reading;
use crate::{Board, Cell};

/// A value that is too spread out for one variable is added up in places of this base.
const BASE: i32 = 32;

/// The number in a cell: a variable, each of whose values is the code of a number.
#[derive(Clone, Copy, Debug)]
pub struct Operand<'a> {
    pub var: IntVar,
    pub codes: ValueSet,
    coding: Coding<'a>,
}

#[derive(Clone, Copy, Debug)]
enum Coding<'a> {
    /// The number is `scale` times the code, plus `offset`.
    Linear { scale: i32, offset: i32 },
    /// The code is a position in the list.
    Listed(&'a [i32]),
}

impl<'a> Coding<'a> {
    const PLAIN: Self = Self::Linear { scale: 1, offset: 0 };

    /// That of the cells that a modifier can be on.
    fn of(board: &'a Board) -> Self {
        let all = board.modified_values();
        let (low, high) = (all[0], all[all.len() - 1]);
        match high {
            ..64 if low >= 0 => Self::PLAIN,
            _ if high - low < 64 => Self::Linear { scale: 1, offset: low },
            _ => Self::Listed(all),
        }
    }

    fn encode(self, number: i32) -> Option<i32> {
        match self {
            Self::Linear { scale, offset } => number.checked_sub(offset).filter(|n| n % scale == 0).map(|n| n / scale),
            Self::Listed(all) => all.binary_search(&number).ok().map(|position| position as i32),
        }
    }
}

impl<'a> Operand<'a> {
    #[inline]
    pub fn decode(self, code: i32) -> i32 {
        match self.coding {
            Coding::Linear { scale, offset } => scale * code + offset,
            Coding::Listed(all) => all[code as usize],
        }
    }

    /// Ascending.
    pub fn numbers(self) -> impl Iterator<Item = i32> + Clone + use<'a> {
        self.codes.iter().map(move |code| self.decode(code))
    }

    pub fn is(self, number: i32) -> Formula {
        Formula::within(self.var, self.coding.encode(number).into_iter().collect())
    }

    pub fn such_that(self, mut test: impl FnMut(i32) -> bool) -> Formula {
        Formula::within(self.var, self.codes.filter(|code| test(self.decode(code))))
    }
}

/// The variables for the value of a cell that a modifier can be on.
pub(super) struct Modified {
    code: IntVar,
    /// With the lowest value, these weighted variables add up to the value. Empty if the code is linear.
    places: Vec<(i32, IntVar)>,
}

impl Modified {
    /// Those of each cell of the grids, by its index. They are defined unconditionally.
    pub fn define(board: &Board, model: &mut Model) -> Vec<Option<Self>> {
        if board.modifiers().is_empty() {
            return Vec::new();
        }
        let (coding, all) = (Coding::of(board), board.modified_values());
        let codes = all.iter().filter_map(|&value| coding.encode(value)).collect();
        let row = |case: Vec<i32>| case.iter().copied().chain(coding.encode(board.value_in(&case))).collect_vec();
        let rows: Arc<[_]> = board.modifier_cases().map(row).collect();
        let weights = std::iter::successors(Some(1), |weight| Some(weight * BASE));
        let weights =
            weights.take_while(|&weight| matches!(coding, Coding::Listed(_)) && weight <= all[all.len() - 1] - all[0]);
        let mut modified = Vec::new();
        for cell in board.grid_cells() {
            let layers = board.modifiers().iter().map(|layer| layer.cell(cell, board));
            let mut vars = [cell]
                .into_iter()
                .chain(layers)
                .filter_map(|cell| board.index(cell))
                .map(IntVar::from_index)
                .collect_vec();
            let (index, code) = (vars[0].index(), model.internal(codes));
            vars.push(code);
            model.require(Formula::Table(vars, Arc::clone(&rows)));
            let place = |weight: i32| {
                let figure = |value: i32| (value - all[0]) / weight % BASE;
                let place = model.internal(all.iter().map(|&value| figure(value)).collect());
                model.require(model.pair(code, place, |code, place| figure(all[code as usize]) == place));
                (weight, place)
            };
            modified.resize_with(index, || None);
            modified.push(Some(Self { code, places: weights.clone().map(place).collect() }));
        }
        modified
    }
}

impl<'a> Lowering<'a> {
    /// Lowers rules that read digits alone, or values alone.
    pub fn reading<T>(&mut self, reading: Reading, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.reading, reading);
        let lowered = lower(self);
        self.reading = outer;
        lowered
    }

    /// Whether each cell has one digit, which is its value too. Only then may a rule treat [`Self::var`] as either.
    pub fn is_plain(&self) -> bool {
        self.modified.is_empty() || self.reading == Reading::Digits && self.board.second_digits().is_none()
    }

    /// How many units make one. Values are counted in units.
    pub fn unit(&self) -> i32 {
        if self.reading == Reading::Digits { 1 } else { self.board.unit() }
    }

    #[inline]
    fn entry(&self, cell: Cell) -> Operand<'a> {
        let var = self.var(cell);
        Operand { var, codes: self.board.digits_of(cell), coding: Coding::PLAIN }
    }

    fn modified(&self, cell: Cell) -> Option<&Modified> {
        self.modified.get(self.var(cell).index())?.as_ref().filter(|_| self.reading != Reading::Digits)
    }

    /// What a rule about digits reads in a cell.
    #[inline]
    pub fn digit(&self, cell: Cell) -> Operand<'a> {
        if self.reading == Reading::Values { self.value(cell) } else { self.entry(cell) }
    }

    /// What a rule that adds or compares reads in a cell.
    pub fn value(&self, cell: Cell) -> Operand<'a> {
        match self.modified(cell) {
            Some(&Modified { code, .. }) => {
                Operand { var: code, codes: self.model.values(code), coding: Coding::of(self.board) }
            }
            None => Operand { coding: Coding::Linear { scale: self.unit(), offset: 0 }, ..self.entry(cell) },
        }
    }

    /// Every value that one of the cells can have, ascending.
    pub fn values_among(&self, cells: &[Cell]) -> Vec<i32> {
        let one_of_each_area = cells.iter().unique_by(|cell| cell.area());
        one_of_each_area.flat_map(|&cell| self.value(cell).numbers()).sorted().dedup().collect()
    }

    /// The two numbers pass the test.
    pub fn relate(&self, first: Operand<'_>, second: Operand<'_>, test: impl Fn(i32, i32) -> bool) -> Formula {
        match (first.coding, second.coding) {
            (Coding::Linear { scale: 1, offset: 0 }, Coding::Linear { scale: 1, offset: 0 }) => {
                self.model.pair(first.var, second.var, test)
            }
            _ => self.model.pair(first.var, second.var, |a, b| test(first.decode(a), second.decode(b))),
        }
    }

    /// The two values pass the test.
    pub fn value_pair(&self, first: Cell, second: Cell, test: impl Fn(i32, i32) -> bool) -> Formula {
        self.relate(self.value(first), self.value(second), test)
    }

    /// Each value and the next pass the test.
    pub fn value_steps(&self, line: &[Cell], test: impl Fn(i32, i32) -> bool) -> Formula {
        Formula::all(line.windows(2).map(|step| self.value_pair(step[0], step[1], &test)))
    }

    /// The values, each times its weight, add up to a number in the range, which is in ones rather than units.
    pub fn value_sum(&self, terms: impl IntoIterator<Item = (i32, Cell)>, range: RangeInclusive<i64>) -> Formula {
        let (mut parts, mut constant) = (Vec::new(), 0);
        for (weight, cell) in terms {
            let (value, weight) = (self.value(cell), i64::from(weight));
            let offset = match value.coding {
                Coding::Linear { scale, offset } => {
                    parts.push((weight * i64::from(scale), value.var));
                    offset
                }
                Coding::Listed(all) => {
                    let places = self.modified(cell).into_iter().flat_map(|modified| &modified.places);
                    parts.extend(places.map(|&(scale, place)| (weight * i64::from(scale), place)));
                    all[0]
                }
            };
            constant += weight * i64::from(offset);
        }
        let bound = |ones: &i64| ones.saturating_mul(self.unit().into()).saturating_sub(constant);
        Formula::Sum(Sum::new(parts, bound(range.start())..=bound(range.end())))
    }

    /// The values add up to this.
    pub fn total(&self, cells: &[Cell], total: i64) -> Formula {
        self.value_sum(cells.iter().map(|&cell| (1, cell)), total..=total)
    }

    pub fn equal_totals(&self, left: &[Cell], right: &[Cell]) -> Formula {
        self.value_sum(left.iter().map(|&cell| (1, cell)).chain(right.iter().map(|&cell| (-1, cell))), 0..=0)
    }

    /// Reading the digits in order through `step(state, position, digit)` ends in a state that `accepts`. A step to
    /// `None` fails. Equivalent states are merged later, but the states reached must be few.
    pub fn fold<State: Clone + Eq + Hash>(
        &mut self,
        cells: &[Cell],
        start: State,
        step: impl Fn(&State, usize, i32) -> Option<State>,
        accepts: impl Fn(&State) -> bool,
    ) -> Formula {
        self.fold_operands(&cells.iter().map(|&cell| self.digit(cell)).collect_vec(), start, step, accepts)
    }

    /// As [`Self::fold`], over the values.
    pub fn value_fold<State: Clone + Eq + Hash>(
        &mut self,
        cells: &[Cell],
        start: State,
        step: impl Fn(&State, usize, i32) -> Option<State>,
        accepts: impl Fn(&State) -> bool,
    ) -> Formula {
        self.fold_operands(&cells.iter().map(|&cell| self.value(cell)).collect_vec(), start, step, accepts)
    }

    /// As [`Self::fold`], over any numbers.
    pub fn fold_operands<State: Clone + Eq + Hash>(
        &mut self,
        word: &[Operand<'_>],
        start: State,
        step: impl Fn(&State, usize, i32) -> Option<State>,
        accepts: impl Fn(&State) -> bool,
    ) -> Formula {
        let automaton = Automaton::explore(
            word.iter().map(|operand| operand.codes).collect(),
            (0, start),
            |&(position, ref state): &(usize, State), code| {
                let operand = word.get(position).filter(|operand| operand.codes.contains(code))?;
                Some((position + 1, step(state, position, operand.decode(code))?))
            },
            |(position, state)| *position == word.len() && accepts(state),
        );
        match automaton {
            Ok(automaton) => Formula::accepted(word.iter().map(|operand| operand.var).collect(), automaton),
            Err(halt) => self.give_up(halt),
        }
    }
}
