//! `set`, which may start from a solution that is given apart from the draft.

use std::ffi::OsString;
use std::path::PathBuf;

use gridproof_api::questions::Set;
use gridproof_api::{Format, Status};

use crate::args::Solved;
use crate::guard::{Files, Kind};
use crate::reply::Outputs;

#[derive(clap::Args)]
#[command(mut_arg("puzzle", |puzzle| puzzle.value_name("DRAFT")))]
pub struct Args {
    #[command(flatten)]
    question: Set,
    /// Start from this solution, which may be partial
    #[arg(long, value_name = "GRID-OR-FILE")]
    key: Option<OsString>,
    /// Write to this file rather than to standard output
    #[arg(short, long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    solved: Solved,
}

impl Args {
    pub fn files(&self) -> Files {
        self.solved.inputs().reading(&self.key).writing(&self.out, Kind::Puzzle(Format::Ron))
    }
}

pub fn run(Args { question, key, out, solved }: &Args) -> Status {
    let (mut question, outputs) = (question.clone(), Outputs { product: out.as_deref(), picture: None });
    question.from_key |= key.is_some();
    solved.run_with_key(key.as_ref(), |job| outputs.answer(job, &question, &solved.common))
}
