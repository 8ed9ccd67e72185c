//! What other Sudoku programs export, which `docs/formats/programs.md` describes.

pub mod hodoku;
pub mod opensudoku;
pub mod puzzlink;
pub mod solo;

use gridproof_compile::{Draft, MAX_SIDE};

use crate::plain::{Cells, Entry, Shape};
use crate::{Format, ReadError};

/// The format, if the text is meant as one of these, however damaged.
pub fn recognise(text: &str) -> Option<Format> {
    let text = text.trim();
    if opensudoku::recognises(text) {
        Some(Format::OpenSudoku)
    } else if hodoku::recognises(text) {
        Some(Format::Hodoku)
    } else if solo::recognises(text) {
        Some(Format::Solo)
    } else {
        puzzlink::recognises(text).then_some(Format::PuzzLink)
    }
}

/// An ordinary Sudoku from one number for each cell, with 0 for a blank.
fn classic(numbers: &[usize], side: usize) -> Result<Draft, ReadError> {
    debug_assert!(side <= MAX_SIDE);
    if numbers.len() != side * side {
        let found = if numbers.len() > side * side { "more".to_owned() } else { numbers.len().to_string() };
        return Err(ReadError::new(format!("a {side}x{side} grid has {} cells, but there are {found}", side * side)));
    }
    let entry = |&number: &usize| match number {
        0 => Ok(Entry::Blank),
        digit if digit <= side => Ok(Entry::Digit(digit as i32)),
        _ => Err(ReadError::new(format!("a cell holds {number}, but the digits are 1 to {side}"))),
    };
    Ok(Cells::new(Shape::square(side), numbers.iter().map(entry).collect::<Result<_, _>>()?).into_draft())
}
