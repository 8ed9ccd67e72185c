//! `convert`: the same puzzle in another format.

use std::collections::HashSet;

use gridproof_compile::Clue;
use gridproof_formats::playable::{self, App, Export};
use gridproof_formats::{iss, write_ron};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::text::{Ink, Page};
use crate::{Answer, Ask, Failure, Format, Job};

/// What is the same puzzle in another format?
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Convert {
    /// The format to write
    #[cfg_attr(feature = "clap", arg(long, value_name = "FORMAT", ignore_case = true))]
    pub to: Target,
    /// Put the answer key into a link, where anyone can read it
    #[cfg_attr(feature = "clap", arg(long))]
    #[serde(default)]
    pub embed_key: bool,
}

/// A format that can be written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Target {
    /// A puzzle file, with everything that was read
    #[default]
    Ron,
    /// Constraint text for the Interactive Sudoku Solver
    Iss,
    /// A link to play it, with the rules drawn and in words
    Sudokupad,
    /// A link to edit it in Sudoku Maker
    Sudokumaker,
    /// A link to edit it in f-puzzles
    Fpuzzles,
}

impl Target {
    /// The format that it is read back as.
    pub fn format(self) -> Format {
        match self {
            Self::Ron => Format::Ron,
            Self::Iss => Format::Iss,
            Self::Sudokupad => Format::SudokuPad,
            Self::Sudokumaker => Format::SudokuMaker,
            Self::Fpuzzles => Format::FPuzzles,
        }
    }
}

/// The puzzle in another format.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Converted {
    /// The text.
    #[serde(skip)]
    pub text: String,
    /// For an editor, the ids of the clues that are its own constraints.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub constraints: Option<Vec<String>>,
    /// For an editor, the ids of the clues that are only drawn and worded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drawings: Option<Vec<String>>,
    /// What will not work in the other program as it does here.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

/// An answer that is nothing but a text for other programs.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Product {
    /// The text.
    #[serde(skip)]
    pub text: String,
}

impl Ask for Convert {
    type Answer = Converted;

    fn answer(&self, job: &Job) -> Result<Converted, Failure> {
        let link = |app| {
            playable::export(&job.puzzle, app, self.embed_key).map(
                |Export { link, constraints, drawings, warnings, .. }| {
                    let for_editor = |ids| (app != App::SudokuPad).then_some(ids);
                    Converted {
                        text: link,
                        constraints: for_editor(constraints),
                        drawings: for_editor(drawings),
                        notes: warnings,
                    }
                },
            )
        };
        let mut converted = match self.to {
            Target::Ron => Converted { text: write_ron(&job.puzzle), ..Converted::default() },
            Target::Iss => Converted { text: iss::write(&job.puzzle)?, ..Converted::default() },
            Target::Sudokupad => link(App::SudokuPad)?,
            Target::Sudokumaker => link(App::SudokuMaker)?,
            Target::Fpuzzles => link(App::FPuzzles)?,
        };
        if !converted.text.ends_with('\n') {
            converted.text.push('\n');
        }
        Ok(converted)
    }
}

impl Answer for Converted {
    fn write(&self, job: &Job, page: &mut Page) {
        if let (Some(constraints), Some(drawings)) = (&self.constraints, &self.drawings) {
            let real: HashSet<_> = constraints.iter().collect();
            let kinds = job.puzzle.clues().iter().filter(|clue| real.contains(&clue.id)).map(Clue::kind).collect_vec();
            let counts = kinds.iter().counts();
            let kinds = kinds.iter().unique().map(|kind| format!("{} {kind}", counts[kind])).join(", ");
            page.fields(Ink::Good, "Real", (!kinds.is_empty()).then(|| format!("constraints for {kinds}")));
            page.fields(
                Ink::Doubtful,
                "Drawn",
                (!drawings.is_empty()).then(|| {
                    format!(
                        "{}: only drawings and words, of which the editor's solver knows nothing",
                        drawings.join(", ")
                    )
                }),
            );
        }
        page.fields(Ink::Doubtful, "Note", &self.notes);
    }

    fn product(&self) -> Option<&str> {
        Some(&self.text)
    }
}

impl Answer for Product {
    fn product(&self) -> Option<&str> {
        Some(&self.text)
    }
}
