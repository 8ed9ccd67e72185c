//! Links to play a puzzle in SudokuPad, or to go on setting it in f-puzzles or Sudoku Maker.
//!
//! A clue is written as a constraint only where that means exactly what the clue does. Every other clue is only drawn
//! and worded. SudokuPad gets f-puzzles JSON, which lists those clues under a key that no reader knows, so that a reader
//! reports them as skipped.

mod drawing;
mod export;
mod fog;
mod grid;
mod items;
mod keys;
mod maker;
#[cfg(test)]
mod tests;

use gridproof_compile::marks::Mark;
use gridproof_compile::rules::Reads;
use gridproof_compile::{Board, Name, Puzzle, Rule};
use itertools::Itertools;
use serde_json::{Map, Value};

use crate::legend::Legend;
use crate::{WriteError, write_rule};
use drawing::Drawing;
pub(crate) use export::original;
pub use export::{App, Export, export};
use keys::Keyed;

/// Lists what the link states in words alone.
pub(crate) const IN_WORDS_ONLY: &str = "rulesinwordsonly";

/// The JSON object of a puzzle.
#[derive(Default)]
struct Document(Map<String, Value>);

impl Document {
    fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.0.insert(key.into(), value.into());
    }

    fn push(&mut self, key: &str, item: Value) {
        if let Value::Array(items) = self.0.entry(key).or_insert(Value::Array(Vec::new())) {
            items.push(item);
        }
    }
}

/// A link to play the puzzle in SudokuPad. `with_key` embeds its answer key, which anyone can then read.
///
/// # Errors
///
/// If the puzzle has linked grids or extra cells, or the key is asked for and lacks a digit.
pub fn link(puzzle: &Puzzle, with_key: bool) -> Result<String, WriteError> {
    export(puzzle, App::SudokuPad, with_key).map(|export| export.link)
}

fn document(
    puzzle: &Puzzle,
    legend: &Legend,
    keyed: Vec<Option<Keyed>>,
    with_key: bool,
) -> Result<Document, WriteError> {
    let (board, about) = (puzzle.board(), puzzle.about());
    let mut document = Document::default();
    document.set("size", board.rows());
    for (key, text) in [("title", &about.title), ("author", &about.author)] {
        if !text.is_empty() {
            document.set(key, text.as_str());
        }
    }
    document.set("ruleset", ruleset(puzzle, legend));
    let mut grid = grid::Grid::new(board);
    let unread = items::marks(puzzle);
    let mut drawing = Drawing::default();
    let mut in_words = grid::beyond_the_format(board);
    for ((clue, marks), keyed) in puzzle.clues().iter().zip(&legend.marks).zip(keyed) {
        match keyed {
            Some(keyed) => {
                let is_ours = |mark: &&Mark| {
                    !keyed.is_drawn_by_the_app()
                        || matches!((mark, &keyed), (Mark::Shade { .. }, Keyed::Items("killercage", _)))
                        || matches!(mark, Mark::Pencil { .. } | Mark::Tag { .. })
                };
                drawing.add(marks.iter().filter(is_ours), Some(clue.rule.name()));
                keyed.write(&mut document, &mut grid);
            }
            None => {
                drawing.add(marks, None);
                in_words.push(clue.id.clone());
            }
        }
    }
    drawing.add(&unread, None);
    grid.write(&mut document);
    drawing.write(&mut document);
    puzzle.fog().into_iter().for_each(|fog| fog::write(fog, board, &mut document));
    in_words.extend(puzzle.skipped().iter().cloned());
    if !in_words.is_empty() {
        document.set(IN_WORDS_ONLY, in_words.join(", "));
    }
    if with_key {
        document.set("solution", grid::solution(puzzle)?);
    }
    Ok(document)
}

/// For each clue, its rule if an app could check it. An app sees one digit in each cell, and no layers or liars.
fn checkable(puzzle: &Puzzle) -> Vec<Option<&Rule>> {
    let board = puzzle.board();
    let is_checkable = |rule: &Rule| {
        let reads_digits = matches!(rule.help().reads, Reads::Digits | Reads::HeldDigits | Reads::OnlyDigits);
        let is_plain = board.modifiers().is_empty() || reads_digits && board.second_digits().is_none();
        (is_plain || matches!(rule, Rule::Given(_)))
            && rule.logic().cells(board).iter().all(|cell| cell.area() == Name::MAIN)
    };
    let clues = puzzle.clues().iter().zip(puzzle.suspects());
    clues.map(|(clue, suspect)| (!suspect && is_checkable(&clue.rule)).then_some(&clue.rule)).collect()
}

fn refuse_other_areas(board: &Board) -> Result<(), WriteError> {
    let layout = board.layout();
    let (what, names) = match (&layout.grids[..], &layout.extra[..]) {
        ([], []) => return Ok(()),
        ([], extra) => ("extra cells", extra.iter().map(|extra| extra.name).join(", ")),
        (grids, _) => ("linked grids", grids.iter().join(", ")),
    };
    Err(WriteError::new(format!("a link holds one grid, but the puzzle has {what} ({names}); draw it instead")))
}

fn ruleset(puzzle: &Puzzle, legend: &Legend) -> String {
    let rules = legend.paragraphs();
    let overprinted = drawing::overprinted(&legend.marks).into_iter();
    let overprinted =
        overprinted.map(|clue| format!("Partly hidden in the drawing: {}", write_rule(&puzzle.clues()[clue].rule)));
    let mut suspects = puzzle.liar_groups().iter().flat_map(|group| &group.suspects);
    let doubtful = suspects.any(|&clue| matches!(puzzle.clues()[clue].rule, Rule::Given(_)));
    let doubtful = doubtful.then(|| "A given that may be false stands in the corner of its cell.".to_string());
    let skipped = items::missing(puzzle).into_iter().map(|rule| format!("Missing from this link: {rule}"));
    // A link of ours that was read back has the same paragraphs as its prose.
    let prose = puzzle.about().prose.split("\n\n").map(|text| text.trim().to_string()).filter(|text| !text.is_empty());
    rules.chain(doubtful).chain(overprinted).chain(prose).chain(skipped).unique().join("\n\n")
}
