//! `cnf`: the puzzle as DIMACS, whole or in cubes.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use gridproof_encode::Lit;
use gridproof_solve::dimacs::{Export, known_solution};
use gridproof_solve::proof::{NEWEST_PLAIN, plain_encoding};
use serde_json::json;

use crate::args::Question;
use crate::failure::{Failure, Status};
use crate::job::{self, Job, Reply};
use crate::output;
use crate::staging::Staging;

const MAX_CUBES: i64 = 100_000;

#[derive(clap::Args)]
pub struct Args {
    /// Block a solution, so that the formula is unsatisfiable exactly if there is no other
    #[arg(long)]
    block_solution: bool,
    /// Name the clue above each run of clauses
    #[arg(long)]
    origins: bool,
    /// Use the frozen encoding of certificates, with no pruning or implied constraint
    #[arg(long, conflicts_with = "encoding")]
    plain: bool,
    /// Split into at most N parts that share no solution: iCNF, or with --out a file for each
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MAX_CUBES))]
    cubes: Option<u32>,
    /// Write to this file, or with --cubes to this new folder
    #[arg(short, long, value_name = "PATH")]
    out: Option<PathBuf>,
    #[command(flatten)]
    question: Question,
}

pub fn run(args: &Args) -> Status {
    job::ask(&args.question, |job| answer(args, job))
}

fn answer(args: &Args, job: &Job<'_>) -> Result<Reply, Failure> {
    let mut settings = job.settings.clone();
    if args.plain {
        settings.options = plain_encoding(NEWEST_PLAIN);
    }
    let mut export = Export::new(&job.puzzle, &settings)?;
    let blocked = if args.block_solution { known_solution(&job.puzzle, &job.settings)? } else { None };
    match &blocked {
        Some(found) => export.block(&found.solution),
        // The formula would be unsatisfiable, and pass for a proof of uniqueness.
        None if args.block_solution => {
            return Err(Failure::new(Status::Refuted, "the puzzle has no solution to block"));
        }
        None => {}
    }
    let cubes = args.cubes.map(|wanted| export.cubes(wanted as usize, &settings.interrupt)).transpose()?;
    let mut fields = json!({});
    if let Some(found) = &blocked {
        fields["blocked"] = crate::json::solution(&job.puzzle, found);
    }
    if let Some(cubes) = &cubes {
        fields["cubes"] = cubes.len().into();
    }
    let write = |mut out: &mut dyn Write| match &cubes {
        Some(cubes) => export.write_with_cubes(&mut out, args.origins, cubes),
        None => export.write(&mut out, args.origins, &[]),
    };
    let stats = Some(&export.stats);
    match (&cubes, args.out.as_deref()) {
        (Some(cubes), Some(folder)) => {
            write_cubes(&export, cubes, args.origins, folder, job)?;
            fields["folder"] = folder.to_string_lossy().into();
            Ok(job.bare_reply(
                Status::Answered,
                stats,
                || fields,
                |page| page.caveats(job.puzzle.skipped(), &job.warnings),
            ))
        }
        (_, None) if !job.common.json => {
            let mut out = BufWriter::with_capacity(1 << 16, Stdout);
            // `output` has reported a failure, and remembers it for the exit status.
            let _ = write(&mut out).and_then(|()| out.flush());
            job.product(String::new(), None, stats, || fields)
        }
        (_, file) => {
            let mut text = Vec::new();
            write(&mut text).map_err(Failure::bad_input)?;
            job.product(String::from_utf8(text).map_err(Failure::bad_input)?, file, stats, || fields)
        }
    }
}

fn write_cubes(
    export: &Export<'_>,
    cubes: &[Vec<Lit>],
    origins: bool,
    folder: &Path,
    job: &Job<'_>,
) -> Result<(), Failure> {
    if fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()) {
        let folder = folder.display();
        return Err(Failure::bad_input(format!("{folder} is not empty, and an old cube would spoil the total")));
    }
    let mut staging = Staging::new(folder)?;
    for (index, cube) in cubes.iter().enumerate() {
        job.settings.interrupt.check()?;
        staging.write(&format!("cube-{}.cnf", index + 1), |out| export.write(out, origins, cube))?;
    }
    staging.commit()
}

/// Streams ASCII to standard output.
struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let is_open = output::print(&String::from_utf8_lossy(bytes));
        is_open.then_some(bytes.len()).ok_or_else(|| io::ErrorKind::BrokenPipe.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
