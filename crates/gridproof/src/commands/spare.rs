//! `spare`: which clues can go?

use std::path::PathBuf;

use gridproof_compile::Puzzle;
use gridproof_compile::marks::Tint;
use gridproof_formats::write_ron;
use gridproof_solve::{Spare, Verdict, minimise, spare};
use serde_json::{Value, json};

use crate::args::Question;
use crate::failure::{Failure, Status};
use crate::job::{self, Job, Reply};
use crate::picture::Overlay;
use crate::picture_option::PictureOption;
use crate::report::text::counted;
use crate::report::{Ink, Page};
use crate::{interrupt, json};

#[derive(clap::Args)]
pub struct Args {
    /// Drop clues until none is spare, and print the puzzle that is left
    #[arg(long, alias = "minimize")]
    minimise: bool,
    /// Write that puzzle to this file rather than to standard output
    #[arg(short, long, value_name = "FILE", requires = "minimise")]
    out: Option<PathBuf>,
    #[command(flatten)]
    picture: PictureOption,
    #[command(flatten)]
    question: Question,
}

pub fn run(args: &Args) -> Status {
    job::ask(&args.question, |job| {
        if args.minimise {
            return minimised(job, args);
        }
        let (puzzle, spare) = (&job.puzzle, spare(&job.puzzle, &job.settings)?);
        args.picture.write(job, || {
            Overlay::of_verdict(spare.verdict)
                .clues(puzzle, &spare.spare, Tint::Green, "Each of these can go")
                .clues(puzzle, &spare.undecided, Tint::Grey, "Undecided")
                .incomplete_unless(spare.exact)
        })?;
        Ok(job.reply(Status::settled(spare.exact), None, || fields(puzzle, &spare), |page| write(page, puzzle, &spare)))
    })
}

fn fields(puzzle: &Puzzle, spare: &Spare) -> Value {
    json!({
        "verdict": spare.verdict.as_str(),
        "spare": json::clues(puzzle, &spare.spare),
        "undecided": json::clues(puzzle, &spare.undecided),
        "exact": spare.exact,
    })
}

fn write(page: &mut Page, puzzle: &Puzzle, spare: &Spare) {
    if spare.verdict != Verdict::Unique {
        page.verdict(spare.verdict, interrupt::cause());
        return page.say(Ink::Plain, "Only a puzzle with exactly one solution can have spare clues.");
    }
    page.clue_list(Ink::Good, "Spare", puzzle, &spare.spare);
    page.clue_list(Ink::Doubtful, "Undecided", puzzle, &spare.undecided);
    page.gap();
    let all = counted(puzzle.clues().len(), "clue");
    match spare.spare.len() {
        0 if spare.exact => page.say(Ink::Good, "No clue is spare."),
        0 => {}
        1 => page.say(Ink::Strong, format!("1 of {all} can go, leaving the same solution the only one.")),
        several => {
            page.say(Ink::Strong, format!("{several} of {all} can each go, leaving the same solution the only one."));
            page.say(Ink::Plain, "Two spare clues may not be spare together; --minimise drops a set that is.");
        }
    }
    if !spare.exact {
        page.say(Ink::Doubtful, format!("Incomplete: {}.", interrupt::cause()));
    }
}

/// The smaller puzzle is the output, so what there is to say about it goes to standard error.
fn minimised(job: &Job<'_>, args: &Args) -> Result<Reply, Failure> {
    let (puzzle, answer) = (&job.puzzle, minimise(&job.puzzle, &job.settings)?);
    args.picture.write(job, || {
        let overlay = Overlay::of_verdict(answer.before.verdict);
        overlay.clues(puzzle, &answer.dropped, Tint::Green, "These can go together").incomplete_unless(answer.exact)
    })?;
    let fields = || {
        let mut fields = fields(puzzle, &answer.before);
        fields["dropped"] = json::clues(puzzle, &answer.dropped);
        fields["exact"] = answer.exact.into();
        fields
    };
    let mut notes = Page::new(crate::output::colour_on_stderr());
    let mut reply = if answer.before.verdict == Verdict::Unique {
        notes.clue_list(Ink::Good, "Dropped", puzzle, &answer.dropped);
        let kept = format!("Kept {} of {}", answer.puzzle.clues().len(), counted(puzzle.clues().len(), "clue"));
        match answer.exact {
            true => notes.say(Ink::Strong, format!("{kept}; none is spare.")),
            false => notes.say(Ink::Doubtful, format!("{kept}; some may still be spare: {}.", interrupt::cause())),
        }
        job.product(write_ron(&answer.puzzle), args.out.as_deref(), None, fields)?
    } else {
        write(&mut notes, puzzle, &answer.before);
        notes.caveats(puzzle.skipped(), &job.warnings);
        job.bare_reply(Status::Answered, None, fields, |_| {})
    };
    reply.status = reply.status.max(Status::settled(answer.exact));
    Ok(if job.common.json { reply } else { reply.with_notes(notes) })
}
