//! What a rule's plain evaluator reads and returns. Nothing here knows of formulas or clauses.

use std::cell::OnceCell;
use std::fmt::Display;

use crate::rules::Sign;
use crate::{Board, Cell, Clue, Solution};

/// A filled board, and the clues printed on it.
pub struct Filled<'a> {
    pub board: &'a Board,
    pub solution: &'a Solution,
    clues: &'a [Clue],
    signs: OnceCell<Vec<Sign>>,
}

impl<'a> Filled<'a> {
    pub fn new(board: &'a Board, solution: &'a Solution, clues: &'a [Clue]) -> Self {
        Self { board, solution, clues, signs: OnceCell::new() }
    }

    /// The digit in a cell. A validated rule names only cells that have one; any other reads as -1.
    #[inline]
    pub fn digit(&self, cell: Cell) -> i32 {
        self.solution.digit(self.board, cell).unwrap_or(-1)
    }

    pub fn digits(&self, cells: &[Cell]) -> Vec<i32> {
        cells.iter().map(|&cell| self.digit(cell)).collect()
    }

    pub fn total(&self, cells: &[Cell]) -> i64 {
        cells.iter().map(|&cell| i64::from(self.digit(cell))).sum()
    }

    /// The first two cells of the list that hold the same digit.
    pub fn repeat(&self, cells: &[Cell]) -> Option<[Cell; 2]> {
        cells.iter().enumerate().find_map(|(index, &later)| {
            let digit = self.digit(later);
            cells[..index].iter().find(|&&earlier| self.digit(earlier) == digit).map(|&earlier| [earlier, later])
        })
    }

    /// True if the digits differ, else false with the repeat named.
    pub fn all_different(&self, cells: &[Cell]) -> Outcome {
        self.repeat(cells).map_or(Outcome::TRUE, |[a, b]| {
            Outcome::false_at([a, b], format!("{a} and {b} both hold {}", self.digit(a)))
        })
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
