//! `liar`: which clues, made false, leave a consistent puzzle?

use gridproof_compile::Puzzle;
use gridproof_compile::marks::Tint;
use gridproof_solve::{Liars, Lie, Suspects, Verdict, liars};
use itertools::Itertools;
use serde_json::{Value, json};

use crate::args::Question;
use crate::failure::{Failure, Status};
use crate::job::{self, Job};
use crate::picture::Overlay;
use crate::picture_option::PictureOption;
use crate::report::{Ink, Page};
use crate::{interrupt, json};

/// For so many lies a solution is drawn; more are only listed.
const DRAWN: usize = 4;

#[derive(clap::Args)]
pub struct Args {
    /// Exactly this many clues lie [default: as the puzzle declares, else 1]
    #[arg(long, value_name = "K")]
    count: Option<u32>,
    /// Only these clues may lie [default: as the puzzle declares, else all]
    #[arg(long, value_name = "KIND-OR-ID,…", value_delimiter = ',')]
    among: Vec<String>,
    #[command(flatten)]
    picture: PictureOption,
    #[command(flatten)]
    question: Question,
}

pub fn run(args: &Args) -> Status {
    job::ask(&args.question, |job| {
        let (puzzle, answer) = (&job.puzzle, liars(&job.puzzle, &suspects(job, args)?, &job.settings)?);
        let status = Status::settled(answer.exact);
        args.picture.write(job, || overlay(puzzle, &answer).incomplete_unless(answer.exact))?;
        Ok(job.reply(status, None, || fields(puzzle, &answer), |page| write(page, puzzle, &answer)))
    })
}

/// What `--with` added is honest, unless `--among` has its id.
fn suspects(job: &Job<'_>, args: &Args) -> Result<Suspects, Failure> {
    let puzzle = &job.puzzle;
    let mut among = Vec::new();
    for name in args.among.iter().map(|name| name.trim()) {
        let named = puzzle.select(name).map_err(|error| Failure::from(error).in_option("--among"))?;
        among.extend(named.into_iter().filter(|&clue| !job.is_added(clue) || puzzle.find(name).is_ok()));
    }
    let mut suspects = Suspects::default();
    suspects.count = args.count;
    if !args.among.is_empty() {
        suspects.among = Some(among);
    } else if puzzle.liar_groups().is_empty() {
        suspects.among = Some((0..puzzle.clues().len()).filter(|&clue| !job.is_added(clue)).collect());
    }
    Ok(suspects)
}

fn fields(puzzle: &Puzzle, answer: &Liars) -> Value {
    let item = |lie: &Lie| {
        let (clues, solutions) = (json::clues(puzzle, &lie.clues), json::solutions(puzzle, &lie.solutions));
        json!({ "clues": clues, "verdict": lie.verdict.as_str(), "solutions": solutions })
    };
    json!({
        "liars": answer.lies.iter().map(item).collect::<Value>(),
        "liar_verdict": answer.liar.as_str(),
        "grid_verdict": answer.grid.as_str(),
        "exact": answer.exact,
    })
}

/// The only lie with its solution, or else every clue that can lie.
fn overlay(puzzle: &Puzzle, answer: &Liars) -> Overlay {
    match &answer.lies[..] {
        [] if answer.exact => Overlay::default().note(Tint::Black, "No such lie leaves a solution."),
        [lie] => Overlay::default().solutions(puzzle, &lie.solutions),
        lies => {
            let clues = lies.iter().flat_map(|lie| lie.clues.iter().copied()).unique().collect_vec();
            let overlay = Overlay::default().clues(puzzle, &clues, Tint::Red, "These can lie");
            lies.iter().fold(overlay, |overlay, lie| overlay.note(Tint::Black, summary(puzzle, lie)))
        }
    }
}

fn write(page: &mut Page, puzzle: &Puzzle, answer: &Liars) {
    if answer.lies.len() <= DRAWN {
        for lie in &answer.lies {
            let who = lie.clues.iter().map(|&clue| &puzzle.clues()[clue].id).join(" and ");
            let (who, verb) =
                (if who.is_empty() { "no clue" } else { &who }, ["lies", "lie"][usize::from(lie.clues.len() > 1)]);
            page.say(Ink::Strong, format!("If {who} {verb}, {}:", consequence(lie)));
            page.solutions(puzzle, &lie.solutions);
            page.gap();
        }
    } else {
        page.some_fields(Ink::Bad, "Can lie", answer.lies.iter().map(|lie| summary(puzzle, lie)));
        page.gap();
    }
    if !answer.exact {
        page.say(Ink::Doubtful, format!("Incomplete: {}, so other clues may be able to lie.", interrupt::cause()));
    }
    match answer.liar {
        Verdict::None => return page.say(Ink::Bad, "No such lie leaves a solution. Try another --count, or `why`."),
        Verdict::Unique => page.say(Ink::Good, "The liar is unique."),
        Verdict::Multiple => page.say(Ink::Bad, format!("The liar is not unique: {} were found.", answer.lies.len())),
        _ => page.say(Ink::Doubtful, "Whether the liar is unique is unknown."),
    }
    match answer.grid {
        Verdict::Unique => page.say(Ink::Good, "The grid is unique."),
        Verdict::Multiple => page.say(Ink::Bad, "The grid is not unique."),
        _ => page.say(Ink::Doubtful, "Whether the grid is unique is unknown."),
    }
}

fn consequence(lie: &Lie) -> &'static str {
    match lie.verdict {
        Verdict::Unique => "there is one solution",
        Verdict::Multiple => "there are several solutions",
        _ => "there is at least one solution",
    }
}

fn summary(puzzle: &Puzzle, lie: &Lie) -> String {
    let truth = |&clue: &usize| format!("{}: {}", Page::clue_name(puzzle, clue), lie.truths(clue).join(", or "));
    let who = if lie.clues.is_empty() { "no clue".into() } else { lie.clues.iter().map(truth).join(", and ") };
    format!("{who}; then {}", consequence(lie))
}
