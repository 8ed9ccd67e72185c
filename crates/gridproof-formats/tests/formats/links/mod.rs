//! Links to f-puzzles, Sudoku Maker and SudokuPad.

mod damage;
mod fpuzzles;
mod maker;
mod mutation;
mod penpa;
mod shapes;
mod sudokupad;

use gridproof_compile::{Cells, Puzzle, Rule};
use gridproof_formats::{links, read_rules};
use itertools::Itertools;
use serde_json::{Value, json};

/// The object with further fields.
fn with(mut object: Value, fields: Value) -> Value {
    object.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    object
}

fn fpuzzle(size: usize, fields: Value) -> Value {
    with(json!({ "size": size, "grid": vec![vec![json!({}); size]; size] }), fields)
}

fn read(document: &Value) -> Puzzle {
    links::read(&document.to_string()).unwrap()
}

fn refusal(text: &str) -> String {
    links::read(text).unwrap_err().message
}

/// Checks the rules that were applied against their RON, and that each skipped thing has the words expected.
#[track_caller]
fn expect(puzzle: &Puzzle, rules: &str, skipped: &[&str]) {
    let applied: Vec<Rule> = puzzle.clues().iter().map(|clue| clue.rule.clone()).collect();
    let expected =
        if rules.is_empty() { Vec::new() } else { read_rules(&format!("[{rules}]"), puzzle.board()).unwrap() };
    assert_eq!(applied, expected);
    assert_eq!(puzzle.skipped().len(), skipped.len(), "{:?}", puzzle.skipped());
    for (message, words) in puzzle.skipped().iter().zip(skipped) {
        assert!(message.contains(words), "{message:?} lacks {words:?}");
    }
}

fn warns(puzzle: &Puzzle, words: &str) -> bool {
    puzzle.about().warnings.iter().any(|warning| warning.contains(words))
}

/// The cells out of the fog once these are solved.
fn visible(puzzle: &Puzzle, solved: &str) -> String {
    puzzle.visible(solved.parse::<Cells>().unwrap().0).iter().join(" ")
}

fn key(puzzle: &Puzzle) -> String {
    puzzle.about().key.iter().flat_map(|key| &key.digits).map(|(_, digit)| digit.to_string()).collect()
}
