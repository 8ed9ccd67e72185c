//! `convert`: the same puzzle in another format.

use std::path::PathBuf;

use clap::ValueEnum;
use gridproof_formats::{iss, playable, write_ron};
use serde_json::json;

use crate::args::Subject;
use crate::failure::Status;
use crate::job;

#[derive(clap::Args)]
pub struct Args {
    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Target,
    /// Write to this file rather than to standard output
    #[arg(short, long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Put the answer key into a SudokuPad link, where anyone can read it
    #[arg(long)]
    embed_key: bool,
    #[command(flatten)]
    subject: Subject,
}

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    /// A puzzle file, with everything that was read
    Ron,
    /// Constraint text for the Interactive Sudoku Solver
    Iss,
    /// A link to play it, with the rules drawn and in words
    Sudokupad,
}

pub fn run(args: &Args) -> Status {
    job::show(&args.subject, |job| {
        let mut text = match args.to {
            Target::Ron => write_ron(&job.puzzle),
            Target::Iss => iss::write(&job.puzzle)?,
            Target::Sudokupad => playable::link(&job.puzzle, args.embed_key)?,
        };
        if !text.ends_with('\n') {
            text.push('\n');
        }
        job.product(text, args.out.as_deref(), None, || json!({}))
    })
}
