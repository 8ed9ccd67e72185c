//! `check`: has each puzzle exactly one solution?

mod answer;
mod key;
mod round;
mod summary;

use std::ffi::OsString;
use std::path::PathBuf;

use crate::args::{Common, Solving};
use crate::failure::{Failure, Status};
use crate::input::{self, Entry};
use crate::job::{Job, Plan, Reply};
use crate::picture::sheet::Section;
use crate::picture_option::PictureOption;
use crate::report::text::counted;
use crate::{batch, interrupt, output, progress, watch};
use answer::Answer;
use round::Round;
use summary::{Finding, Summary};

#[derive(clap::Args, Default)]
#[cfg_attr(test, derive(Debug, PartialEq))]
pub struct Args {
    /// Files of one puzzle or many, - for standard input, or puzzles themselves
    #[arg(required = true, value_name = "PUZZLE")]
    puzzles: Vec<OsString>,
    /// Compare with this answer, in place of the puzzle's own key
    #[arg(long, value_name = "GRID-OR-FILE")]
    key: Option<OsString>,
    /// Print these rows and columns of the solution, in place of the puzzle's own codes
    #[arg(long, value_name = "r3,c7", value_delimiter = ',')]
    code: Vec<String>,
    /// With many puzzles, print the whole report for each rather than one line
    #[arg(long)]
    full: bool,
    /// Write one printable HTML sheet: each puzzle's grid, solution, verdict and codes
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    #[command(flatten)]
    picture: PictureOption,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    solving: Solving,
}

pub fn run(args: &Args) -> Status {
    watch::repeat(args.common.watch, &args.puzzles, args.common.with.iter().chain(&args.key), || {
        let plan = Plan::new(&args.common, &args.solving, args.key.as_deref());
        let mut entries = args.puzzles.iter().flat_map(|puzzle| input::entries(puzzle, &args.common));
        match entries.next() {
            Some(only) if args.puzzles.len() == 1 && only.origin.line.is_none() => {
                let (reply, _, section) = check_one(args, &plan, only, args.solving.threads(), true);
                let mut round = Round::default();
                round.add(section);
                reply.print().max(round.write(args.report.as_deref(), &args.puzzles, false))
            }
            _ if args.picture.is_wanted() => {
                Failure::bad_input("--picture draws one puzzle; for many, use --report").report()
            }
            first => run_batch(args, &plan, first.into_iter().chain(entries)),
        }
    })
}

/// The reply, and what the summary and the round's sheet need of it.
fn check_one(
    args: &Args,
    plan: &Plan<'_>,
    entry: Entry,
    threads: usize,
    full: bool,
) -> (Reply, Option<Finding>, Option<Section>) {
    let source = args.report.as_ref().map(|_| entry.origin.to_string());
    let (mut finding, mut section) = (None, None);
    let reply = plan.answer(entry, threads, |job: &Job<'_>| {
        let mut answer = Answer::find(job, args)?;
        if full && !args.common.json || args.picture.is_wanted() {
            answer.look_for_clash()?;
        }
        args.picture.write(job, || answer.overlay())?;
        finding = Some(Finding::of(&answer));
        section = source.as_ref().map(|source| answer.section(source));
        Ok(answer.reply(full))
    });
    let section = section.or_else(|| Some(Section::failed(&source?, reply.error.as_ref()?)));
    (reply, finding, section)
}

fn run_batch(args: &Args, plan: &Plan<'_>, mut entries: impl Iterator<Item = Entry> + Send) -> Status {
    let (mut summary, mut cut_short) = (Summary::default(), false);
    // Looking ahead in a pipe would keep its first answers waiting.
    let is_piped = args.puzzles.iter().any(|puzzle| puzzle == "-");
    let first: Vec<_> = entries.by_ref().take(if is_piped { 0 } else { args.solving.threads() }).collect();
    let (workers, threads_each) = batch::share(args.solving.threads(), (!is_piped).then_some(first.len()));
    let mut entries = first.into_iter().chain(entries);
    let wanted = std::iter::from_fn(|| {
        let next = if interrupt::is_cancelled() { None } else { entries.next() };
        // Ctrl-C may have come during the wait for the input.
        cut_short = interrupt::is_cancelled();
        next.filter(|_| !cut_short)
    });
    let mut round = Round::default();
    let work = |entry| check_one(args, plan, entry, threads_each, args.full);
    batch::in_order(wanted, workers, work, |(reply, finding, section)| {
        round.add(section);
        summary.add(reply.print(), finding);
        if args.full && !args.common.json {
            output::print("\n");
        }
        progress::note(|| format!("{} checked", summary.puzzles));
    });
    if !args.common.json && !watch::is_stale() {
        output::print(&summary.report(cut_short));
    } else if cut_short && interrupt::is_stopped() && !output::is_closed() {
        output::eprint(&format!("Stopped early after {}.\n", counted(summary.puzzles, "puzzle")));
    }
    let status = summary.status.max(round.write(args.report.as_deref(), &args.puzzles, cut_short));
    if cut_short { status.max(Status::Unsettled) } else { status }
}
