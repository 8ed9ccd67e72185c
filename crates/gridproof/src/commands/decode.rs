//! `decode`: another solver's model of `cnf`'s formula, as a grid.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use gridproof_solve::dimacs::{Export, Reply, ReplyError};
use serde_json::json;

use crate::args::Question;
use crate::failure::{Failure, Status};
use crate::report::Ink;
use crate::{job, json};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    question: Question,
    /// What the solver printed: a file, or - for standard input
    #[arg(default_value = "-")]
    model: PathBuf,
}

pub fn run(args: &Args) -> Status {
    let from_stdin = args.model == Path::new("-");
    if from_stdin && args.question.puzzle == "-" {
        return Failure::bad_input("the puzzle and the model cannot both come from standard input").report();
    }
    // Waiting for a solver at the other end of a pipe is not part of the time allowed.
    let reply = if from_stdin {
        Reply::read(io::stdin().lock())
    } else {
        File::open(&args.model).map_err(ReplyError::from).and_then(|file| Reply::read(BufReader::new(file)))
    };
    let reply = reply.map_err(|error| match error {
        ReplyError::Io(error) => Failure::file("read", &args.model, &error),
        _ => Failure::bad_input(format!("cannot read the solver's output: {error}")),
    });
    job::ask(&args.question, |job| {
        let (status, decoded) = match reply.as_ref().map_err(Failure::clone)? {
            Reply::Satisfiable(model) => {
                let decoded = Export::new(&job.puzzle, &job.settings)?.decode(model, &job.settings)?;
                let status = if decoded.is_ok() { Status::Answered } else { Status::Refuted };
                (status, decoded.map_err(|fault| format!("The model is not a solution: it {fault}.")))
            }
            Reply::Unsatisfiable => (Status::Refuted, Err("The solver says that the formula has no model.".into())),
            Reply::Unknown => (Status::Unsettled, Err("The solver gave up.".into())),
        };
        let fields = || match &decoded {
            Ok(found) => json!({ "solutions": [json::solution(&job.puzzle, found)] }),
            Err(reason) => json!({ "solutions": [], "reason": reason }),
        };
        Ok(job.reply(status, None, fields, |page| match &decoded {
            Ok(found) => {
                page.solutions(&job.puzzle, std::slice::from_ref(found));
                page.say(Ink::Good, "The model is a solution.");
            }
            Err(reason) => page.say(Ink::Bad, reason),
        }))
    })
}
