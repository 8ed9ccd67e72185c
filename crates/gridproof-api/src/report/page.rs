//! Text for a terminal.

use super::text::{escaped, wrapped};

/// The width that reports keep within.
pub const WIDTH: usize = 100;
/// The width of the column of labels.
const MARGIN: usize = 10;
/// How many items a list shows before it only counts the rest.
const LISTED: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Plain,
    Strong,
    Faint,
    /// A digit that the solver found.
    Solved,
    Good,
    Doubtful,
    Bad,
}

pub struct Page {
    text: String,
    colour: bool,
}

impl Page {
    pub fn new(colour: bool) -> Self {
        Self { text: String::new(), colour }
    }

    /// Adds to the current line.
    pub fn push(&mut self, ink: Ink, text: impl AsRef<str>) -> &mut Self {
        let code = match ink {
            Ink::Plain => "",
            Ink::Strong => "\x1b[1m",
            Ink::Faint => "\x1b[2m",
            Ink::Solved => "\x1b[36m",
            Ink::Good => "\x1b[1;32m",
            Ink::Doubtful => "\x1b[1;33m",
            Ink::Bad => "\x1b[1;31m",
        };
        let (on, off) = if self.colour && ink != Ink::Plain { (code, "\x1b[0m") } else { ("", "") };
        self.text.extend([on, &escaped(text.as_ref()), off]);
        self
    }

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

    pub fn finish(self) -> String {
        self.text
    }
}
