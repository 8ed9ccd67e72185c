//! Texts of puzzles, with where each came from.

use std::fmt;
use std::io::{self, BufRead};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridproof_compile::Puzzle;
use gridproof_compile::suggest::excerpt;
use gridproof_formats::{Format, Item, ReadError, split};
use itertools::Itertools;
use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};

use crate::{Failure, Interrupt, Place, Status};

/// What an input is called in reports and errors.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Source {
    /// A file. The caller has opened it.
    File(PathBuf),
    /// Standard input.
    Stdin,
    /// A command-line argument that is the text itself.
    Argument(String),
    /// A text with no name, as in a request.
    Text,
}

impl Source {
    /// The puzzles of an input, cut from it as they are asked for. There is always at least one entry, and a failure
    /// to read is the last. With `lines`, each line is a puzzle.
    pub fn entries<R: BufRead>(
        self,
        input: io::Result<R>,
        format: Option<Format>,
        lines: bool,
    ) -> impl Iterator<Item = Entry> + use<R> {
        let (items, failure) = match input {
            Ok(reader) => (Some(split(reader, format, lines)), None),
            Err(error) => (None, Some(Err(error))),
        };
        let source = Arc::new(self);
        items.into_iter().flatten().chain(failure).take_while_inclusive(Result::is_ok).map(move |item| {
            let line = item.as_ref().ok().filter(|item| item.many).map(|item| item.line);
            let item = item.map_err(|error| Failure::file("read", Path::new(&source.name()), &error));
            Entry { origin: Origin { source: source.clone(), line }, item, open: None }
        })
    }

    /// The puzzle of an input that must hold only one.
    pub fn entry(self, input: io::Result<impl BufRead>, format: Option<Format>, lines: bool) -> Entry {
        let complaint = match self {
            Self::Text => "the text holds several puzzles; send one at a time",
            _ => "the input holds several puzzles, and only `check` takes more than one",
        };
        Entry::only(self.entries(input, format, lines), complaint)
    }

    /// The whole input as the text of an option.
    pub fn fragment(self, input: io::Result<impl BufRead>) -> Fragment {
        // Read as a puzzle file would be, the text stays in one piece, whatever its encoding and line ends.
        Fragment(Entry::only(self.entries(input, Some(Format::Ron), false), "the input holds several puzzles"))
    }

    fn name(&self) -> String {
        match self {
            Self::File(path) => path.display().to_string(),
            Self::Stdin => "standard input".into(),
            Self::Argument(text) => excerpt(&text.replace('\n', " ")),
            Self::Text => "text".into(),
        }
    }
}

/// Where a puzzle came from. In JSON it is the fields `source` and `line`.
#[derive(Clone, Debug)]
pub struct Origin {
    source: Arc<Source>,
    /// The line on which it begins, in an input of many puzzles.
    pub line: Option<usize>,
}

impl Origin {
    /// The file, if it came from one.
    pub fn path(&self) -> Option<&Path> {
        if let Source::File(path) = &*self.source { Some(path) } else { None }
    }

    /// The source for people, without the line.
    pub fn name(&self) -> String {
        self.source.name()
    }
}

impl From<Source> for Origin {
    fn from(source: Source) -> Self {
        Self { source: Arc::new(source), line: None }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name())?;
        self.line.map_or(Ok(()), |line| write!(f, ":{line}"))
    }
}

impl Serialize for Origin {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        match &*self.source {
            Source::File(path) => fields.serialize_entry("source", &path.to_string_lossy())?,
            Source::Argument(text) => fields.serialize_entry("source", text)?,
            Source::Stdin | Source::Text => fields.serialize_entry("source", "-")?,
        }
        self.line.iter().try_for_each(|line| fields.serialize_entry("line", line))?;
        fields.end()
    }
}

/// One puzzle's text, not yet parsed, or why there is none. A [`Source`] makes it, and so does a plain `&str`.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Where it came from.
    pub origin: Origin,
    item: Result<Item, Failure>,
    open: Option<Opener>,
}

/// Opens a file for reading.
pub type Opener = fn(&Path) -> io::Result<Box<dyn BufRead>>;

impl Entry {
    /// Lets the puzzle include files of definitions, whose names count from the folder of its own file, if it has one.
    /// Without this, `include` is an error.
    pub fn with_files(self, open: Opener) -> Self {
        Self { open: Some(open), ..self }
    }

    pub(crate) fn read(&self, interrupt: &Interrupt) -> Result<(Puzzle, Format), Failure> {
        let folder = self.origin.path().and_then(Path::parent).unwrap_or(Path::new(""));
        self.parse(|item| match self.open {
            Some(open) => item.read_including(interrupt, &|name| open(&folder.join(name))),
            None => item.read_until(interrupt),
        })
    }

    pub(crate) fn text(&self) -> Result<&str, Failure> {
        self.item.as_ref().map(|item| item.text.as_str()).map_err(Failure::clone)
    }

    fn parse<T>(&self, parse: impl FnOnce(&Item) -> Result<T, ReadError>) -> Result<T, Failure> {
        let item = self.item.as_ref().map_err(Failure::clone)?;
        parse(item).map_err(|error| {
            if error.interrupted {
                return Failure::new(Status::Unsettled, "out of time, or interrupted, while reading the puzzle");
            }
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

impl From<&str> for Entry {
    fn from(text: &str) -> Self {
        Source::Text.entry(Ok(text.as_bytes()), None, false)
    }
}

/// The text of an option that is read against a puzzle's board, such as added rules or an answer key.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "String")]
pub struct Fragment(Entry);

impl Fragment {
    /// A failure names the `option` that the text was given to.
    pub(crate) fn read<T>(&self, option: &str, parse: impl FnOnce(&str) -> Result<T, ReadError>) -> Result<T, Failure> {
        self.0.parse(|item| parse(&item.text)).map_err(|failure| failure.in_option(option))
    }
}

impl From<&str> for Fragment {
    fn from(text: &str) -> Self {
        Source::Text.fragment(Ok(text.as_bytes()))
    }
}

impl From<String> for Fragment {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}
