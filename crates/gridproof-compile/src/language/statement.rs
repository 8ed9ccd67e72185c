//! A formula with its arguments, said of some places: what a rule needs to be checked, evaluated and lowered.

use gridproof_encode::Formula;
use itertools::Itertools;

use super::expand::Expansion;
use super::geometry::Geometry;
use super::interpret::Interpreter;
use super::syntax::{Kind, Node, Relation};
use super::terms::Term;
use super::{Expression, Fault, Frame, lower};
use crate::evaluate::{Filled, Outcome};
use crate::lowering::Lowering;
use crate::rules::{Malformed, Reading};
use crate::suggest::excerpt;
use crate::{Board, Cell, Cells, Name};

/// What a parameter stands for in one clue.
#[derive(Clone, Debug)]
pub enum Argument {
    Number(i32),
    Flag(bool),
    Cells(Cells),
    List(Vec<Argument>),
}

impl Argument {
    pub fn add_cells(&self, cells: &mut Vec<Cell>) {
        match self {
            Self::Number(_) | Self::Flag(_) => {}
            Self::Cells(own) => cells.extend(own.iter()),
            Self::List(items) => items.iter().for_each(|item| item.add_cells(cells)),
        }
    }

    /// As it would be read aloud.
    pub(super) fn words(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Flag(flag) => flag.to_string(),
            Self::Cells(cells) => cells.iter().join(" "),
            Self::List(items) => items.iter().map(Self::words).join(", "),
        }
    }
}

impl From<i32> for Argument {
    fn from(number: i32) -> Self {
        Self::Number(number)
    }
}

