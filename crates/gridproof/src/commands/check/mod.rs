//! `check`: has each puzzle exactly one solution?

mod answer;
mod key;
mod summary;

use std::ffi::OsString;

use crate::args::{Common, Solving};
use crate::failure::Status;
use crate::input::{self, Entry};
use crate::job::{Job, Plan};
use crate::{batch, interrupt, output, progress, watch};
use answer::Answer;
use summary::{Finding, Summary};

#[derive(clap::Args)]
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
                plan.answer(only, args.solving.threads(), |job| Ok(Answer::find(job, args)?.reply(true))).print()
            }
            first => run_batch(args, &plan, first.into_iter().chain(entries)),
        }
    })
}

fn run_batch(args: &Args, plan: &Plan<'_>, mut entries: impl Iterator<Item = Entry> + Send) -> Status {
    let (mut summary, mut cut_short) = (Summary::default(), false);
    let wanted = std::iter::from_fn(|| {
        let entry = entries.next()?;
        cut_short = interrupt::is_cancelled();
        (!cut_short).then_some(entry)
    });
    let work = |entry| {
        let mut finding = None;
        let reply = plan.answer(entry, 1, |job: &Job<'_>| {
            let answer = Answer::find(job, args)?;
            finding = Some(Finding::of(&answer));
            Ok(answer.reply(args.full))
        });
        (reply, finding)
    };
    batch::in_order(wanted, args.solving.threads(), work, |(reply, finding)| {
        summary.add(reply.print(), finding);
        if args.full && !args.common.json {
            output::print("\n");
        }
        progress::note(|| format!("{} checked", summary.puzzles));
    });
    if !args.common.json && !watch::is_stale() {
        output::print(&summary.report(cut_short));
    }
    if cut_short { summary.status.max(Status::Unsettled) } else { summary.status }
}
