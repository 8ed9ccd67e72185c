//! `prove`: a certificate of the verdict.

use std::path::PathBuf;

use gridproof_api::certificate::Prove;
use gridproof_api::jobs::Plan;
use gridproof_api::{Report, Status};

use crate::args::Solved;
use crate::certificate::{Draft, OnDisk};
use crate::guard::{Files, Kind};
use crate::jobs;
use crate::reply::Reply;

#[derive(clap::Args)]
pub struct Args {
    /// The folder to write the certificate into
    #[arg(short, long, value_name = "DIR", required_unless_present = "jobs")]
    out: Option<PathBuf>,
    /// Only plan a job for each cube, in this new folder; `job` does one, and `gather` makes the certificate
    #[arg(long, value_name = "DIR", conflicts_with_all = ["out", "whole", "solver", "watch"])]
    jobs: Option<PathBuf>,
    #[command(flatten)]
    question: Prove,
    #[command(flatten)]
    solved: Solved,
}

impl Args {
    pub fn files(&self) -> Files {
        let certificate = self.out.iter().flat_map(|out| OnDisk(out).files());
        jobs::planning(self.solved.inputs().writing(certificate, Kind::Vouched), &self.jobs)
    }
}

pub fn run(Args { out, jobs, question, solved }: &Args) -> Status {
    solved.run(|job| {
        let folder = out.as_ref().or(jobs.as_ref()).expect("one of the two is required");
        if jobs.is_some() {
            let planned = jobs::write(&Plan::proof(&job, question)?, folder)?;
            return Ok(Reply::of(&Report::new(job, planned), solved.common.json));
        }
        let draft = Draft::new(folder, solved.solver.external())?;
        let report = question.run(job, &draft)?;
        if report.answer.certificate.is_some() {
            draft.commit()?;
        }
        Ok(Reply::of(&report, solved.common.json))
    })
}
