//! `generate`: a seeded random puzzle to measure encodings on.

use std::num::NonZeroU64;
use std::path::PathBuf;

use gridproof_api::{Failure, Format, Generate, Status};

use crate::args::Solver;
use crate::guard::{Files, Kind};
use crate::{output, progress};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    recipe: Generate,
    /// Climb to a unique puzzle, with no overlapping clues, that takes varisat this many conflicts to refute
    #[arg(long, value_name = "CONFLICTS")]
    effort: Option<NonZeroU64>,
    /// Write to this file rather than to standard output
    #[arg(short, long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Args {
    pub fn files(&self) -> Files {
        Files::default().writing(&self.out, Kind::Puzzle(Format::Ron))
    }
}

pub fn run(args: &Args) -> Status {
    write(args).unwrap_or_else(|failure| output::complain(&failure))
}

fn write(Args { recipe, effort, out }: &Args) -> Result<Status, Failure> {
    let host = Solver::default().host();
    let generated = progress::during(|| match *effort {
        Some(effort) => recipe.climb(effort, &host, |best| progress::note(|| format!("{best} of {effort} conflicts"))),
        None => recipe.run(&host),
    })?;
    generated.conflicts.iter().for_each(|conflicts| output::eprint(&format!("Refuted in {conflicts} conflicts.\n")));
    generated.warnings.iter().for_each(|warning| output::eprint(&format!("note: {warning}\n")));
    match out {
        Some(file) => output::write_file(file, generated.text)?,
        None => _ = output::print(&generated.text),
    }
    Ok(generated.status)
}
