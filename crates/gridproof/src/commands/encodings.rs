//! `encodings`: lists the encodings, or compares them on puzzles.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::ArgGroup;
use gridproof_api::comparison::{Compare, Comparison, Encodings, Results};
use gridproof_api::jobs::Plan;
use gridproof_api::text::Page;
use gridproof_api::{Failure, Job, Status, json};

use crate::args::{Common, Solver};
use crate::guard::{Files, Kind};
use crate::reply::Reply;
use crate::{input, interrupt, jobs, output, progress};

#[derive(clap::Args)]
#[command(group = ArgGroup::new("measuring").args(["vary", "compare", "plain", "csv", "plot", "jobs"]).multiple(true).requires("puzzles"))]
pub struct Args {
    /// Puzzles to compare the encodings on; with none, they are listed
    #[arg(value_name = "PUZZLE", conflicts_with = "watch")]
    puzzles: Vec<OsString>,
    #[command(flatten)]
    compare: Compare,
    /// Write a row for each run to this file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write a cactus plot to this file, as SVG
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Only plan a job for each run, in this new folder; `job` does one, and `gather` gives the report
    #[arg(long, value_name = "DIR", conflicts_with_all = ["csv", "plot"])]
    jobs: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    solver: Solver,
}

impl Args {
    pub fn files(&self) -> Files {
        let inputs = jobs::planning(self.common.inputs().reading(&self.puzzles), &self.jobs);
        inputs.writing(&self.csv, Kind::Beginning("source,")).writing(&self.plot, Kind::Svg)
    }
}

pub fn run(args: &Args) -> Status {
    if let Some(folder) = &args.jobs {
        return plan(args, folder).unwrap_or_else(|failure| output::complain(&failure));
    }
    if !args.puzzles.is_empty() {
        return progress::during(|| compare(args)).unwrap_or_else(|failure| output::complain(&failure));
    }
    let all = Encodings::all();
    output::print(&match args.common.json {
        true => all.encodings.iter().map(|encoding| json::line(encoding) + "\n").collect(),
        false => output::render(all.text()),
    });
    Status::Answered
}

/// Plans nothing unless every puzzle can be read.
fn plan(args: &Args, folder: &Path) -> Result<Status, Failure> {
    let (common, options, host) = (&args.common, args.common.options(&args.solver.solving), args.solver.host());
    let (comparison, mut plan) = (Comparison::new(&args.compare, &options.solving)?, Plan::study(&host));
    for entry in args.puzzles.iter().flat_map(|puzzle| input::entries(puzzle, common)) {
        match Job::read(&entry, &options, &host) {
            Ok(job) => plan.add_runs(&job, comparison.runs(&job))?,
            Err(failure) => return Ok(Reply::failed(&failure, &entry.origin, common.json).print()),
        }
    }
    let (planned, mut page) = (jobs::write(&plan, folder)?, Page::default());
    planned.say(&mut page);
    output::print(&if common.json { json::line(&planned) + "\n" } else { output::render(page) });
    Ok(Status::Answered)
}

fn compare(args: &Args) -> Result<Status, Failure> {
    let (common, options) = (&args.common, args.common.options(&args.solver.solving));
    let (comparison, mut status) = (Comparison::new(&args.compare, &options.solving)?, Status::Answered);
    let mut results = Results::default();
    results.by_kind = options.solving.stats;
    for entry in args.puzzles.iter().flat_map(|puzzle| input::entries(puzzle, common)) {
        let mut host = args.solver.host();
        host.threads = 1;
        let measured = Job::read(&entry, &options, &host).and_then(|job| {
            comparison.measure(&job, &mut results, |row| {
                progress::note(|| format!("{}: {}, seed {}", job.origin, row.encoding, row.seed));
                if common.json {
                    output::print(&(row.json(&job) + "\n"));
                }
            })
        });
        status =
            status.max(measured.unwrap_or_else(|failure| Reply::failed(&failure, &entry.origin, common.json).print()));
        if interrupt::is_stopped() {
            break;
        }
    }
    if !results.rows().is_empty() {
        output::print(&if common.json { String::new() } else { output::render(results.text()) });
        args.csv.iter().try_for_each(|file| output::write_file(file, results.csv()))?;
        args.plot.iter().try_for_each(|file| output::write_file(file, results.plot()))?;
    }
    Ok(status.max(results.status()))
}
