//! `decode`, which reads a solver's output before the puzzle.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use gridproof_api::questions::{Decode, Model};
use gridproof_api::{Failure, Status};

use crate::args::Solved;
use crate::output;
use crate::reply::Outputs;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    solved: Solved,
    /// What the solver printed: a file, or - for standard input
    #[arg(default_value = "-")]
    model: PathBuf,
}

pub fn run(Args { solved, model }: &Args) -> Status {
    let from_stdin = model == Path::new("-");
    if from_stdin && solved.puzzle == "-" {
        return output::complain(&Failure::bad_input("the puzzle and the model cannot both come from standard input"));
    }
    // Waiting for a solver at the other end of a pipe is not part of the time allowed.
    let model = match from_stdin {
        true => Model::read(Ok(io::stdin().lock()), model),
        false => Model::read(File::open(model).map(BufReader::new), model),
    };
    let question = model.map(|model| Decode { model });
    solved.run(|job| Outputs::default().answer(job, question.as_ref().map_err(Failure::clone)?, &solved.common))
}
