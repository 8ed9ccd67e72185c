//! One file for each command.

mod candidates;
mod check;
mod clues;
mod cnf;
mod convert;
mod count;
mod decode;
mod draw;
mod encodings;
mod generate;
mod liar;
mod prove;
mod rules;
mod spare;
mod verify;
mod why;

use clap::Subcommand;

use crate::failure::Status;

#[derive(Subcommand)]
pub enum Command {
    /// Has it exactly one solution?
    Check(check::Args),
    /// How many solutions has it?
    Count(count::Args),
    /// Which digits occur in some solution, cell by cell?
    Candidates(candidates::Args),
    /// Which clues, made false, leave a consistent puzzle?
    Liar(liar::Args),
    /// Why has it no solution?
    Why(why::Args),
    /// Which clues can go?
    Spare(spare::Args),
    /// List what was read, with each clue's id
    Clues(clues::Args),
    /// Draw the puzzle as SVG
    Draw(draw::Args),
    /// Write the same puzzle in another format
    Convert(convert::Args),
    /// Write a certificate of the verdict
    Prove(prove::Args),
    /// Check a certificate
    Verify(verify::Args),
    /// Write the puzzle as DIMACS
    Cnf(cnf::Args),
    /// Turn another solver's model into a grid
    Decode(decode::Args),
    /// List the encodings, or compare them on puzzles
    Encodings(encodings::Args),
    /// Make a random puzzle to compare encodings on
    Generate(generate::Args),
    /// List the rules, or explain one
    Rules(rules::Args),
}

impl Command {
    pub fn run(&self) -> Status {
        match self {
            Self::Check(args) => check::run(args),
            Self::Count(args) => count::run(args),
            Self::Candidates(args) => candidates::run(args),
            Self::Liar(args) => liar::run(args),
            Self::Why(args) => why::run(args),
            Self::Spare(args) => spare::run(args),
            Self::Clues(args) => clues::run(args),
            Self::Convert(args) => convert::run(args),
            Self::Draw(args) => draw::run(args),
            Self::Prove(args) => prove::run(args),
            Self::Verify(args) => verify::run(args),
            Self::Cnf(args) => cnf::run(args),
            Self::Decode(args) => decode::run(args),
            Self::Encodings(args) => encodings::run(args),
            Self::Generate(args) => generate::run(args),
            Self::Rules(args) => rules::run(args),
        }
    }
}
