//! Text for a terminal.

use std::fmt;
use std::ops::Range;

use anstyle::{AnsiColor, Style};

use super::wording::{escaped, wrapped};

/// The width that reports keep within.
pub const WIDTH: usize = 100;
/// The width of the column of labels.
const MARGIN: usize = 10;
/// How many items a list shows before it only counts the rest.
const LISTED: usize = 30;

/// What a piece of text means, and so how it is coloured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ink {
    /// Ordinary text.
    Plain,
    /// A heading or a label.
    Strong,
    /// A frame or an aside.
    Faint,
    /// A digit that the solver found.
    Solved,
    /// Good news.
    Good,
    /// Something unsettled.
    Doubtful,
    /// Bad news.
    Bad,
}

impl Ink {
    fn style(self) -> Style {
        match self {
            Self::Plain => Style::new(),
            Self::Strong => Style::new().bold(),
            Self::Faint => Style::new().dimmed(),
            Self::Solved => AnsiColor::Cyan.on_default(),
            Self::Good => AnsiColor::Green.on_default().bold(),
            Self::Doubtful => AnsiColor::Yellow.on_default().bold(),
            Self::Bad => AnsiColor::Red.on_default().bold(),
        }
    }
}

/// Lines of text in which no user's words can act on a terminal. It displays without colour.
#[derive(Clone, Debug, Default)]
pub struct Page {
    text: String,
    /// The bytes that are not plain, in order.
    inked: Vec<(Range<usize>, Ink)>,
}

impl Page {
    /// Adds to the current line.
    pub fn push(&mut self, ink: Ink, text: impl AsRef<str>) -> &mut Self {
        let (start, text) = (self.text.len(), escaped(text.as_ref()));
        self.text += &text;
        // Spaces at the end need no colour, and may be cut off with the line.
        let length = text.trim_end_matches(' ').len();
        if ink != Ink::Plain && length > 0 {
            self.inked.push((start..start + length, ink));
        }
        self
    }

    /// Ends the current line.
    pub fn end_line(&mut self) {
        self.text.truncate(self.text.trim_end_matches(' ').len());
        self.text.push('\n');
    }

    /// A paragraph, wrapped.
    pub fn say(&mut self, ink: Ink, text: impl AsRef<str>) {
        wrapped(text.as_ref(), WIDTH).into_iter().for_each(|line| self.push(ink, line).end_line());
    }

    /// An empty line, unless there is one already.
    pub fn gap(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.end_line();
        }
    }

    /// A paragraph with a short label in the margin.
    pub fn field(&mut self, ink: Ink, mut label: &str, text: impl AsRef<str>) {
        for line in wrapped(text.as_ref(), WIDTH - MARGIN) {
            let label = format!("{:1$}", std::mem::take(&mut label), MARGIN - 1);
            self.push(ink, label).push(Ink::Plain, " ").push(Ink::Plain, line).end_line();
        }
    }

    /// Paragraphs under one label; nothing if there are none.
    pub fn fields(&mut self, ink: Ink, mut label: &str, items: impl IntoIterator<Item = impl AsRef<str>>) {
        items.into_iter().for_each(|item| self.field(ink, std::mem::take(&mut label), item));
    }

    /// As [`Self::fields`], but cut short if there are very many.
    pub fn some_fields(&mut self, ink: Ink, label: &str, items: impl IntoIterator<Item = impl AsRef<str>>) {
        let mut items = items.into_iter().fuse();
        self.fields(ink, label, items.by_ref().take(LISTED));
        match items.count() {
            0 => {}
            more => self.field(ink, "", format!("and {more} more, which --json lists")),
        }
    }

    /// The text, with a terminal's escape sequences if `colour` is wanted.
    pub fn render(self, colour: bool) -> String {
        if !colour {
            return self.text;
        }
        let (mut coloured, mut done) = (String::new(), 0);
        for (bytes, ink) in self.inked {
            let (before, style) = (&self.text[done..bytes.start], ink.style());
            done = bytes.end;
            coloured += &format!("{before}{style}{}{style:#}", &self.text[bytes]);
        }
        coloured + &self.text[done..]
    }
}

impl fmt::Display for Page {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
