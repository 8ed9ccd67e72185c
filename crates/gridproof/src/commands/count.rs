//! `count`, which prints solutions as they are found.

use std::sync::Arc;

use gridproof_api::json::{self, Solution};
use gridproof_api::questions::Count;
use gridproof_api::{Job, Progress, Status};

use crate::args::Solved;
use crate::reply::{Outputs, Reply};
use crate::{output, progress};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    question: Count,
    #[command(flatten)]
    solved: Solved,
}

pub fn run(Args { question, solved }: &Args) -> Status {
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
