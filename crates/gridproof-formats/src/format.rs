//! The formats, and how to tell them apart.

use std::fmt;
use std::str::FromStr;

use gridproof_compile::suggest::excerpt;
use itertools::Itertools;

use crate::ReadError;

/// A way to write a puzzle down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The puzzle file: `Puzzle(givens: "…", rules: […])`.
    Ron,
    /// A classic Sudoku as one line, rows, a drawn frame, a spreadsheet or a grid of candidates.
    Grid,
    /// A killer, jigsaw or pencilmark puzzle packed into one string.
    Compact,
    /// The constraint text or a link of Interactive Sudoku Solver.
    Iss,
    /// An f-puzzles link or its JSON.
    FPuzzles,
    /// A Sudoku Maker link or its JSON.
    SudokuMaker,
    /// A SudokuPad link that carries its puzzle.
    SudokuPad,
    /// A line of HoDoKu's library format.
    Hodoku,
    /// The XML that OpenSudoku exports.
    OpenSudoku,
    /// A game id of Solo, from Simon Tatham's Portable Puzzle Collection.
    Solo,
    /// The address of a Sudoku on puzz.link.
    PuzzLink,
    /// A Penpa+ link.
    Penpa,
}

impl Format {
    /// Every format that can be read.
    pub const ALL: &[Self] = &[
        Self::Ron,
        Self::Grid,
        Self::Compact,
        Self::Iss,
        Self::FPuzzles,
        Self::SudokuMaker,
        Self::SudokuPad,
        Self::Hodoku,
        Self::OpenSudoku,
        Self::Solo,
        Self::PuzzLink,
        Self::Penpa,
    ];

    /// The name by which it is displayed and parsed, such as `ron`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ron => "ron",
            Self::Grid => "grid",
            Self::Compact => "compact",
            Self::Iss => "iss",
            Self::FPuzzles => "fpuzzles",
            Self::SudokuMaker => "sudokumaker",
            Self::SudokuPad => "sudokupad",
            Self::Hodoku => "hodoku",
            Self::OpenSudoku => "opensudoku",
            Self::Solo => "solo",
            Self::PuzzLink => "puzzlink",
            Self::Penpa => "penpa",
        }
    }

    /// What a text in it is, such as "a plain grid".
    pub fn description(self) -> &'static str {
        match self {
            Self::Ron => "a RON puzzle file",
            Self::Grid => "a plain grid",
            Self::Compact => "a compact string",
            Self::Iss => "ISS constraints",
            Self::FPuzzles => "an f-puzzles puzzle",
            Self::SudokuMaker => "a Sudoku Maker puzzle",
            Self::SudokuPad => "a SudokuPad puzzle",
            Self::Hodoku => "a HoDoKu line",
            Self::OpenSudoku => "an OpenSudoku game",
            Self::Solo => "a Solo game id",
            Self::PuzzLink => "a puzz.link puzzle",
            Self::Penpa => "a Penpa+ puzzle",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = ReadError;
    fn from_str(name: &str) -> Result<Self, ReadError> {
        let bare = name.replace(['-', '_', ' '], "");
        Self::ALL.iter().copied().find(|format| format.name().eq_ignore_ascii_case(&bare)).ok_or_else(|| {
            ReadError::new(format!("there is no format {:?}; there are {}", excerpt(name), Self::ALL.iter().join(", ")))
        })
    }
}
