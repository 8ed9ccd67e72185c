//! The way from arguments to a printed answer, which every command that takes a puzzle shares.

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;

use gridproof_api::{Answer, Ask, Failure, Form, Job, Origin, Report, Status, Stored};

use crate::args::{Common, Solved, Solver, Subject};
use crate::{input, output, progress, watch};

/// What is printed for one puzzle.
#[derive(Default)]
pub struct Reply {
    pub status: Status,
    pub stdout: String,
    stderr: String,
}

impl Reply {
    pub fn new(status: Status, stdout: String) -> Self {
        Self { status, stdout, stderr: String::new() }
    }

    /// A line of JSON, a report, or a product with its remarks on standard error.
    pub fn of(report: &Report<impl Answer>, json: bool) -> Self {
        let status = report.status();
        if json {
            return Self::new(status, report.json() + "\n");
        }
        if report.answer.form() != Form::Remarks {
            return Self::new(status, output::render(report.text()));
        }
        let product = report.answer.product().filter(|_| report.stored.is_none()).unwrap_or_default();
        Self { status, stdout: product.into(), stderr: report.text().render(output::colour_on_stderr()) }
    }

    /// An `error` object, or a message on standard error.
    pub fn failed(failure: &Failure, origin: &Origin, json: bool) -> Self {
        if json {
            return Self::new(failure.status, failure.json(origin) + "\n");
        }
        let stderr = failure.text(Some(origin), output::colour_on_stderr());
        Self { status: failure.status, stdout: String::new(), stderr }
    }

    pub fn print(&self) -> Status {
        // The file has been saved again, and the next answer is on its way.
        if !watch::is_stale() {
            output::print(&self.stdout);
            output::eprint(&self.stderr);
        }
        self.status
    }
}

/// The files that an answer is to be written to.
#[derive(Clone, Copy, Default)]
pub struct Outputs<'a> {
    pub picture: Option<&'a Path>,
    /// In place of standard output, for a product.
    pub product: Option<&'a Path>,
}

impl Outputs<'_> {
    /// Writes the files that were asked for, each whole or not at all.
    pub fn write(self, report: &mut Report<impl Answer>) -> Result<(), Failure> {
        self.picture.map_or(Ok(()), |file| output::write_file(file, report.picture()))?;
        if let (Some(file), Some(text)) = (self.product.filter(|&file| file != Path::new("-")), report.answer.product())
        {
            output::write_file(file, text)?;
            report.stored = Some(Stored::File(file.to_string_lossy().into()));
        }
        Ok(())
    }

    /// Answers a question, writes the files, and makes the reply.
    pub fn answer(self, job: Job, question: &impl Ask, common: &Common) -> Result<Reply, Failure> {
        let mut report = job.ask(question)?;
        self.write(&mut report)?;
        Ok(Reply::of(&report, common.json))
    }
}

impl Solved {
    /// Answers a question about the puzzle.
    pub fn ask(&self, question: &impl Ask, outputs: Outputs<'_>) -> Status {
        self.run(|job| outputs.answer(job, question, &self.common))
    }

    /// For a command that does more with the job than ask one question.
    pub fn run(&self, answer: impl Fn(Job) -> Result<Reply, Failure>) -> Status {
        self.run_with_key(None, answer)
    }

    /// As [`Self::run`], with an answer key in place of the puzzle's own.
    pub fn run_with_key(&self, key: Option<&OsString>, answer: impl Fn(Job) -> Result<Reply, Failure>) -> Status {
        run(&self.puzzle, key, &self.common, &self.solver, answer)
    }
}

impl Subject {
    /// Answers a question that solves nothing.
    pub fn ask(&self, question: &impl Ask, outputs: Outputs<'_>) -> Status {
        let mut solver = Solver::default();
        solver.solving.timeout = self.timeout;
        run(&self.puzzle, None, &self.common, &solver, |job| outputs.answer(job, question, &self.common))
    }
}

/// Reads the puzzle and prints the answer, again after each save if it is watched. Whatever goes wrong, a panic
/// included, becomes the reply.
fn run(
    puzzle: &OsString,
    key: Option<&OsString>,
    common: &Common,
    solver: &Solver,
    answer: impl Fn(Job) -> Result<Reply, Failure>,
) -> Status {
    watch::repeat(common.watch, std::slice::from_ref(puzzle), common.fragments().chain(key), || {
        let (mut options, entry) = (common.options(&solver.solving), input::only_entry(puzzle, common));
        options.reading.key = key.map(|key| input::fragment(key));
        let mut host = solver.host();
        host.listener = Some(Arc::new(|_, news| progress::hear(news)));
        let reply = Failure::catching(|| answer(Job::read(&entry, &options, &host)?));
        reply.unwrap_or_else(|failure| Reply::failed(&failure, &entry.origin, common.json)).print()
    })
}
