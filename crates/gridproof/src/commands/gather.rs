//! `gather`: puts the results of a folder's jobs together.

use std::num::NonZeroU16;
use std::path::PathBuf;

use gridproof_api::jobs::{Jobs, PLAN};
use gridproof_api::{Failure, Source, Status, json};

use crate::args::Solver;
use crate::certificate::{Draft, FILES, OnDisk};
use crate::guard::{Files, Kind};
use crate::reply::Reply;
use crate::{output, progress};

#[derive(clap::Args)]
pub struct Args {
    /// A folder that --jobs wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Only list the numbers of the jobs that are still to be done
    #[arg(long, conflicts_with_all = ["json", "csv", "plot"])]
    pending: bool,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    /// Exit by the answer even if rules were skipped
    #[arg(long)]
    accept_skipped: bool,
    /// Write a row for each run of a study to this file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write a study's cactus plot to this file, as SVG
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Give the sizes of a study's formulas by kind of clue
    #[arg(long)]
    stats: bool,
    /// Refuse a formula with more clauses than this, rather than 50 million
    #[arg(long, value_name = "N")]
    max_clauses: Option<usize>,
    /// Use this many threads; by default, the cores available
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroU16>,
}

impl Args {
    pub fn files(&self) -> Files {
        let files = Files::default().reading([self.folder.join(PLAN)]);
        let files = files.writing(FILES.map(|name| self.folder.join(name)), Kind::Vouched);
        files.writing(&self.csv, Kind::Beginning("source,")).writing(&self.plot, Kind::Svg)
    }
}

pub fn run(args: &Args) -> Status {
    let reply = Failure::catching(|| progress::during(|| gather(args)));
    reply
        .unwrap_or_else(|failure| Reply::failed(&failure, &Source::File(args.folder.clone()).into(), args.json))
        .print()
}

fn gather(args: &Args) -> Result<Reply, Failure> {
    let (on_disk, mut solver) = (OnDisk(&args.folder), Solver::default());
    (solver.solving.stats, solver.solving.max_clauses) = (args.stats, args.max_clauses);
    solver.solving.threads = args.threads;
    let (jobs, host) = (Jobs::open(&on_disk)?, solver.host());
    if args.pending {
        let numbers = jobs.unfinished(&host)?.into_iter().map(|unfinished| format!("{}\n", unfinished.job));
        return Ok(Reply::new(Status::Answered, numbers.collect()));
    }
    let kind = jobs.plan().kind();
    if kind != "study" && (args.csv.is_some() || args.plot.is_some()) {
        return Err(Failure::bad_input(format!("--csv and --plot are for a study, and these jobs are a {kind}")));
    }
    if kind == "proof" {
        on_disk.refuse_to_replace(FILES.map(|name| args.folder.join(name)))?;
    }
    let draft = Draft::among_others(&args.folder, None)?;
    let gathered = jobs.gather(&draft, &solver.solving, &host)?;
    draft.commit()?;
    if let Some(results) = &gathered.results {
        args.csv.iter().try_for_each(|file| output::write_file(file, results.csv()))?;
        args.plot.iter().try_for_each(|file| output::write_file(file, results.plot()))?;
    }
    let printed = if args.json { json::line(&gathered) + "\n" } else { output::render(gathered.text()) };
    Ok(Reply::new(gathered.status(args.accept_skipped), printed))
}
