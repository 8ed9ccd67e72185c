//! `convert`: the same puzzle in another format.

use gridproof_formats::{iss, playable, write_ron};
use serde::{Deserialize, Serialize};

use crate::{Answer, Ask, Failure, Job};

/// What is the same puzzle in another format?
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Convert {
    /// The format to write
    #[cfg_attr(feature = "clap", arg(long, value_name = "FORMAT", ignore_case = true))]
    pub to: Target,
    /// Put the answer key into a SudokuPad link, where anyone can read it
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
    type Answer = Product;

    fn answer(&self, job: &Job) -> Result<Product, Failure> {
        let mut text = match self.to {
            Target::Ron => write_ron(&job.puzzle),
            Target::Iss => iss::write(&job.puzzle)?,
            Target::Sudokupad => playable::link(&job.puzzle, self.embed_key)?,
        };
        if !text.ends_with('\n') {
            text.push('\n');
        }
        Ok(Product { text })
    }
}

impl Answer for Product {
    fn product(&self) -> Option<&str> {
        Some(&self.text)
    }
}
