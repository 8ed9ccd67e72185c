//! `verify`: checks a certificate.

use std::path::PathBuf;

use gridproof_api::certificate::Verify;
use gridproof_api::{Failure, Source, Status};

use crate::args::Solver;
use crate::certificate::OnDisk;
use crate::reply::Reply;
use crate::{output, progress};

#[derive(clap::Args)]
pub struct Args {
    /// A folder that `prove` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    question: Verify,
    // One thread does it all, but a script may pass this to every command.
    #[arg(long, hide = true)]
    threads: Option<u16>,
}

pub fn run(Args { folder, json, question, .. }: &Args) -> Status {
    let reply = Failure::catching(|| {
        folder.read_dir().map_err(|error| Failure::file("read", folder, &error))?;
        let report = progress::during(|| question.run(&OnDisk(folder), &Solver::default().host()))?;
        Ok(Reply::new(report.status(), if *json { report.json() + "\n" } else { output::render(report.text()) }))
    });
    reply.unwrap_or_else(|failure| Reply::failed(&failure, &Source::File(folder.clone()).into(), *json)).print()
}
