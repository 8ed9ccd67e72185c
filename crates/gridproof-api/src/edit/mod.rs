//! What an editor needs: a stroke changes the text of a puzzle file, and a [`View`] says what to show.
//!
//! ```
//! use gridproof_api::edit::{Change, Edit};
//!
//! let puzzle = "Puzzle(size: 4, rules: [AntiKing /* for now */])".into();
//! let change = Change::Given { cells: vec!["r1c1".parse()?], digit: Some(3) };
//! let view = Edit { puzzle, changes: vec![change], base64: false }.apply(&Default::default())?;
//! assert!(view.text.contains("/* for now */") && view.clues[0].clue.id == "r1c1");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clues;
mod file;
mod stroke;
mod view;

use base64::prelude::{BASE64_STANDARD, Engine};
use gridproof_compile::Cell;
use gridproof_formats::{Format, SourceText, write_ron};
use serde::Deserialize;

use self::file::File;
pub use self::stroke::Stroke;
pub use self::view::{ShownCell, ShownClue, ShownRule, View};
use crate::{Entry, Failure, Host, Job, Options, Source};

/// Changes to a puzzle. With none, it is only shown.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Edit {
    /// A puzzle file, or a puzzle in another format, which becomes one.
    pub puzzle: String,
    /// What to do, in order.
    #[serde(default)]
    pub changes: Vec<Change>,
    /// Whether `puzzle` is the bytes of a file in Base64, which may be in any encoding that the program reads.
    #[serde(default)]
    pub base64: bool,
}

/// One change. Clues are named by their ids at that point.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Change {
    /// Gives cells a digit, or none.
    Given {
        /// The cells.
        cells: Vec<Cell>,
        /// The digit; `None` clears them.
        digit: Option<i32>,
    },
    /// Adds a clue that was drawn.
    Draw(Stroke),
    /// Adds a rule in RON.
    Add(String),
    /// Rewrites a clue.
    Replace {
        /// Its id.
        clue: String,
        /// The new rule in RON.
        rule: String,
    },
    /// Deletes a clue.
    Delete(String),
    /// Turns a clue into a comment.
    SwitchOff(String),
    /// Turns the comment at this position in [`View::off`] back into a clue.
    SwitchOn(usize),
    /// Makes an honest clue a suspect, or a suspect honest.
    Suspect(String),
    /// Makes these cells one region, in place of the boxes. One cell alone only leaves its region.
    Region(Vec<Cell>),
    /// Removes the answer key.
    DropKey,
    /// Makes it the puzzle of this text, such as one that `set` has finished. The comments stay.
    Update(String),
}

impl Edit {
    /// Makes the changes. If one would leave no valid puzzle, that is the failure.
    pub fn apply(&self, host: &Host) -> Result<View, Failure> {
        let read = |text: &str| Job::read(&Entry::from(text), &Options::default(), host);
        let (entry, mut text) = self.opened()?;
        let mut job = Job::read(&entry, &Options::default(), host)?;
        if job.format != Some(Format::Ron) {
            text = write_ron(&job.puzzle);
            // A reader's warnings are not written to the file.
            job.puzzle = read(&text)?.puzzle;
        }
        for change in &self.changes {
            let mut file = File { source: SourceText(text), puzzle: &job.puzzle };
            file.change(change)?;
            text = file.source.0;
            // The place would be in a text that the caller never gets.
            job = read(&text).map_err(|failure| Failure { place: None, ..failure })?;
        }
        Ok(View::new(text, &job))
    }

    /// The puzzle, and its text.
    fn opened(&self) -> Result<(Entry, String), Failure> {
        if !self.base64 {
            return Ok((self.puzzle.as_str().into(), self.puzzle.clone()));
        }
        let bytes = BASE64_STANDARD.decode(&self.puzzle);
        let bytes = bytes.map_err(|error| Failure::bad_input(format!("`puzzle` is not Base64: {error}")))?;
        let entry = Source::Text.entry(Ok(&bytes[..]), None, false);
        let text = entry.text()?.to_owned() + "\n";
        Ok((entry, text))
    }
}
