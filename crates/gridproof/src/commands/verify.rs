//! `verify`: checks a certificate.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use gridproof_compile::Halt;
use gridproof_solve::Settings;
use serde_json::{Value, json};

use crate::certificate::{self, Claim, Refusal, Verified};
use crate::failure::{Failure, Status};
use crate::report::text::counted;
use crate::report::{Ink, Page};
use crate::{args, interrupt, json, output};

#[derive(clap::Args)]
pub struct Args {
    /// A folder that `prove` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    /// Exit by the certificate even if rules were skipped
    #[arg(long)]
    accept_skipped: bool,
    /// Give up after this long
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds, allow_negative_numbers = true)]
    timeout: Option<Duration>,
    /// Refuse to rebuild a formula with more clauses [default: 50000000]
    #[arg(long, value_name = "N")]
    max_clauses: Option<usize>,
    // One thread does it all, but a script may pass this to every command.
    #[arg(long, hide = true)]
    threads: Option<u16>,
}

pub fn run(args: &Args) -> Status {
    let mut page = Page::new(crate::output::colour_on_stdout());
    let mut object = json!({ "source": args.folder.to_string_lossy() });
    let (status, fields) = match Failure::catching(|| answer(args, &mut page)) {
        Ok(answer) => answer,
        Err(failure) if args.json => (failure.status, json!({ "error": failure.message })),
        Err(failure) => return failure.report(),
    };
    fields.as_object().into_iter().flatten().for_each(|(name, value)| object[name] = value.clone());
    output::print(&if args.json { format!("{object}\n") } else { page.finish() });
    status
}

fn answer(args: &Args, page: &mut Page) -> Result<(Status, Value), Failure> {
    args.folder.read_dir().map_err(|error| Failure::file("read", &args.folder, &error))?;
    let mut limits = Settings::default();
    limits.interrupt = interrupt::at(args.timeout.and_then(|timeout| Instant::now().checked_add(timeout)));
    limits.max_clauses = args.max_clauses.unwrap_or(limits.max_clauses);
    let (status, result, reason) = match certificate::verify(&args.folder, &limits) {
        Ok(verified) => return Ok(report(args, &verified, page)),
        Err(Refusal::Rejected(reason)) => (Status::Refuted, "rejected", reason),
        Err(Refusal::Halted(Halt::Interrupted)) => (Status::Unsettled, "unknown", "out of time, or interrupted".into()),
        Err(Refusal::Halted(limit)) => return Err(limit.into()),
    };
    page.say(Ink::Bad, format!("{}: {reason}.", if status == Status::Refuted { "Rejected" } else { "Not settled" }));
    Ok((status, json!({ "result": result, "reason": reason, "skipped": [], "warnings": [] })))
}

fn report(args: &Args, verified: &Verified, page: &mut Page) -> (Status, Value) {
    let Verified { puzzle, solutions, untied, .. } = verified;
    let warnings = Vec::from_iter(contradicts_key(verified).then(|| "no solution agrees with the answer key".into()));
    page.about(puzzle, &format!("the certificate in {}", args.folder.display()));
    page.caveats(puzzle.skipped(), &warnings);
    page.gap();
    if !solutions.is_empty() {
        page.solutions(puzzle, solutions);
    }
    page.field(Ink::Strong, "Proof", basis(verified));
    match untied {
        Some(why) => page.say(Ink::Doubtful, format!("Not settled: the formula was not tied to the puzzle, as {why}.")),
        None => page.say(Ink::Good, format!("Accepted: {}.", claim(verified))),
    }
    let is_partial = !puzzle.skipped().is_empty();
    if is_partial {
        page.say(Ink::Bad, "This covers only the rules that were applied.");
    }
    let mut fields = json!({
        "result": if untied.is_some() { "untied" } else { "accepted" },
        "verdict": verified.verdict,
        "solutions": json::solutions(puzzle, solutions),
        "encoding": verified.encoding,
        "grid_only": verified.grid_only,
        "skipped": puzzle.skipped(),
        "warnings": warnings,
    });
    if let Some(why) = untied {
        fields["reason"] = format!("the formula was not tied to the puzzle, as {why}").into();
    }
    let is_settled = untied.is_none() && (!is_partial || args.accept_skipped);
    (if is_settled { Status::Answered } else { Status::Unsettled }, fields)
}

/// Whether the certificate shows every solution, and none agrees with the puzzle's answer key.
fn contradicts_key(Verified { puzzle, verdict, solutions, grid_only, .. }: &Verified) -> bool {
    let shows_all = *verdict != Claim::Multiple && (!grid_only || puzzle.board().layout().extra.is_empty());
    let agrees = |key| solutions.iter().any(|found| puzzle.agrees_with(key, &found.solution, &found.liars));
    shows_all && puzzle.about().key.as_ref().is_some_and(|key| !agrees(key))
}

pub fn claim(verified: &Verified) -> String {
    let solutions = match verified.verdict {
        Claim::None => "no solution",
        Claim::Unique => "exactly one solution",
        Claim::Multiple => "more than one solution",
    };
    format!("the puzzle has {solutions}{}", if verified.grid_only { ", extra cells aside" } else { "" })
}

/// What the verdict rests on.
pub fn basis(verified: &Verified) -> String {
    match verified.lemmas {
        Some(lemmas) => format!("DRAT, {}, on {}", counted(lemmas as usize, "lemma"), verified.encoding),
        None => "two different solutions".into(),
    }
}
