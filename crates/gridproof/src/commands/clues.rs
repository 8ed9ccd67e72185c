//! `clues`: what was read, with each clue's id.

use gridproof_compile::{Puzzle, Rule};
use serde_json::{Value, json};

use crate::args::Subject;
use crate::failure::Status;
use crate::report::text::shortened;
use crate::report::{Ink, Page};
use crate::{job, json};

/// How many characters of a rule are shown to people; a table or automaton can run to megabytes.
const SHOWN: usize = 200;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
}

pub fn run(args: &Args) -> Status {
    job::show(&args.subject, |job| {
        Ok(job.reply(Status::Answered, None, || fields(&job.puzzle), |page| write(page, &job.puzzle)))
    })
}

fn fields(puzzle: &Puzzle) -> Value {
    let clue = |(position, suspect): (usize, bool)| {
        let mut clue = json::clue(puzzle, position);
        if suspect {
            clue["suspect"] = true.into();
        }
        clue
    };
    json!({ "clues": puzzle.suspects().into_iter().enumerate().map(clue).collect::<Value>() })
}

fn write(page: &mut Page, puzzle: &Puzzle) {
    page.givens(puzzle);
    page.gap();
    let width = puzzle.clues().iter().map(|clue| clue.id.len()).max().unwrap_or(0);
    for (clue, suspect) in puzzle.clues().iter().zip(puzzle.suspects()) {
        let says = match &clue.rule {
            Rule::Given(given) => given.digit.to_string(),
            rule => gridproof_formats::write_rule(rule),
        };
        page.push(Ink::Strong, format!("{:width$}  ", clue.id)).push(Ink::Plain, shortened(&says, SHOWN));
        page.push(Ink::Doubtful, if suspect { "  (may lie)" } else { "" }).end_line();
    }
}
