//! `check`, which takes one puzzle or streams many.

use std::ffi::OsString;
use std::path::PathBuf;

use gridproof_api::picture::sheet::{self, Section};
use gridproof_api::questions::{Check, Summary};
use gridproof_api::text::counted;
use gridproof_api::{Entry, Failure, Host, Job, Options, Status};

use crate::args::{Common, Picture, Solver};
use crate::guard::{Files, Kind};
use crate::reply::{Outputs, Reply};
use crate::{batch, input, interrupt, output, progress, watch};

/// A round's sheet is held in memory, and meant for paper.
const MAX_REPORTED: usize = 1000;

#[derive(clap::Args)]
pub struct Args {
    /// Files of one puzzle or many, - for standard input, or puzzles themselves
    #[arg(required = true, value_name = "PUZZLE")]
    puzzles: Vec<OsString>,
    /// Compare with this answer, in place of the puzzle's own key
    #[arg(long, value_name = "GRID-OR-FILE")]
    key: Option<OsString>,
    #[command(flatten)]
    question: Check,
    /// With many puzzles, print the whole report for each rather than one line
    #[arg(long)]
    full: bool,
    /// Write one printable HTML sheet: each puzzle's grid, solution, verdict and codes
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    #[command(flatten)]
    picture: Picture,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    solver: Solver,
}

impl Args {
    pub fn files(&self) -> Files {
        let inputs = self.common.inputs().reading(&self.puzzles).reading(&self.key);
        inputs.writing(&self.report, Kind::Html).writing(&self.picture.picture, Kind::Svg)
    }
}

pub fn run(args: &Args) -> Status {
    watch::repeat(args.common.watch, &args.puzzles, args.common.with.iter().chain(&args.key), || {
        let mut options = args.common.options(&args.solver.solving);
        options.reading.key = args.key.as_deref().map(input::fragment);
        let mut entries = args.puzzles.iter().flat_map(|puzzle| input::entries(puzzle, &args.common));
        let checked = match entries.next() {
            Some(only) if args.puzzles.len() == 1 && only.origin.line.is_none() => {
                let (reply, _, section) = Checker::new(args, options, true).check(&only);
                Ok((reply.print(), Vec::from_iter(section)))
            }
            first => check_batch(args, options, first.into_iter().chain(entries)),
        };
        let (status, sections) = match checked {
            Ok(checked) => checked,
            Err(failure) => return output::complain(&failure),
        };
        let written = args.report.as_ref().map_or(Ok(()), |file| output::write_file(file, sheet::document(&sections)));
        written.map_or_else(|failure| status.max(output::complain(&failure)), |()| status)
    })
}

/// What is done with each puzzle.
struct Checker<'a> {
    args: &'a Args,
    question: Check,
    options: Options,
    host: Host,
    /// Whether people get the whole report rather than one line.
    is_full: bool,
}

impl<'a> Checker<'a> {
    fn new(args: &'a Args, options: Options, is_alone: bool) -> Self {
        let (mut question, is_full) = (args.question.clone(), is_alone || args.full);
        question.confirm = is_alone || args.report.is_some();
        question.clash = is_full && !args.common.json || args.picture.picture.is_some();
        Self { args, question, options, host: args.solver.host(), is_full }
    }

    /// The reply, and what the summary and the round's sheet need of it.
    fn check(&self, entry: &Entry) -> (Reply, Summary, Option<Section>) {
        let (Args { common, picture, report: sheet, .. }, origin) = (self.args, &entry.origin);
        let mut shown = None;
        let checked = Failure::catching(|| {
            let mut report = Job::read(entry, &self.options, &self.host)?.ask(&self.question)?;
            Outputs { picture: picture.picture.as_deref(), product: None }.write(&mut report)?;
            let reply = match self.is_full || common.json {
                true => Reply::of(&report, common.json),
                false => Reply::new(report.status(), output::render(report.line())),
            };
            shown = Some((reply, sheet.as_ref().map(|_| report.section())));
            Ok(report)
        });
        if let Err(failure) = &checked {
            let section = sheet.as_ref().map(|_| Section::failed(&origin.to_string(), &failure.message));
            shown = Some((Reply::failed(failure, origin, common.json), section));
        }
        let (reply, section) = shown.unwrap_or_default();
        (reply, Summary::of(&checked), section)
    }
}

/// The highest status, and the sections of the sheet if one was asked for.
fn check_batch(
    args: &Args,
    options: Options,
    mut entries: impl Iterator<Item = Entry> + Send,
) -> Result<(Status, Vec<Section>), Failure> {
    if args.picture.picture.is_some() {
        return Err(Failure::bad_input("--picture draws one puzzle; for many, use --report"));
    }
    // Looking ahead in a pipe would keep its first answers waiting. A sheet must know that it has room for them all.
    let (is_piped, threads) = (args.puzzles.iter().any(|puzzle| puzzle == "-"), args.solver.threads());
    let ahead = if args.report.is_some() { Some(MAX_REPORTED + 1) } else { (!is_piped).then_some(threads) };
    let first: Vec<_> = entries.by_ref().take(ahead.unwrap_or(0)).collect();
    if let Some(file) = args.report.as_ref().filter(|_| first.len() > MAX_REPORTED) {
        let file = file.display();
        return Err(Failure::bad_input(format!("cannot write {file}: a report has a limit of {MAX_REPORTED} puzzles")));
    }
    let (workers, threads_each) = batch::share(threads, ahead.map(|_| first.len()));
    let mut checker = Checker::new(args, options, false);
    checker.host.threads = threads_each;

    let (mut entries, mut cut_short) = (first.into_iter().chain(entries), false);
    let wanted = std::iter::from_fn(|| {
        let next = if interrupt::is_cancelled() { None } else { entries.next() };
        // Ctrl-C may have come during the wait for the input.
        cut_short = interrupt::is_cancelled();
        next.filter(|_| !cut_short)
    });
    let (mut summary, mut sections) = (Summary::default(), Vec::new());
    let emit = |(reply, tally, section): (Reply, Summary, Option<Section>)| {
        reply.print();
        summary += tally;
        sections.extend(section);
        output::print(if args.full && !args.common.json { "\n" } else { "" });
        progress::note(|| format!("{} checked", summary.puzzles));
    };
    batch::in_order(wanted, workers, |entry| checker.check(&entry), emit);
    if !args.common.json && !watch::is_stale() {
        output::print(&output::render(summary.text(cut_short)));
    } else if cut_short && interrupt::is_stopped() && !output::is_closed() {
        output::eprint(&format!("Stopped early after {}.\n", counted(summary.puzzles, "puzzle")));
    }
    sections.extend(cut_short.then(|| Section::failed("The rest of the round", "interrupted")));
    Ok((summary.status.max(Status::settled(!cut_short)), sections))
}
