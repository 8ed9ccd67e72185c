//! The round file, which `docs/rounds.md` describes.

use std::ops::Range;

use serde::Deserialize;

use super::fields::TextOr;
use super::read::without_indent;
use super::{outline, syntax};
use crate::ReadError;
use crate::place::{fault, span_of};

/// A round is for paper, and all of it is held in memory.
const MAX_PUZZLES: usize = 200;

/// A competition round, as its file states it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Round {
    /// What it is called.
    pub title: String,
    /// The time allowed.
    pub minutes: Option<u32>,
    /// What contestants should know about the whole round, or empty.
    pub instructions: String,
    /// The sum of all points, from which those that are not stated are proposed.
    pub total: Option<u32>,
    /// The puzzles, in order. There is at least one.
    pub puzzles: Vec<Listed>,
}

/// One puzzle of a [`Round`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Listed {
    /// The puzzle.
    pub file: Named,
    /// A puzzle of the same kind, to be shown with its solution.
    pub example: Option<Named>,
    /// What it is worth, if that is stated.
    pub points: Option<u32>,
    /// The rows and columns of the solution code. If empty, the puzzle's own count.
    pub codes: Vec<String>,
    /// If not empty, it replaces the puzzle's own.
    pub title: String,
    /// If not empty, they replace the puzzle's own.
    pub instructions: String,
}

/// A file that a round names.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Named {
    /// Its path from the folder of the round file.
    pub path: String,
    /// The bytes of the round file that name it.
    pub span: Range<usize>,
}

#[derive(Default, Deserialize)]
#[serde(rename = "Round", default, deny_unknown_fields)]
struct File {
    title: String,
    minutes: Option<u32>,
    instructions: String,
    total: Option<u32>,
    puzzles: Vec<Written>,
}

#[derive(Default, Deserialize)]
#[serde(rename = "Puzzle", default, deny_unknown_fields)]
struct Written {
    file: String,
    example: Option<String>,
    points: Option<u32>,
    codes: Option<TextOr<Vec<String>>>,
    title: String,
    instructions: String,
}

impl Round {
    /// Reads a round file. The puzzles that it names are the caller's to open.
    pub fn read(text: &str) -> Result<Self, ReadError> {
        crate::read_trimmed(text, read)
    }
}

fn read(text: &str) -> Result<Round, ReadError> {
    let File { title, minutes, instructions, total, puzzles } = syntax::parse(text)?;
    let field = |name| outline::field(outline::skip_attributes(text), name);
    let refuse = |message: String, name| Err(fault(message, field(name).unwrap_or(text), text));
    if !(1..=MAX_PUZZLES).contains(&puzzles.len()) {
        return refuse(format!("a round has from 1 to the limit of {MAX_PUZZLES} `puzzles`"), "puzzles");
    }
    let places = field("puzzles").map(outline::items).unwrap_or_default();
    let place = |position: usize| places.get(position).copied().unwrap_or(text);
    if let Some(position) = puzzles.iter().position(|puzzle| puzzle.file.trim().is_empty()) {
        return Err(fault("a puzzle of a round needs its `file`", place(position), text));
    }
    let stated: u64 = puzzles.iter().filter_map(|puzzle| puzzle.points).map(u64::from).sum();
    let open = puzzles.iter().filter(|puzzle| puzzle.points.is_none()).count();
    match (total.map(u64::from), puzzles.iter().position(|puzzle| puzzle.points.is_none())) {
        (None, Some(position)) if open < puzzles.len() => {
            return Err(fault(
                "this puzzle has no `points`: state them, or give the round a `total`",
                place(position),
                text,
            ));
        }
        (Some(total), None) if total != stated => {
            return refuse(format!("the points add up to {stated}, not {total}"), "total");
        }
        (Some(total), Some(_)) if total < stated + open as u64 => {
            return refuse(
                format!("{stated} points are stated, which leaves too few for the other {open} puzzles"),
                "total",
            );
        }
        _ => {}
    }
    let puzzles =
        puzzles.into_iter().enumerate().map(|(position, puzzle)| puzzle.placed(place(position), text)).collect();
    Ok(Round { title, minutes, instructions: without_indent(&instructions), total, puzzles })
}

impl Written {
    fn placed(self, place: &str, text: &str) -> Listed {
        let named = |path, field| Named { path, span: span_of(outline::field(place, field).unwrap_or(place), text) };
        let codes = match self.codes {
            Some(TextOr::Text(codes)) => crate::assignments::words(&codes).map(str::to_owned).collect(),
            Some(TextOr::Parts(codes)) => codes,
            None => Vec::new(),
        };
        Listed {
            file: named(self.file, "file"),
            example: self.example.map(|path| named(path, "example")),
            points: self.points,
            codes,
            title: self.title,
            instructions: without_indent(&self.instructions),
        }
    }
}
