//! Reads Sudoku puzzles from text and writes them back.
//!
//! [`read`] takes one puzzle in any [`Format`], and [`split`] cuts a file of many into single ones as it streams past.
//!
//! ```
//! use gridproof_formats::{Format, read, write_ron};
//!
//! let (puzzle, format) = read("1... ..2. .3.. ...4", None)?;
//! assert_eq!((format, puzzle.clues().len()), (Format::Grid, 4));
//!
//! let (again, _) = read(&write_ron(&puzzle), Some(Format::Ron))?;
//! assert_eq!(again.clues(), puzzle.clues());
//!
//! let typo = r#"Puzzle(rules: [Kiler(cells: "r1c1 r1c2", sum: 3)])"#;
//! let error = read(typo, None).unwrap_err();
//! assert!(error.message.contains("did you mean `Killer`"));
//! assert_eq!(&typo[error.span.unwrap()], "Kiler");
//! # Ok::<(), gridproof_formats::ReadError>(())
//! ```

mod aside;
mod assignments;
mod code;
mod compact;
mod detect;
mod drawings;
mod error;
mod format;
#[doc(hidden)]
pub mod iss;
#[doc(hidden)]
pub mod legend;
#[doc(hidden)]
pub mod links;
mod pasted;
mod place;
mod plain;
pub mod playable;
mod programs;
pub mod readings;
mod ron;
mod shape;
#[doc(hidden)]
pub mod simple;
mod stream;
mod words;

use gridproof_compile::{Draft, Puzzle};
use gridproof_encode::Interrupt;

#[doc(hidden)]
pub use self::ron::SourceText;
pub use self::ron::round;
pub use self::ron::{Resolver, read_key, read_rules, write_ron, write_rule};
pub use code::code_cells;
pub use detect::looks_like_puzzle;
pub use error::{ReadError, WriteError};
pub use format::Format;
pub use stream::{Item, Items, split};

/// The most bytes of one puzzle's text, also after decompression.
pub const MAX_TEXT: usize = 32 << 20;

/// Reads one puzzle, in the format given or else in the one that the text looks like, and says which that was.
pub fn read(text: &str, format: Option<Format>) -> Result<(Puzzle, Format), ReadError> {
    read_until(text, format, &Interrupt::default())
}

/// As [`read`], but gives up on a text of thousands of rules once the interrupt fires: see [`ReadError::interrupted`].
pub fn read_until(text: &str, format: Option<Format>, interrupt: &Interrupt) -> Result<(Puzzle, Format), ReadError> {
    read_including(text, format, interrupt, &ron::no_files)
}

/// As [`read_until`], with a way to open the files of definitions that a puzzle file includes.
pub fn read_including(
    text: &str,
    format: Option<Format>,
    interrupt: &Interrupt,
    resolver: &Resolver<'_>,
) -> Result<(Puzzle, Format), ReadError> {
    read_trimmed(text, |text| {
        let format = format.unwrap_or_else(|| detect::format_of(text));
        let puzzle = match format {
            Format::Ron => {
                ron::read(text, interrupt, resolver).map(Puzzle::joined_as_printed).map(words::doubt_instructions)
            }
            Format::Iss => iss::read_until(text, interrupt),
            Format::Grid => plain::read(text).and_then(checked),
            Format::Compact => compact::read_packed(text)
                .unwrap_or_else(|| Err(ReadError::new("the text is not a compact killer, jigsaw or pencilmark string")))
                .and_then(checked),
            Format::Hodoku => programs::hodoku::read(text).and_then(checked),
            Format::OpenSudoku => programs::opensudoku::read(text).and_then(checked),
            Format::Solo => programs::solo::read(text).and_then(checked),
            Format::PuzzLink => programs::puzzlink::read(text).and_then(checked),
            Format::Penpa => links::penpa::read(text),
            Format::FPuzzles | Format::SudokuMaker | Format::SudokuPad => links::read(text),
        };
        Ok((puzzle?, format))
    })
}

/// Reads a puzzle file and takes its word for what was skipped, as a certificate needs: its `instructions` are not judged,
/// and no clues are joined.
pub fn read_as_stated(text: &str) -> Result<Puzzle, ReadError> {
    read_trimmed(text, |text| ron::read(text, &Interrupt::default(), &ron::no_files))
}

fn checked(draft: Draft) -> Result<Puzzle, ReadError> {
    Ok(Puzzle::new(draft)?)
}

/// Runs a reader on the text without its byte-order mark, unless the text is empty or past the limit.
fn read_trimmed<T>(text: &str, read: impl FnOnce(&str) -> Result<T, ReadError>) -> Result<T, ReadError> {
    if text.len() > MAX_TEXT {
        return Err(ReadError::new("the text of one puzzle is longer than the limit of 32 MiB"));
    }
    let trimmed = text.trim_start_matches('\u{feff}');
    if trimmed.trim_start().is_empty() {
        return Err(ReadError::new("the input is empty"));
    }
    read(trimmed).map_err(|error| if error.span.is_some() { place::widen(error, trimmed, text) } else { error })
}
