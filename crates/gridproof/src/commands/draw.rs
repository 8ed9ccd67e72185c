//! `draw`: a picture of the puzzle.

use std::path::PathBuf;

use serde_json::json;

use crate::args::Subject;
use crate::failure::Status;
use crate::job;
use crate::picture::{self, Overlay};

#[derive(clap::Args)]
pub struct Args {
    /// Write the SVG to this file rather than to standard output
    #[arg(short, long, value_name = "FILE", value_parser = crate::picture_option::svg_path)]
    out: Option<PathBuf>,
    #[command(flatten)]
    subject: Subject,
}

pub fn run(args: &Args) -> Status {
    job::show(&args.subject, |job| {
        job.product(picture::draw(&job.puzzle, &Overlay::default()), args.out.as_deref(), None, || json!({}))
    })
}
