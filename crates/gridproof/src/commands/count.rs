//! `count`, which prints solutions as they are found.

use std::path::PathBuf;
use std::sync::Arc;

use gridproof_api::jobs::Plan;
use gridproof_api::json::{self, Solution};
use gridproof_api::questions::Count;
use gridproof_api::{Job, Progress, Report, Status};

use crate::args::Solved;
use crate::guard::Files;
use crate::reply::{Outputs, Reply};
use crate::{jobs, output, progress};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    question: Count,
    /// Only plan a job for each cube, in this new folder; `job` does one, and `gather` adds them up
    #[arg(long, value_name = "DIR", conflicts_with_all = ["limit", "print", "solver", "watch"])]
    jobs: Option<PathBuf>,
    /// Plan at most N jobs, rather than 256
    #[arg(long, value_name = "N", requires = "jobs")]
    cubes: Option<usize>,
    #[command(flatten)]
    solved: Solved,
}

impl Args {
    pub fn files(&self) -> Files {
        jobs::planning(self.solved.inputs(), &self.jobs)
    }
}

pub fn run(Args { question, jobs, cubes, solved }: &Args) -> Status {
    if let Some(folder) = jobs {
        return solved.run(|job| {
            let planned = jobs::write(&Plan::count(&job, *cubes)?, folder)?;
            Ok(Reply::of(&Report::new(job, planned), solved.common.json))
        });
    }
    if !question.print {
        return solved.ask(question, Outputs::default());
    }
    let json = solved.common.json;
    solved.run(|mut job| {
        job.host.streams_solutions = true;
        job.host.listener = Some(Arc::new(move |job, news| print(job, news, json)));
        // The solutions may not fit into memory, so under --json they open the object, and the reply closes it.
        output::print(if json { r#"{"solutions":["# } else { "" });
        let origin = job.origin.clone();
        let reply = job.ask(question).map(|report| Reply::of(&report, json));
        let mut reply = reply.unwrap_or_else(|failure| Reply::failed(&failure, &origin, json));
        if json {
            reply.stdout = reply.stdout.replacen('{', "],", 1);
        }
        Ok(reply)
    })
}

fn print(Job { puzzle, .. }: &Job, news: Progress<'_>, json: bool) {
    if let Progress::Solution(number, found) = news {
        output::print(&match json {
            true => format!("{}{}", if number == 1 { "" } else { "," }, json::line(&Solution::new(puzzle, found))),
            false => Count::line(puzzle.board(), found) + "\n",
        });
    }
    progress::hear(news);
}
