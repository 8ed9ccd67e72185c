//! What an editor shows of a puzzle.

use gridproof_compile::{AreaKind, Cell, Name};
use gridproof_formats::legend::Legend;
use gridproof_formats::write_rule;
use serde::Serialize;

use super::clues::switched_off;
use crate::Job;
use crate::items::ListedItem;
use crate::json::Clue;
use crate::picture::{self, Overlay};

/// A puzzle file, and what to show of it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct View {
    /// The puzzle file.
    pub text: String,
    /// Its title, or empty.
    pub title: String,
    /// The board as SVG, with no words round it. A cell is 50 units wide.
    pub board: String,
    /// Where each cell is on that board.
    pub cells: Vec<ShownCell>,
    /// The lowest and the highest digit.
    pub digits: (i32, i32),
    /// Every clue.
    pub clues: Vec<ShownClue>,
    /// The clues that are switched off, in RON.
    pub off: Vec<String>,
    /// The rules in words, which also explain the letters on the board.
    pub legend: Vec<ShownRule>,
    /// The drawings, scripts and sentences that may stand for rules.
    pub items: Vec<ListedItem>,
    /// A message for each thing that may be a rule and is not applied.
    pub skipped: Vec<String>,
    /// What looks mistyped.
    pub warnings: Vec<String>,
}

/// A cell on the board's picture.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ShownCell {
    /// The cell.
    pub cell: Cell,
    /// Its grid, slot or group of extra cells.
    pub area: Name,
    /// Its row, from 1.
    pub row: usize,
    /// Its column, from 1.
    pub col: usize,
    /// The x and y of its centre.
    pub centre: (f64, f64),
}

/// A clue with its text.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ShownClue {
    /// The clue.
    #[serde(flatten)]
    pub clue: Clue,
    /// Its rule in RON.
    pub rule: String,
    /// Whether it may lie.
    pub suspect: bool,
}

/// One paragraph of the rules.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ShownRule {
    /// What it is about.
    pub heading: String,
    /// What it says.
    pub text: String,
}

impl View {
    pub(super) fn new(text: String, Job { puzzle, warnings, .. }: &Job) -> Self {
        let board = puzzle.board();
        let areas = board.areas().iter().filter(|area| area.kind != AreaKind::Extra || !board.is_overlaid(area.name));
        let cells: Vec<_> = areas.flat_map(|area| board.cells_in(area.name)).collect();
        let shown = |(&cell, centre): (&Cell, _)| ShownCell {
            cell,
            area: cell.area(),
            row: cell.row() + 1,
            col: cell.col() + 1,
            centre,
        };
        let clue = |(position, suspect): (usize, bool)| ShownClue {
            clue: Clue::at(puzzle, position),
            rule: write_rule(&puzzle.clues()[position].rule),
            suspect,
        };
        let legend = Legend::new(puzzle);
        Self {
            title: puzzle.about().title.clone(),
            board: picture::board(puzzle, &Overlay::default()),
            cells: cells.iter().zip(picture::centres(puzzle, &legend, &cells)).map(shown).collect(),
            digits: board.layout().digits,
            clues: puzzle.suspects().into_iter().enumerate().map(clue).collect(),
            off: switched_off(&text).map(|(_, rule)| rule.into()).collect(),
            legend: legend
                .entries
                .into_iter()
                .map(|entry| ShownRule { heading: entry.heading, text: entry.text })
                .collect(),
            items: ListedItem::all(puzzle),
            skipped: puzzle.skipped().to_vec(),
            warnings: warnings.clone(),
            text,
        }
    }
}
