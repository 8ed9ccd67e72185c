//! From arguments to the texts of puzzles: files, standard input, or the argument itself.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor};
use std::path::Path;

use gridproof_api::{Entry, Fragment, Source};
use gridproof_formats::looks_like_puzzle;

use crate::args::Common;
use crate::interrupt::Stoppable;

type Input = io::Result<Box<dyn BufRead + Send>>;

/// A file that exists wins. Otherwise the argument is text if `is_text` says so and it does not end like a file.
fn open(argument: &OsStr, is_text: impl Fn(&str) -> bool) -> (Source, Input) {
    let path = Path::new(argument);
    match argument.to_str() {
        Some("-") => (Source::Stdin, Ok(Box::new(BufReader::new(Stoppable(io::stdin()))))),
        Some(text) if text.is_empty() || is_text(text) && !ends_like_a_file(text) && !path.exists() => {
            (Source::Argument(text.into()), Ok(Box::new(Cursor::new(text.to_owned()))))
        }
        _ => (Source::File(path.into()), File::open(path).map(|file| Box::new(BufReader::new(Stoppable(file))) as _)),
    }
}

/// Whether the text has an extension such as `.ron`, and nothing that belongs to a link or a grid.
fn ends_like_a_file(text: &str) -> bool {
    let Some((stem, extension)) = text.rsplit_once('.') else { return false };
    let is_extension = (2..=5).contains(&extension.len()) && extension.bytes().all(|byte| byte.is_ascii_lowercase());
    is_extension && !stem.contains(['\n', '?', '#', '=']) && !stem.contains("://") && stem.matches('.').count() < 8
}

/// The puzzles that one argument stands for, read as they are asked for. There is always at least one entry.
pub fn entries(argument: &OsStr, common: &Common) -> impl Iterator<Item = Entry> + Send + use<> {
    let (source, input) = open(argument, looks_like_puzzle);
    source.entries(input, common.reading.format, common.lines).map(|entry| entry.with_files(included))
}

/// The puzzle of a command that takes only one.
pub fn only_entry(argument: &OsStr, common: &Common) -> Entry {
    let (source, input) = open(argument, looks_like_puzzle);
    source.entry(input, common.reading.format, common.lines).with_files(included)
}

/// Opens a file that a puzzle names. A pipe or device could keep the program waiting.
fn included(path: &Path) -> io::Result<Box<dyn BufRead>> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    Ok(Box::new(BufReader::new(File::open(path)?)))
}

/// The text of an option that takes a file.
pub fn file(argument: &OsStr) -> Fragment {
    let (source, input) = open(argument, |_| false);
    source.fragment(input)
}

/// The text of an option that takes either text or a file.
pub fn fragment(argument: &OsStr) -> Fragment {
    let (source, input) = open(argument, |text| !text.contains('/') || text.contains(['(', '=', '\n']));
    source.fragment(input)
}
