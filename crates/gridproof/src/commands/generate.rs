//! `generate`: a seeded random puzzle to measure encodings on.

use std::path::PathBuf;

use gridproof_api::{Failure, Format, Generate, Status};

use crate::args::Solver;
use crate::guard::{Files, Kind};
use crate::{output, progress};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    recipe: Generate,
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
    write(args).map_or_else(|failure| output::complain(&failure), |()| Status::Answered)
}

fn write(Args { recipe, out }: &Args) -> Result<(), Failure> {
    let generated = progress::during(|| recipe.run(&Solver::default().host()))?;
    generated.warnings.iter().for_each(|warning| output::eprint(&format!("note: {warning}\n")));
    match out {
        Some(file) => output::write_file(file, generated.text)?,
        None => _ = output::print(&generated.text),
    }
    Ok(())
}
