//! `job`: does one job of a folder.

use std::path::PathBuf;

use gridproof_api::certificate::cube_file;
use gridproof_api::jobs::{Jobs, PLAN, result_file};
use gridproof_api::{Failure, Source, Status, json};

use crate::args::Solver;
use crate::certificate::{Draft, OnDisk};
use crate::guard::{Files, Kind};
use crate::output;
use crate::reply::Reply;

#[derive(clap::Args)]
#[command(mut_arg("threads", |threads| threads.help("Use this many threads; by default, one")))]
pub struct Args {
    /// A folder that --jobs wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The job's number, from 1
    #[arg(value_name = "N")]
    number: usize,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    solver: Solver,
}

impl Args {
    pub fn files(&self) -> Files {
        let written = [result_file(self.number), cube_file(self.number.saturating_sub(1))];
        Files::default()
            .reading([self.folder.join(PLAN)])
            .writing(written.map(|name| self.folder.join(name)), Kind::Vouched)
    }
}

pub fn run(Args { folder, number, json, solver }: &Args) -> Status {
    let reply = Failure::catching(|| {
        let (on_disk, mut host) = (OnDisk(folder), solver.host());
        // The scheduler fills the cores with jobs.
        host.threads = solver.solving.threads.map_or(1, |threads| threads.get().into());
        let (jobs, draft) = (Jobs::open(&on_disk)?, Draft::among_others(folder, solver.external())?);
        let done = jobs.run(*number, &draft, &solver.solving, &host)?;
        draft.commit()?;
        Ok(Reply::new(Status::Answered, if *json { json::line(&done) + "\n" } else { output::render(done.text()) }))
    });
    reply.unwrap_or_else(|failure| Reply::failed(&failure, &Source::File(folder.clone()).into(), *json)).print()
}
