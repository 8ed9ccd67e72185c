//! One file for each command.

mod check;
mod clues;
mod convert;
mod draw;
mod rules;

use clap::Subcommand;

use crate::failure::Status;

// Deferred, a command's options are built only if it is the one that was typed.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Has it exactly one solution?
    Check(check::Args),
    /// List what was read, with each clue's id
    Clues(clues::Args),
    /// Draw the puzzle as SVG
    Draw(draw::Args),
    /// Write the same puzzle in another format
    Convert(convert::Args),
    /// List the rules, or explain one
    Rules(rules::Args),
}

impl Command {
    pub fn run(&self) -> Status {
        match self {
            Self::Check(args) => check::run(args),
            Self::Clues(args) => clues::run(args),
            Self::Convert(args) => convert::run(args),
            Self::Draw(args) => draw::run(args),
            Self::Rules(args) => rules::run(args),
        }
    }
}
