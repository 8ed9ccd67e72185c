//! A link for one of the three apps, with an account of what became of each clue.
//!
//! Where an editor has no constraint for some clue, its link also carries the puzzle file, under a key that the editor
//! drops on loading. That copy is believed only if it gives the very same link, so it never outlives an edit.

use gridproof_compile::Puzzle;
use itertools::Itertools;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value;

use super::{grid, items, keys, maker};
use crate::legend::Legend;
use crate::links::{self, lz_string};
use crate::{MAX_TEXT, WriteError, read_as_stated, write_ron};

/// The key of the puzzle file that a link carries.
const ORIGINAL: &str = "gridproof";
/// The most skipped things that the warnings name. The link's words name all.
const MOST_LISTED: usize = 10;

/// The program that is to open a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum App {
    /// To play the puzzle.
    SudokuPad,
    /// To go on setting it.
    FPuzzles,
    /// To go on setting it.
    SudokuMaker,
}

/// A link, and how it holds the puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Export {
    /// The whole address.
    pub link: String,
    /// The ids of the clues that are the app's own constraints.
    pub constraints: Vec<String>,
    /// The ids of the clues that are only drawn and worded, so that the app's solver knows nothing of them.
    pub drawings: Vec<String>,
    /// What else will not work in the app as it does here.
    pub warnings: Vec<String>,
}

/// A puzzle in an app's JSON.
pub(super) struct Written {
    pub json: Value,
    /// For each clue, whether it is a constraint of the app.
    pub is_constraint: Vec<bool>,
    pub warnings: Vec<String>,
}

/// Writes a link for an app. `with_key` embeds the answer key, which anyone can then read.
///
/// # Errors
///
/// If the app cannot show the board, or the key is asked for and lacks a digit.
pub fn export(puzzle: &Puzzle, app: App, with_key: bool) -> Result<Export, WriteError> {
    let Written { mut json, is_constraint, mut warnings } = write(puzzle, app, with_key)?;
    let reads_back = || links::read(&json.to_string()).is_ok_and(|again| again.skipped().is_empty());
    if app != App::SudokuPad && (is_constraint.contains(&false) || !reads_back()) {
        let key = puzzle.about().key.clone().filter(|_| with_key);
        let text = write_ron(&puzzle.clone().with_key(key).map_err(|error| WriteError::new(error.to_string()))?);
        // A file puts its givens first, so the link is made from the file, as its reader will make it.
        let stored = read_as_stated(&text).map_err(|error| WriteError::new(error.message))?;
        json = write(&stored, app, with_key)?.json;
        json[ORIGINAL] = text.into();
    }
    warnings
        .extend(items::missing(puzzle).iter().map(|what| format!("missing from the link: {what}")).take(MOST_LISTED));
    if with_key && !puzzle.board().layers().is_empty() {
        let layers = puzzle.board().layers().iter().map(|layer| layer.name).join(", ");
        warnings.push(format!("the app's answer key has one digit for each cell, and nothing of {layers}"));
    }
    if puzzle.fog().is_some() && !with_key && app == App::SudokuPad {
        warnings.push("the link has no answer key, so wrong digits clear the fog too".into());
    }
    let json = json.to_string();
    if json.len() > MAX_TEXT {
        return Err(WriteError::new("the link would hold more than the limit of 32 MiB"));
    }
    let data = lz_string::compress(&json);
    let link = match app {
        App::SudokuPad => format!("https://sudokupad.app/fpuz{}", utf8_percent_encode(&data, NON_ALPHANUMERIC)),
        App::FPuzzles => format!("https://www.f-puzzles.com/?load={data}"),
        App::SudokuMaker => {
            format!(
                "https://sudokumaker.app/?puzzle={}",
                data.trim_end_matches('=').replace('/', "-").replace('+', "%2B")
            )
        }
    };
    let ids = |wanted: bool| {
        let clues = puzzle.clues().iter().zip(&is_constraint).filter(|&(_, &is)| is == wanted);
        clues.map(|(clue, _)| clue.id.clone()).collect()
    };
    Ok(Export { link, constraints: ids(true), drawings: ids(false), warnings })
}

pub(super) fn write(puzzle: &Puzzle, app: App, with_key: bool) -> Result<Written, WriteError> {
    let board = puzzle.board();
    super::refuse_other_areas(board)?;
    if app == App::SudokuMaker {
        return maker::write(puzzle, with_key);
    }
    if app == App::FPuzzles && board.rows() != board.cols() {
        return Err(WriteError::new("f-puzzles has only square grids; Sudoku Maker and SudokuPad have others"));
    }
    let legend = Legend::new(puzzle);
    let keyed = keys::choose(puzzle, &legend);
    let is_constraint = keyed.iter().map(Option::is_some).collect();
    let mut warnings = Vec::new();
    if app == App::FPuzzles {
        warnings.extend(grid::beyond_the_format(board).iter().map(|what| format!("beyond what f-puzzles has: {what}")));
        let scripted = keys::of_userscripts(&keyed);
        warnings.extend((!scripted.is_empty()).then(|| {
            format!("f-puzzles applies these only with a userscript, and else just draws them: {}", scripted.join(", "))
        }));
    }
    let json = Value::Object(super::document(puzzle, &legend, keyed, with_key)?.0);
    Ok(Written { json, is_constraint, warnings })
}

/// The puzzle whose file a link's JSON carries, if the rest of the JSON is just what would be written for it.
pub(crate) fn original(json: &Value) -> Option<Puzzle> {
    let puzzle = read_as_stated(json.get(ORIGINAL)?.as_str()?).ok()?;
    let app = if json.get("grid").is_some() { App::FPuzzles } else { App::SudokuMaker };
    let mut expected = write(&puzzle, app, puzzle.about().key.is_some()).ok()?.json;
    expected[ORIGINAL] = json[ORIGINAL].clone();
    (expected == *json).then_some(puzzle)
}
