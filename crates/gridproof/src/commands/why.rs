//! `why`: why is there no solution?

use gridproof_compile::Puzzle;
use gridproof_compile::marks::Tint;
use gridproof_solve::{Verdict, Why, why};
use serde_json::{Value, json};

use crate::args::Question;
use crate::failure::Status;
use crate::picture::Overlay;
use crate::picture_option::PictureOption;
use crate::report::{Ink, Page};
use crate::{interrupt, job, json};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    picture: PictureOption,
    #[command(flatten)]
    question: Question,
}

pub fn run(args: &Args) -> Status {
    job::ask(&args.question, |job| {
        let (puzzle, why) = (&job.puzzle, why(&job.puzzle, &job.settings)?);
        args.picture.write(job, || overlay(puzzle, &why))?;
        Ok(job.reply(Status::settled(why.exact), None, || fields(puzzle, &why), |page| write(page, puzzle, &why)))
    })
}

fn fields(puzzle: &Puzzle, why: &Why) -> Value {
    json!({
        "verdict": why.verdict.as_str(),
        "clash": json::clues(puzzle, &why.clash),
        "minimal": why.minimal,
        "repairs": json::clues(puzzle, &why.repairs),
        "exact": why.exact,
    })
}

fn overlay(puzzle: &Puzzle, why: &Why) -> Overlay {
    Overlay::of_verdict(why.verdict)
        .clues(puzzle, &why.clash, Tint::Orange, "These cannot all hold")
        .clues(puzzle, &why.repairs, Tint::Red, "Removing any one of these repairs it")
        .incomplete_unless(why.exact)
}

fn write(page: &mut Page, puzzle: &Puzzle, why: &Why) {
    if why.verdict != Verdict::None {
        page.verdict(why.verdict, interrupt::cause());
        return page.say(Ink::Plain, if why.exact { "No clues clash." } else { "" });
    }
    page.clash(puzzle, &why.clash);
    page.clue_list(Ink::Good, "Repairs", puzzle, &why.repairs);
    page.gap();
    let conclusion = match (why.minimal, why.clash.is_empty()) {
        (_, true) => "No solution: the board cannot be filled even without clues.",
        (true, _) => "No solution: the clues of the clash cannot all hold, and each of them is needed for that.",
        (false, _) => "No solution: the clues of the clash cannot all hold, but some of them may not be needed.",
    };
    page.say(Ink::Bad, conclusion);
    if !why.repairs.is_empty() {
        page.say(Ink::Plain, "Removing any one repair gives the puzzle a solution. `liar` tells what it should say.");
    } else if why.exact && !why.clash.is_empty() {
        page.say(Ink::Plain, "Removing one clue is not enough. Try `liar --count 2`.");
    }
    if !why.exact {
        page.say(Ink::Doubtful, format!("Incomplete: {}, so there may be other repairs.", interrupt::cause()));
    }
}
