//! `count`: how many solutions?

use std::ops::ControlFlow;

use gridproof_compile::{Area, AreaKind, Board, Solution};
use gridproof_solve::{Count, SolveError, count, each_solution};
use itertools::Itertools;
use serde_json::json;

use crate::args::Question;
use crate::failure::Status;
use crate::job::{self, Job, Reply};
use crate::report::{Ink, Page};
use crate::{interrupt, json, output, progress};

#[derive(clap::Args)]
pub struct Args {
    /// Stop after this many solutions
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// Print each solution as it is found
    #[arg(long)]
    print: bool,
    #[command(flatten)]
    question: Question,
}

pub fn run(args: &Args) -> Status {
    job::ask(&args.question, |job| {
        if !args.print {
            return Ok(reply(job, args, count(&job.puzzle, args.limit, &job.settings, show_progress)?));
        }
        // The solutions may not fit into memory, so under --json they open the object, and the reply closes it.
        output::print(if job.common.json { r#"{"solutions":["# } else { "" });
        let reply = match print_each(job, args.limit) {
            Ok(count) => reply(job, args, count),
            Err(error) => Reply::failed(&error.into(), &job.origin, job.common.json),
        };
        Ok(if job.common.json { reply.continuing_object("],") } else { reply })
    })
}

fn show_progress(count: u64) {
    progress::note(|| format!("still counting: {count} so far"));
}

fn print_each(job: &Job<'_>, limit: Option<u64>) -> Result<Count, SolveError> {
    let mut printed = 0;
    each_solution(&job.puzzle, limit, &job.settings, |found| {
        let text = match job.common.json {
            true => format!("{}{}", if printed == 0 { "" } else { "," }, json::solution(&job.puzzle, &found)),
            false => line(job.puzzle.board(), &found.solution),
        };
        printed += 1;
        show_progress(printed);
        if output::print(&text) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })
}

/// A solution on one line: the digits of each grid and group of extra cells after its name, then any placement.
fn line(board: &Board, solution: &Solution) -> String {
    let spell = |area: &Area| {
        let digit = |cell| solution.digit(board, cell).map_or("#".into(), |digit| digit.to_string());
        let digits = area.places().map(digit).join(if area.digits.highest() > 9 { " " } else { "" });
        if area.name.as_str().is_empty() { digits } else { format!("{}: {digits}", area.name) }
    };
    let labels = solution.placement().iter().map(|&grid| board.layout().grids[grid]).join(" ");
    let placement = (!labels.is_empty()).then(|| format!("placement: {labels}"));
    board.areas().iter().filter(|area| area.kind != AreaKind::Slot).map(spell).chain(placement).join("; ") + "\n"
}

fn reply(job: &Job<'_>, args: &Args, Count { count, exact, .. }: Count) -> Reply {
    let limited = args.limit == Some(count);
    let solutions = format!("{count} solution{}", if count == 1 { "" } else { "s" });
    let conclude = |page: &mut Page| match (exact, limited) {
        (true, _) => page.say(Ink::Strong, format!("Exactly {solutions}.")),
        (false, true) => page.say(Ink::Strong, format!("At least {solutions}: stopped at the limit.")),
        (false, false) => page.say(Ink::Doubtful, format!("At least {solutions}: {}.", interrupt::cause())),
    };
    let (status, fields) = (Status::settled(exact || limited), || json!({ "count": count, "exact": exact }));
    if !args.print {
        return job.reply(status, None, fields, conclude);
    }
    job.bare_reply(status, None, fields, |page| {
        page.caveats(job.puzzle.skipped(), &job.warnings);
        conclude(page);
    })
}
