//! `prove`: a certificate of the verdict.

use std::path::PathBuf;

use gridproof_api::Status;
use gridproof_api::certificate::Prove;

use crate::args::Solved;
use crate::certificate::{Draft, FILES};
use crate::reply::{Reply, refuse_own_file};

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

pub fn run(Args { out, question, solved }: &Args) -> Status {
    solved.run(|job| {
        FILES.iter().try_for_each(|name| refuse_own_file(&out.join(name), &job, &solved.common))?;
        let mut draft = Draft::new(out, solved.solver.external())?;
        let report = question.run(job, &mut draft)?;
        if report.answer.certificate.is_some() {
            draft.commit()?;
        }
        Ok(Reply::of(&report, solved.common.json))
    })
}
