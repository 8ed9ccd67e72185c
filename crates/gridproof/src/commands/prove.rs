//! `prove`: a certificate of the verdict.

use std::path::PathBuf;

use gridproof_api::Status;
use gridproof_api::certificate::Prove;

use crate::args::Solved;
use crate::certificate::{Draft, FILES};
use crate::guard::{Files, Kind};
use crate::reply::Reply;

#[derive(clap::Args)]
pub struct Args {
    /// The folder to write the certificate into
    #[arg(short, long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    question: Prove,
    #[command(flatten)]
    solved: Solved,
}

impl Args {
    pub fn files(&self) -> Files {
        self.solved.inputs().writing(FILES.map(|name| self.out.join(name)), Kind::Vouched)
    }
}

pub fn run(Args { out, question, solved }: &Args) -> Status {
    solved.run(|job| {
        let mut draft = Draft::new(out, solved.solver.external())?;
        let report = question.run(job, &mut draft)?;
        if report.answer.certificate.is_some() {
            draft.commit()?;
        }
        Ok(Reply::of(&report, solved.common.json))
    })
}
