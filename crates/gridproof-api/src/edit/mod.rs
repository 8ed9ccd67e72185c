//! What an editor needs: a stroke changes the text of a puzzle file, and a [`View`] says what to show.
//!
//! ```
//! use gridproof_api::edit::{Change, Edit};
//!
//! let puzzle = "Puzzle(size: 4, rules: [AntiKing /* for now */])".into();
//! let change = Change::Given { cells: vec!["r1c1".parse()?], digit: Some(3) };
//! let view = Edit { puzzle, changes: vec![change] }.apply(&Default::default())?;
//! assert!(view.text.contains("/* for now */") && view.clues[0].clue.id == "r1c1");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clues;
mod file;
mod stroke;
mod view;

use gridproof_compile::Cell;
use gridproof_formats::{Format, SourceText, write_ron};
use serde::Deserialize;

use self::file::File;
pub use self::stroke::Stroke;
pub use self::view::{ShownCell, ShownClue, ShownRule, View};
use crate::{Entry, Failure, Host, Job, Options};

/// Changes to a puzzle. With none, it is only shown.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Edit {
    /// A puzzle file, or a puzzle in another format, which becomes one.
    pub puzzle: String,
    /// What to do, in order.
    #[serde(default)]
    pub changes: Vec<Change>,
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
}

impl Edit {
    /// Makes the changes. If one would leave no valid puzzle, that is the failure.
    pub fn apply(&self, host: &Host) -> Result<View, Failure> {
        let read = |text: &str| Job::read(&Entry::from(text), &Options::default(), host);
        let mut job = read(&self.puzzle)?;
        let mut text = self.puzzle.clone();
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
}
