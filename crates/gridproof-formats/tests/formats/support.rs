//! A grid in its several dresses, and short ways to read one.

use gridproof_compile::{Puzzle, Rule};
use gridproof_formats::{ReadError, split};
use itertools::Itertools;

pub const SOLVED: &str = "123456789456789123789123456214365897365897214897214365531642978642978531978531642";
pub const LINE: &str = "1..4...89.5...9..37..12.4...14....9.3.5.9.2...........53.6..9..6...7.5.1..85...4.";

pub fn rows(line: &str) -> Vec<&str> {
    let side = line.len().isqrt();
    (0..side).map(|row| &line[row * side..][..side]).collect()
}

/// Nine rows with `gap` between cells and bars between boxes, dressed by `dress`, and a ruled line between bands.
pub fn drawn(gap: &str, rule: &str, dress: impl Fn(String) -> String) -> String {
    let row = |row: &&str| dress([0, 3, 6].map(|at| row[at..at + 3].chars().join(gap)).join(&format!("{gap}|{gap}")));
    rows(LINE).chunks(3).map(|band| band.iter().map(row).join("\n")).join(&format!("\n{rule}\n"))
}

pub fn delimited(delimiter: &str) -> String {
    rows(LINE).iter().map(|row| row.chars().join(delimiter).replace('.', "")).join("\n")
}

/// Each puzzle of an input, with the line on which it starts.
pub fn read_all(input: impl AsRef<[u8]>) -> Vec<(usize, Result<Puzzle, ReadError>)> {
    let items = split(input.as_ref(), None, false).map(Result::unwrap);
    items.map(|item| (item.line, item.read().map(|(puzzle, _)| puzzle))).collect()
}

#[track_caller]
pub fn only(input: impl AsRef<[u8]>) -> Puzzle {
    let mut all = read_all(&input);
    let text = String::from_utf8_lossy(input.as_ref());
    assert_eq!(all.len(), 1, "puzzles in\n{text}");
    all.remove(0).1.unwrap_or_else(|error| panic!("{error} in\n{text}"))
}

/// The message, and the text that it points at.
#[track_caller]
pub fn refusal(text: &str) -> (String, &str) {
    let error = gridproof_formats::read(text, None).map(|_| ()).expect_err(text);
    (error.message, error.span.map_or("", |span| &text[span]))
}

/// Each cell's given, in reading order.
pub fn givens(puzzle: &Puzzle) -> Vec<Option<i32>> {
    let mut cells = vec![None; puzzle.board().cell_count()];
    for clue in puzzle.clues() {
        if let Rule::Given(given) = &clue.rule {
            cells[puzzle.board().index(given.cell).unwrap()] = Some(given.digit);
        }
    }
    cells
}

pub fn as_line(puzzle: &Puzzle) -> String {
    givens(puzzle).iter().map(|given| given.map_or(".".into(), |digit| digit.to_string())).collect()
}

pub fn ids(puzzle: &Puzzle) -> String {
    puzzle.clues().iter().map(|clue| &clue.id).join(" ")
}
