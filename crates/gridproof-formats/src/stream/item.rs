//! One puzzle's text, cut from a stream.

use gridproof_compile::Puzzle;
use gridproof_encode::Interrupt;

use super::lines::Line;
use crate::aside::{self, Aside};
use crate::{Format, MAX_TEXT, ReadError, Resolver, read_key};

/// The text of one puzzle, not yet parsed, so that parsing can happen on another thread.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Item {
    /// The line of the input on which `text` begins, counted from 1.
    pub line: usize,
    /// The text, with `\n` for line ends. The spans of errors lie in it. Past [`MAX_TEXT`] it is cut off.
    pub text: String,
    /// Whether the input holds other puzzles too.
    pub many: bool,
    pub(super) format: Option<Format>,
    /// The lines round it that may be clues.
    pub(super) asides: Vec<Aside<'static>>,
    /// A grid that follows it under a word such as "Solution".
    pub(super) key: Option<String>,
}

impl Item {
    /// Reads the puzzle, as [`read`](crate::read) does, with what the lines round it may add.
    pub fn read(&self) -> Result<(Puzzle, Format), ReadError> {
        self.read_until(&Interrupt::default())
    }

    /// Reads the puzzle, as [`read_until`](crate::read_until) does.
    pub fn read_until(&self, interrupt: &Interrupt) -> Result<(Puzzle, Format), ReadError> {
        self.read_including(interrupt, &crate::ron::no_files)
    }

    /// Reads the puzzle, as [`read_including`](crate::read_including) does.
    pub fn read_including(
        &self,
        interrupt: &Interrupt,
        resolver: &Resolver<'_>,
    ) -> Result<(Puzzle, Format), ReadError> {
        let (mut puzzle, format) = crate::read_including(&self.text, self.format, interrupt, resolver)?;
        if let Some(text) = &self.key {
            let key = read_key(text, puzzle.board())
                .map_err(|error| ReadError::new(format!("in the solution below the puzzle, {error}")))?;
            puzzle = puzzle.with_key(Some(key))?;
        }
        Ok((aside::listed(puzzle, &self.asides), format))
    }

    pub(super) fn new(line: Line) -> Self {
        Self { line: line.number, text: line.text, many: false, format: None, asides: Vec::new(), key: None }
    }

    /// Adds the next line, unless the text is already too long to be read.
    pub(super) fn push(&mut self, line: &str) {
        if !self.is_too_long() {
            self.text.push('\n');
            self.text.push_str(line);
        }
    }

    pub(super) fn is_too_long(&self) -> bool {
        self.text.len() > MAX_TEXT
    }
}
