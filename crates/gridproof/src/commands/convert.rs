//! `convert`: the same puzzle in another format.

use std::path::PathBuf;

use clap::ValueEnum;
use gridproof_formats::write_ron;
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
    #[command(flatten)]
    subject: Subject,
}

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    /// A puzzle file, with everything that was read
    Ron,
}

pub fn run(args: &Args) -> Status {
    job::show(&args.subject, |job| {
        let mut text = match args.to {
            Target::Ron => write_ron(&job.puzzle),
        };
        if !text.ends_with('\n') {
            text.push('\n');
        }
        job.product(text, args.out.as_deref(), None, || json!({}))
    })
}
