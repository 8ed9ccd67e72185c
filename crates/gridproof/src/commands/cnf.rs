//! `cnf`, which streams the formula, or writes a file for each cube.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use gridproof_api::questions::{Cnf, Formula};
use gridproof_api::{Failure, Job, Report, Status, Stored};

use crate::args::Solved;
use crate::guard::{Files, Kind};
use crate::output;
use crate::reply::{Outputs, Reply};
use crate::staging::Staging;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    question: Cnf,
    /// Write to this file, or with --cubes to this new folder
    #[arg(short, long, value_name = "PATH")]
    out: Option<PathBuf>,
    #[command(flatten)]
    solved: Solved,
}

impl Args {
    pub fn files(&self) -> Files {
        // Cubes go into an empty folder.
        self.solved.inputs().writing(self.out.iter().filter(|_| self.question.cubes.is_none()), Kind::Dimacs)
    }
}

pub fn run(Args { question, out, solved }: &Args) -> Status {
    let folder = out.as_deref().filter(|_| question.cubes.is_some());
    if folder.is_none() && (out.is_some() || solved.common.json) {
        return solved.ask(question, Outputs { product: out.as_deref(), picture: None });
    }
    solved.run(|job| {
        let formula = question.compile(&job)?;
        if let Some(folder) = folder {
            write_cubes(&formula, folder, &job)?;
        } else {
            let mut out = BufWriter::with_capacity(1 << 16, Stdout);
            // `output` has reported a failure, and remembers it for the exit status.
            let _ = formula.write(&mut out).and_then(|()| out.flush());
        }
        let exported = formula.finish();
        let mut report = Report::new(job, exported);
        report.stored = folder.map(|folder| Stored::Folder(folder.to_string_lossy().into()));
        Ok(Reply::of(&report, solved.common.json))
    })
}

fn write_cubes(formula: &Formula<'_>, folder: &Path, job: &Job) -> Result<(), Failure> {
    if !Staging::is_vacant(folder) {
        let folder = folder.display();
        return Err(Failure::bad_input(format!("{folder} is not empty, and an old cube would spoil the total")));
    }
    let staging = Staging::new(folder)?;
    for index in 0..formula.cube_count() {
        job.settings.interrupt.check()?;
        staging.write(&format!("cube-{}.cnf", index + 1), |out| formula.write_cube(index, out))?;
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
