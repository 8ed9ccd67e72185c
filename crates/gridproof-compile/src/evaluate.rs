//! What a rule's plain evaluator reads and returns. Nothing here knows of formulas or clauses.

use std::cell::OnceCell;
use std::fmt::Display;

use itertools::Itertools;

use crate::board::values;
use crate::rules::{Reading, Sign};
use crate::{Board, Cell, Clue, Solution};

/// A filled board, and the clues printed on it.
pub struct Filled<'a> {
    pub board: &'a Board,
    pub solution: &'a Solution,
    clues: &'a [Clue],
    signs: OnceCell<Vec<Sign>>,
    reading: std::cell::Cell<Reading>,
}

impl<'a> Filled<'a> {
    pub fn new(board: &'a Board, solution: &'a Solution, clues: &'a [Clue]) -> Self {
        Self { board, solution, clues, signs: OnceCell::new(), reading: Reading::Usual.into() }
    }

    /// Judges rules that read digits alone, or values alone.
    pub fn reading<T>(&self, reading: Reading, judge: impl FnOnce(&Self) -> T) -> T {
        let outer = self.reading.replace(reading);
        let judged = judge(self);
        self.reading.set(outer);
        judged
    }

    /// The digit in a cell, or the lower of two. A validated rule names only cells that have one; any other reads as -1.
    #[inline]
    pub fn entry(&self, cell: Cell) -> i32 {
        self.solution.digit(self.board, cell).unwrap_or(-1)
    }

    /// What a rule about digits reads in a cell.
    #[inline]
    pub fn digit(&self, cell: Cell) -> i32 {
        if self.reading.get() == Reading::Values { self.value(cell) } else { self.entry(cell) }
    }

    pub fn digits(&self, cells: &[Cell]) -> Vec<i32> {
        cells.iter().map(|&cell| self.digit(cell)).collect()
    }

    /// The digits of the cells, with both of a cell that holds two.
    pub fn held(&self, cells: &[Cell]) -> Vec<i32> {
        cells.iter().flat_map(|&cell| self.held_in(cell)).collect()
    }

    #[inline]
    fn held_in(&self, cell: Cell) -> impl Iterator<Item = i32> {
        let second = self.solution.second_digit(self.board, cell).filter(|_| self.reading.get() != Reading::Values);
        std::iter::once(self.digit(cell)).chain(second)
    }

    /// How many units make one. Values are counted in units.
    pub fn unit(&self) -> i32 {
        if self.reading.get() == Reading::Digits { 1 } else { self.board.unit() }
    }

    /// What a rule that adds or compares reads in a cell.
    pub fn value(&self, cell: Cell) -> i32 {
        if self.reading.get() == Reading::Digits || !self.board.is_modifiable(cell) || !self.board.has(cell) {
            return self.entry(cell) * self.unit();
        }
        let states = self.board.modifiers().iter().map(|layer| self.entry(layer.cell(cell, self.board)));
        self.board.value_in(&[self.entry(cell)].into_iter().chain(states).collect_vec())
    }

    pub fn values(&self, cells: &[Cell]) -> Vec<i32> {
        cells.iter().map(|&cell| self.value(cell)).collect()
    }

    /// The sum of the values.
    pub fn total(&self, cells: &[Cell]) -> i64 {
        cells.iter().map(|&cell| i64::from(self.value(cell))).sum()
    }

    /// A value or a total, as it is written.
    pub fn spell(&self, units: impl Into<i64>) -> String {
        values::spell(units.into(), self.unit())
    }

    /// The values of the cells, as they are written.
    pub fn spell_values(&self, cells: &[Cell]) -> String {
        cells.iter().map(|&cell| self.spell(self.value(cell))).join(" ")
    }

    /// For a clue on `cells` that states the total of the values of `summed`.
    pub fn makes(&self, says: i32, summed: &[Cell], cells: &[Cell]) -> Outcome {
        let total = self.total(summed);
        let holds = i64::from(says) * i64::from(self.unit()) == total;
        Outcome::check(holds, cells, || format!("says {says}, is {}", self.spell(total)))
    }

    /// True if no digit repeats, else false with the first repeat named.
    pub fn all_different(&self, cells: &[Cell]) -> Outcome {
        let repeat = cells.iter().enumerate().find_map(|(index, &later)| {
            self.held_in(later).find_map(|digit| {
                let earlier = cells[..index].iter().find(|&&earlier| self.held_in(earlier).contains(&digit))?;
                Some(Outcome::false_at([*earlier, later], format!("{earlier} and {later} both hold {digit}")))
            })
        });
        repeat.unwrap_or(Outcome::TRUE)
    }

    /// The signs of one family that the puzzle's clues put on the board, lying or not.
    pub fn signs(&self, family: &str) -> impl Iterator<Item = &Sign> {
        let all = || self.clues.iter().flat_map(|clue| clue.rule.logic().signs(self.board)).collect();
        self.signs.get_or_init(all).iter().filter(move |sign| sign.family == family)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Truth {
    True,
    /// False in the way that a liar may be.
    False,
    /// False in a part that holds even of a liar, such as a repeat in a cage.
    Broken,
}

/// Something that shows why a rule holds, and is no part of the solution: a route, or the reading of a clue.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Witness {
    pub text: String,
    /// Paths to draw, each in order.
    pub paths: Vec<Vec<Cell>>,
}

/// What an evaluator found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub truth: Truth,
    /// Unless true: what is the case instead, such as "says 8, is 24".
    pub found: String,
    /// Unless true: the cells at fault.
    pub at_fault: Vec<Cell>,
    pub witnesses: Vec<Witness>,
}

impl Outcome {
    pub const TRUE: Self =
        Self { truth: Truth::True, found: String::new(), at_fault: Vec::new(), witnesses: Vec::new() };

    pub fn false_at(cells: impl IntoIterator<Item = Cell>, found: String) -> Self {
        Self { truth: Truth::False, found, at_fault: cells.into_iter().collect(), witnesses: Vec::new() }
    }

    /// True if `holds`, else false at these cells.
    pub fn check(holds: bool, cells: &[Cell], found: impl FnOnce() -> String) -> Self {
        if holds { Self::TRUE } else { Self::false_at(cells.iter().copied(), found()) }
    }

    /// For a clue that states a value.
    pub fn compare<T: PartialEq + Display>(says: T, is: T, cells: &[Cell]) -> Self {
        Self::check(says == is, cells, || format!("says {says}, is {is}"))
    }

    /// True if every part is. Otherwise as bad as the worst, naming each fault.
    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut whole = Self::TRUE;
        for part in parts {
            whole.witnesses.extend(part.witnesses);
            if part.truth != Truth::True {
                if whole.truth != Truth::True {
                    whole.found.push_str("; ");
                }
                if whole.truth != Truth::Broken {
                    whole.truth = part.truth;
                }
                whole.found.push_str(&part.found);
                whole.at_fault.extend(part.at_fault);
            }
        }
        whole
    }

    /// Marks this as a part that holds even of a liar: if it is false, the rule is broken.
    pub fn firm(self) -> Self {
        Self { truth: if self.holds() { Truth::True } else { Truth::Broken }, ..self }
    }

    /// Forgets the difference between false and broken.
    pub fn plain(self) -> Self {
        Self { truth: if self.holds() { Truth::True } else { Truth::False }, ..self }
    }

    pub fn witness(mut self, text: String, paths: Vec<Vec<Cell>>) -> Self {
        self.witnesses.push(Witness { text, paths });
        self
    }

    pub fn holds(&self) -> bool {
        self.truth == Truth::True
    }
}
