//! Steps and grades as they stand in JSON.

use gridproof_compile::{Cell, Name, Puzzle};
use gridproof_explain as explain;
use serde::Serialize;

use crate::json::CellDigit;

/// One deduction, or a round of singles.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// What solvers call it, such as `Naked pair`.
    pub technique: &'static str,
    /// The reasoning.
    pub text: String,
    /// How much must be held in mind at once.
    pub size: u32,
    /// The statements from which it follows.
    pub uses: Vec<Use>,
    /// The cells that a solver looks at to see it.
    pub cells: Vec<Cell>,
    /// The digits that it writes in.
    pub places: Vec<CellDigit>,
    /// The candidates that it rules out.
    pub removes: Vec<CellDigit>,
    /// What else it settles.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub concludes: Vec<Conclusion>,
    /// The grid before it as SVG, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picture: Option<String>,
}

/// A statement that a step rests on. A clue is given by its id.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant says what its fields are")]
pub enum Use {
    /// The cell holds some digit.
    Cell { cell: Cell },
    /// The house holds the digit.
    House { house: String, digit: i32 },
    /// A house that the clue makes holds the digit.
    ClueHouse { clue: String, digit: i32 },
    /// What the clue says.
    Clue { clue: String },
    /// The number of liars among these clues.
    Liars { liars_among: Vec<String> },
    /// The total of these houses.
    Total { total_of: Vec<String> },
    /// The slot of this number, from 1 in reading order, holds some grid.
    Slot { slot: usize },
    /// Something that the board requires.
    Board { board: bool },
}

/// Something other than a digit that a step settles.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant says what its fields are")]
pub enum Conclusion {
    /// Whether the clue lies.
    Lies { clue: String, lies: bool },
    /// Whether an option of an either-or clue holds.
    Option { clue: String, option: String, holds: bool },
    /// Whether the slot of this number, from 1 in reading order, holds the grid.
    Placement { slot: usize, grid: Name, holds: bool },
}

/// How hard a puzzle is.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Grade {
    /// Rises with difficulty. For an unfinished path it is a floor.
    pub score: f64,
    /// The score in words.
    pub band: &'static str,
    /// False if the path that was graded does not reach a solution.
    pub solved: bool,
    /// The break-in, if the path has a step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hardest: Option<Hardest>,
}

/// The first of the hardest steps.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Hardest {
    /// Its number, from 1.
    pub step: usize,
    /// What solvers call it.
    pub technique: &'static str,
}

impl Grade {
    pub(crate) fn of(path: &explain::Path) -> Self {
        let explain::Grade { score, band, hardest, .. } = path.grade;
        let hardest = hardest.map(|step| Hardest { step: step + 1, technique: path.steps[step].technique.name() });
        Self { score, band: band.as_str(), solved: path.ending == explain::Ending::Solved, hardest }
    }

    /// For a puzzle with one solution, which only fog can keep a finished path from.
    pub(crate) fn of_unique(&self) -> String {
        if self.solved || self.band == explain::Band::Beyond.as_str() {
            self.in_brief()
        } else {
            "stuck in the fog".into()
        }
    }

    /// "hard (4.6)".
    pub(crate) fn in_brief(&self) -> String {
        let at_least = if self.band == explain::Band::Beyond.as_str() { "at least " } else { "" };
        // Rounding up could lift the score into the next band.
        format!("{} ({at_least}{:.1})", self.band, (self.score * 10.0).floor() / 10.0)
    }
}

impl Step {
    pub(super) fn new(puzzle: &Puzzle, step: &explain::Step) -> Self {
        let id = |clue: &usize| puzzle.clues()[*clue].id.clone();
        let used = |used: &explain::Use| match used {
            explain::Use::Cell(cell) => Use::Cell { cell: *cell },
            explain::Use::House(house, digit) => Use::House { house: house.clone(), digit: *digit },
            explain::Use::ClueHouse(clue, digit) => Use::ClueHouse { clue: id(clue), digit: *digit },
            explain::Use::Clue(clue) => Use::Clue { clue: id(clue) },
            explain::Use::Liars(suspects) => Use::Liars { liars_among: suspects.iter().map(id).collect() },
            explain::Use::Total(houses) => Use::Total { total_of: houses.clone() },
            explain::Use::Slot(slot) => Use::Slot { slot: slot + 1 },
            explain::Use::Board => Use::Board { board: true },
        };
        let concluded = |concluded: &explain::Conclusion| match *concluded {
            explain::Conclusion::Lies(clue, lies) => Conclusion::Lies { clue: id(&clue), lies },
            explain::Conclusion::Alternative(clue, ref name, holds) => {
                Conclusion::Option { clue: id(&clue), option: name.clone(), holds }
            }
            explain::Conclusion::Placement(slot, grid, holds) => {
                Conclusion::Placement { slot: slot + 1, grid: puzzle.board().layout().grids[grid], holds }
            }
        };
        let digits = |list: &[(Cell, i32)]| list.iter().map(|&(cell, digit)| CellDigit { cell, digit }).collect();
        Self {
            technique: step.technique.name(),
            text: step.text.clone(),
            size: step.size,
            uses: step.uses.iter().map(used).collect(),
            cells: step.cells.clone(),
            places: digits(&step.places),
            removes: digits(&step.removes),
            concludes: step.concludes.iter().map(concluded).collect(),
            picture: None,
        }
    }
}
