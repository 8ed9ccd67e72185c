//! The parts that many answers share, each of which serialises as it stands in JSON.

use std::ops::Deref;
use std::time::Duration;

use gridproof_compile::{Area, AreaKind, Board, Cell, Name, Puzzle};
use gridproof_solve::{Found, KeyStatus, Verdict};
use indexmap::IndexMap;
use itertools::Itertools;
use serde::{Serialize, Serializer};

/// A value for each cell of an area, row by row, with `None` for a black cell.
pub type Rows<T> = Vec<Vec<Option<T>>>;

/// The rows of several areas, by their names.
pub type Named<T> = IndexMap<Name, Rows<T>>;

/// A clue that an answer names.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Clue {
    /// `killer.3`, or for a given its cell.
    pub id: String,
    /// Its kind, such as `given` or `killer`.
    pub kind: String,
    /// Its cells, in its own order.
    pub cells: Vec<Cell>,
}

impl Clue {
    /// The clue at a position in [`Puzzle::clues`].
    pub fn at(puzzle: &Puzzle, position: usize) -> Self {
        let clue = &puzzle.clues()[position];
        Self { id: clue.id.clone(), kind: clue.own_kind().into(), cells: clue.cells(puzzle.board()) }
    }
}

/// A list of clues.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Clues {
    clues: Vec<Clue>,
    /// Their positions in [`Puzzle::clues`].
    #[serde(skip)]
    pub positions: Vec<usize>,
}

impl Clues {
    /// The clues at these positions.
    pub fn at(puzzle: &Puzzle, positions: Vec<usize>) -> Self {
        Self { clues: positions.iter().map(|&position| Clue::at(puzzle, position)).collect(), positions }
    }
}

impl Deref for Clues {
    type Target = [Clue];

    fn deref(&self) -> &[Clue] {
        &self.clues
    }
}

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct CellDigit {
    /// The cell.
    pub cell: Cell,
    /// The digit.
    pub digit: i32,
}

/// The digits and the placement of a solution. Certificates store this.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Filling {
    /// The digits, unless the grids are labelled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grid: Option<Rows<i32>>,
    /// The digits of each labelled grid.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub grids: Named<i32>,
    /// The digits of each group of extra cells.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub extra: Named<i32>,
    /// Rows of labels, if the grids go into slots.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub placement: Vec<Vec<Name>>,
}

impl Filling {
    /// A solution of this board.
    pub fn new(board: &Board, solution: &gridproof_compile::Solution) -> Self {
        let (layout, digit) = (board.layout(), |cell| solution.digit(board, cell));
        let (grid, grids) = match Grids::new(board, digit) {
            Grids::One(rows) => (Some(rows), Named::new()),
            Grids::Labelled(grids) => (None, grids),
        };
        let placement = slot_rows(board, solution.placement().iter().map(|&grid| layout.grids[grid]));
        Self { grid, grids, extra: named(board, AreaKind::Extra, digit), placement }
    }
}

/// A value for each cell of the grid, or of each labelled grid.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Grids<T> {
    /// The only grid.
    One(Rows<T>),
    /// Each grid by its label.
    Labelled(Named<T>),
}

impl<T> Grids<T> {
    pub(crate) fn new(board: &Board, value: impl Fn(Cell) -> Option<T>) -> Self {
        match board.layout().grids.is_empty() {
            true => Self::One(rows(board, &board.areas()[0], &value)),
            false => Self::Labelled(named(board, AreaKind::Grid, value)),
        }
    }
}

fn rows<T>(board: &Board, area: &Area, value: &impl Fn(Cell) -> Option<T>) -> Rows<T> {
    let mut values = area.places().map(|cell| board.has(cell).then(|| value(cell)).flatten());
    (0..area.rows()).map(|_| values.by_ref().take(area.cols).collect()).collect()
}

pub(crate) fn named<T>(board: &Board, kind: AreaKind, value: impl Fn(Cell) -> Option<T>) -> Named<T> {
    board.areas_of(kind).map(|area| (area.name, rows(board, area, &value))).collect()
}

/// A value for each slot, in rows; no rows if the board has no slots.
pub(crate) fn slot_rows<T>(board: &Board, mut values: impl Iterator<Item = T>) -> Vec<Vec<T>> {
    let (rows, cols) = board.layout().slots.unwrap_or_default();
    (0..rows).map(|_| values.by_ref().take(cols).collect()).collect()
}

/// A solution, which has passed the rules' plain evaluators.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// Its digits.
    #[serde(flatten)]
    pub filling: Filling,
    /// The clues that lie, if the puzzle has or declares any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub liars: Option<Vec<Liar>>,
    /// The routes and readings under which clues hold.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub witnesses: Vec<Witness>,
}

/// A clue that is false in a solution.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Liar {
    /// The clue.
    #[serde(flatten)]
    pub clue: Clue,
    /// What is the case, such as `says 8, is 24`.
    pub found: String,
}

/// One way in which a clue holds.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Witness {
    /// The clue's id.
    pub clue: String,
    /// The witness in words.
    pub text: String,
    /// Its routes, if it has any.
    pub paths: Vec<Vec<Cell>>,
}

impl Solution {
    /// A solution of this puzzle.
    pub fn new(puzzle: &Puzzle, found: &Found) -> Self {
        let liar = |&clue: &usize| Liar { clue: Clue::at(puzzle, clue), found: found.outcomes[clue].found.clone() };
        let has_liars = !puzzle.liar_groups().is_empty() || !found.liars.is_empty();
        let witnesses = puzzle.clues().iter().zip(&found.outcomes).flat_map(|(clue, outcome)| {
            outcome.witnesses.iter().map(|witness| Witness {
                clue: clue.id.clone(),
                text: witness.text.clone(),
                paths: witness.paths.clone(),
            })
        });
        Self {
            filling: Filling::new(puzzle.board(), &found.solution),
            liars: has_liars.then(|| found.liars.iter().map(liar).collect()),
            witnesses: witnesses.collect_vec(),
        }
    }
}

/// A list of solutions.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Solutions {
    solutions: Vec<Solution>,
    /// The same, as the solver found them.
    #[serde(skip)]
    pub found: Vec<Found>,
}

impl Solutions {
    /// Solutions of this puzzle.
    pub fn new(puzzle: &Puzzle, found: Vec<Found>) -> Self {
        Self { solutions: found.iter().map(|found| Solution::new(puzzle, found)).collect(), found }
    }
}

impl Deref for Solutions {
    type Target = [Solution];

    fn deref(&self) -> &[Solution] {
        &self.solutions
    }
}

/// Any report or part of one as JSON, on one line and with no line end.
pub fn line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the keys of a report are strings")
}

pub(crate) fn verdict<S: Serializer>(verdict: &Verdict, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(verdict.as_str())
}

pub(crate) fn key<S: Serializer>(key: &Option<KeyStatus>, serializer: S) -> Result<S::Ok, S::Error> {
    key.map(key_word).serialize(serializer)
}

pub(crate) fn key_word(key: KeyStatus) -> &'static str {
    if key == KeyStatus::Matches { "matches" } else { "differs" }
}

pub(crate) fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}
