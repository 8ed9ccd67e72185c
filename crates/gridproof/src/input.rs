//! From arguments to the texts of puzzles: files, standard input, or the argument itself.

use std::ffi::OsStr;
use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridproof_compile::Puzzle;
use gridproof_compile::suggest::excerpt;
use gridproof_formats::{Format, Item, ReadError, looks_like_puzzle, split};
use itertools::Itertools;
use serde_json::{Map, Value};

use crate::args::Common;
use crate::diagnostic::Place;
use crate::failure::Failure;
use crate::interrupt::Stoppable;

enum Source {
    File(PathBuf),
    Stdin,
    Argument(String),
}

impl Source {
    /// A file that exists wins. Otherwise the argument is text if `is_text` says so and it does not end like a file.
    fn of(argument: &OsStr, is_text: impl Fn(&str) -> bool) -> Self {
        let path = Path::new(argument);
        match argument.to_str() {
            Some("-") => Self::Stdin,
            Some("") => Self::Argument(String::new()),
            Some(text) if is_text(text) && !ends_like_a_file(text) && !path.exists() => Self::Argument(text.into()),
            _ => Self::File(path.into()),
        }
    }

    fn open(&self) -> io::Result<Box<dyn BufRead + Send>> {
        Ok(match self {
            Self::File(path) => Box::new(BufReader::new(Stoppable(File::open(path)?))),
            Self::Stdin => Box::new(BufReader::new(Stoppable(io::stdin()))),
            Self::Argument(text) => Box::new(Cursor::new(text.clone())),
        })
    }

    /// The texts in the source. A failure to read is the last of them.
    fn entries(self, format: Option<Format>, lines: bool) -> impl Iterator<Item = Entry> + Send {
        let (items, failure) = match self.open() {
            Ok(reader) => (Some(split(reader, format, lines)), None),
            Err(error) => (None, Some(Err(error))),
        };
        let source = Arc::new(self);
        items.into_iter().flatten().chain(failure).take_while_inclusive(Result::is_ok).map(move |item| {
            let line = item.as_ref().ok().filter(|item| item.many).map(|item| item.line);
            let item = item.map_err(|error| Failure::file("read", Path::new(&source.name()), &error));
            Entry { origin: Origin { source: source.clone(), line }, item }
        })
    }

    fn name(&self) -> String {
        match self {
            Self::File(path) => path.display().to_string(),
            Self::Stdin => "standard input".into(),
            Self::Argument(text) => excerpt(&text.replace('\n', " ")),
        }
    }
}

/// Whether the text has an extension such as `.ron`, and nothing that belongs to a link or a grid.
fn ends_like_a_file(text: &str) -> bool {
    let Some((stem, extension)) = text.rsplit_once('.') else { return false };
    let is_extension = (2..=5).contains(&extension.len()) && extension.bytes().all(|byte| byte.is_ascii_lowercase());
    is_extension && !stem.contains(['\n', '?', '#', '=']) && !stem.contains("://") && stem.matches('.').count() < 8
}

/// Where a puzzle came from.
#[derive(Clone)]
pub struct Origin {
    source: Arc<Source>,
    /// Only in an input of many puzzles.
    pub line: Option<usize>,
}

impl Origin {
    pub fn path(&self) -> Option<&Path> {
        if let Source::File(path) = &*self.source { Some(path) } else { None }
    }

    /// The source for people, without the line.
    pub fn name(&self) -> String {
        self.source.name()
    }

    /// The fields with which every JSON object begins.
    pub fn fields(&self) -> Map<String, Value> {
        let source = match &*self.source {
            Source::File(path) => path.to_string_lossy().into(),
            Source::Stdin => "-".into(),
            Source::Argument(text) => text.as_str().into(),
        };
        let line = self.line.map(|line| ("line".into(), line.into()));
        [("source".into(), source)].into_iter().chain(line).collect()
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name())?;
        self.line.map_or(Ok(()), |line| write!(f, ":{line}"))
    }
}

/// One puzzle's text, not yet parsed, or why there is none.
pub struct Entry {
    pub origin: Origin,
    item: Result<Item, Failure>,
}

impl Entry {
    pub fn read(&self) -> Result<(Puzzle, Format), Failure> {
        self.parse(Item::read)
    }

    fn parse<T>(&self, parse: impl FnOnce(&Item) -> Result<T, ReadError>) -> Result<T, Failure> {
        let item = self.item.as_ref().map_err(Failure::clone)?;
        parse(item).map_err(|error| {
            let is_argument = matches!(*self.origin.source, Source::Argument(_));
            let file = if is_argument { "argument".into() } else { self.origin.name() };
            let place = error.span.map(|span| Box::new(Place::new(file, &item.text, &span, item.line)));
            Failure { place, ..Failure::bad_input(error.message) }
        })
    }

    /// The first entry, which is a failure if there are others.
    fn only(mut entries: impl Iterator<Item = Self>, complaint: &str) -> Self {
        let mut entry = entries.next().expect("an input has at least one entry");
        if entry.origin.line.take().is_some() {
            entry.item = Err(Failure::bad_input(complaint));
        }
        entry
    }
}

/// The puzzles that one argument stands for, read as they are asked for. There is always at least one entry.
pub fn entries(argument: &OsStr, common: &Common) -> impl Iterator<Item = Entry> + Send + use<> {
    Source::of(argument, looks_like_puzzle).entries(common.format, common.lines)
}

/// The puzzle of a command that takes only one.
pub fn only_entry(argument: &OsStr, common: &Common) -> Entry {
    Entry::only(entries(argument, common), "the input holds several puzzles, and only `check` takes more than one")
}

/// The text of an option that takes either text or a file.
pub struct OptionText {
    option: &'static str,
    entry: Entry,
}

impl OptionText {
    pub fn new(option: &'static str, argument: &OsStr) -> Self {
        let source = Source::of(argument, |text| !text.contains('/') || text.contains(['(', '=', '\n']));
        // Read as a puzzle file would be, the text stays in one piece, whatever its encoding and line ends.
        Self { option, entry: Entry::only(source.entries(Some(Format::Ron), false), "the input holds several puzzles") }
    }

    pub fn read<T>(&self, parse: impl FnOnce(&str) -> Result<T, ReadError>) -> Result<T, Failure> {
        self.entry.parse(|item| parse(&item.text)).map_err(|failure| failure.in_option(self.option))
    }
}

pub fn format_parser() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.iter().map(|format| format.name())).try_map(|name| name.parse())
}

/// A format in words.
pub fn describe(format: Format) -> &'static str {
    match format {
        Format::Ron => "a RON puzzle file",
        Format::Grid => "a plain grid",
        Format::Compact => "a compact string",
        Format::Iss => "ISS constraints",
        Format::FPuzzles => "an f-puzzles puzzle",
        Format::SudokuMaker => "a Sudoku Maker puzzle",
        Format::SudokuPad => "a SudokuPad puzzle",
        _ => format.name(),
    }
}