impl From<bool> for Argument {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

impl From<Cells> for Argument {
    fn from(cells: Cells) -> Self {
        Self::Cells(cells)
    }
}

impl<T: Into<Argument>> From<Vec<T>> for Argument {
    fn from(items: Vec<T>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

/// A list of one item or none.
impl From<Option<i32>> for Argument {
    fn from(number: Option<i32>) -> Self {
        Vec::from_iter(number).into()
    }
}

pub struct Statement<'a> {
    pub holds: &'a Expression,
    /// What holds even if the clue lies.
    pub always: Option<&'a Expression>,
    /// It is said of each: a grid, and what `cells` stands for there.
    pub places: Vec<(Name, Cells)>,
    pub arguments: Vec<(&'a str, Argument)>,
    pub reads_digits: bool,
    pub wraps: bool,
}

/// A fault lists no more digits, and an evaluator no more places.
const MAX_QUOTED: usize = 12;

impl<'a> Statement<'a> {
    /// Said of these cells, with values read and no arguments.
    pub fn new(holds: &'a Expression, cells: Vec<Cell>, board: &Board) -> Self {
        let own = board.grids().find(|&grid| cells.first().is_some_and(|cell| cell.area() == grid));
        // With no cells it is about the whole grid, so it is said of each.
        let grids = own.into_iter().chain(board.grids()).take(if cells.is_empty() { usize::MAX } else { 1 });
        let places = grids.map(|grid| (grid, cells.clone().into())).collect();
        Self { holds, always: None, places, arguments: Vec::new(), reads_digits: false, wraps: false }
    }

    /// Said of each of these lists of cells, none of them empty.
    pub fn over(self, places: Vec<Cells>) -> Self {
        Self { places: places.into_iter().map(|cells| (cells[0].area(), cells)).collect(), ..self }
    }

    fn each_place<E>(
        &self,
        board: &Board,
        mut visit: impl FnMut(&Geometry<'_>, &Cells, &Frame<'_, &Argument>) -> Result<(), E>,
    ) -> Result<(), E> {
        for places in self.places.chunk_by(|a, b| a.0 == b.0) {
            let mut geometry = Geometry::new(board, self.wraps);
            geometry.grid = places[0].0;
            for (_, cells) in places {
                let place = Argument::Cells(cells.clone());
                let arguments = self.arguments.iter().map(|(name, argument)| (*name, argument));
                let names = [("cells", &place)].into_iter().chain(arguments).collect();
                visit(&geometry, cells, &Frame { names, reads_digits: self.reads_digits })?;
            }
        }
        Ok(())
    }

    fn expand(&self, formula: &Expression, reading: Reading, board: &Board) -> Result<(Expansion, Vec<Term>), Fault> {
        let (tree, mut expansion, mut conditions) = (formula.tree()?, Expansion::new(reading), Vec::new());
        self.each_place(board, |geometry, _, frame| {
            expansion.add(tree, geometry, frame).map(|condition| conditions.push(condition))
        })?;
        Ok((expansion, conditions))
    }

    /// Objects if it cannot be written out on this board. The fault points into the formula, and quotes it too, in
    /// case that is written elsewhere than the clue.
    pub fn validate(&self, board: &Board) -> Result<(), Malformed> {
        self.always.into_iter().chain([self.holds]).try_for_each(|formula| {
            self.expand(formula, Reading::Usual, board).map(drop).map_err(|Fault { message, span }| {
                let part = excerpt(&formula.text().get(span.clone()).unwrap_or_default().split_whitespace().join(" "));
                formula.blame(Fault::new(format!("{message}, at `{part}`"), span))
            })
        })
    }

    /// As [`Self::validate`], for a formula that the user has not written and cannot see.
    pub fn validate_built_in(&self, board: &Board) -> Result<(), Malformed> {
        let mut formulas = self.always.into_iter().chain([self.holds]);
        formulas.try_for_each(|formula| {
            self.expand(formula, Reading::Usual, board).map(drop).map_err(|fault| Malformed::new(fault.message))
        })
    }

    /// Objects if the board's modifiers leave it without a meaning.
    pub fn validate_reading(&self, reading: Reading, board: &Board) -> Result<(), Malformed> {
        self.always.into_iter().chain([self.holds]).try_for_each(|formula| {
            let (expansion, _) = self.expand(formula, reading, board).map_err(|fault| Malformed::new(fault.message))?;
            expansion.objection.map_or(Ok(()), |objection| Err(Malformed::new(objection)))
        })
    }

    /// How many steps writing it out takes, if it can be.
    pub fn steps(&self, board: &Board) -> Option<usize> {
        let is_placed = self.places.iter().flat_map(|(_, cells)| cells.iter()).all(|&cell| board.has(cell));
        let steps = |formula| Some(self.expand(formula, Reading::Usual, board).ok()?.0.steps());
        is_placed.then(|| self.always.into_iter().chain([self.holds]).map(steps).sum())?
    }

    /// A doubt if it is plain that the digits do not matter.
    pub fn doubts(&self, board: &Board) -> Vec<String> {
        let Ok((mut expansion, conditions)) = self.expand(self.holds, Reading::Usual, board) else { return Vec::new() };
        match expansion.terms.all(conditions) {
            Term::TRUE if self.always.is_none() => vec!["is true whatever the digits, so it says nothing".into()],
            _ => Vec::new(),
        }
    }

    pub fn evaluate(&self, grid: &Filled<'_>) -> Outcome {
        let firm = self.always.map(|always| self.judge(always, grid).firm());
        Outcome::all(firm.into_iter().chain([self.judge(self.holds, grid)]))
    }

    fn judge(&self, formula: &Expression, grid: &Filled<'_>) -> Outcome {
        let Ok(tree) = formula.tree() else { return Outcome::false_at([], "cannot be read".into()) };
        let mut failures = Vec::new();
        let _stopped_early = self.each_place(grid.board, |geometry, cells, frame| {
            let mut interpreter = Interpreter::new(grid, geometry, frame);
            if !interpreter.holds(tree) {
                let found = stated_number(tree, frame, &mut interpreter).unwrap_or_else(|| digits(cells, grid));
                failures.push(Outcome::false_at(cells.iter().copied(), found));
            }
            if failures.len() < MAX_QUOTED { Ok(()) } else { Err(()) }
        });
        Outcome::all(failures)
    }

    pub fn lower(&self, cx: &mut Lowering<'_>) -> Formula {
        self.lower_part(self.holds, cx)
    }

    pub fn lower_firm(&self, cx: &mut Lowering<'_>) -> Formula {
        self.always.map_or(Formula::TRUE, |always| self.lower_part(always, cx))
    }

    fn lower_part(&self, formula: &Expression, cx: &mut Lowering<'_>) -> Formula {
        match self.expand(formula, cx.reading, cx.board) {
            Ok((expansion, conditions)) => lower::lower(expansion, &conditions, cx),
            // Validation has written it out before, so this is not met. No verdict is the safe answer.
            Err(_) => cx.give_up(gridproof_encode::Halt::TooManyStates),
        }
    }
}

/// "says 12, is 24", of a formula that sets something equal to the clue's own number.
fn stated_number<'a>(
    tree: &'a Node,
    frame: &Frame<'_, &Argument>,
    interpreter: &mut Interpreter<'a>,
) -> Option<String> {
    let Kind::Comparison(left, rest) = &tree.kind else { return None };
    let [(Relation::Equal, Node { kind: Kind::Name(name), .. })] = &rest[..] else { return None };
    let Argument::Number(says) = frame.get(name)? else { return None };
    Some(format!("says {says}, is {}", interpreter.number(left)?))
}

fn digits(cells: &[Cell], grid: &Filled<'_>) -> String {
    let listed = cells.iter().take(MAX_QUOTED).map(|&cell| format!("{cell} = {}", grid.digit(cell))).join(", ");
    match cells.len() {
        0 => "does not hold".into(),
        1..=MAX_QUOTED => format!("does not hold of {listed}"),
        _ => format!("does not hold of {listed}, …"),
    }
}
