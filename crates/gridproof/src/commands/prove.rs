//! `prove`: a certificate of the verdict.

use std::path::PathBuf;

use gridproof_solve::proof::NEWEST_PLAIN;
use gridproof_solve::{KeyStatus, Stop, Verdict, check};
use serde_json::json;

use super::verify::{basis, claim};
use crate::args::Question;
use crate::certificate::{Claim, Encoding, Folder};
use crate::failure::{Failure, Status};
use crate::job::{self, Job, Reply};
use crate::json;
use crate::report::Ink;

#[derive(clap::Args)]
pub struct Args {
    /// The folder to write the certificate into
    #[arg(short, long, value_name = "DIR")]
    out: PathBuf,
    /// Certify the tuned formula: quicker, but the passes are trusted and only this release can verify it
    #[arg(long)]
    tuned: bool,
    #[command(flatten)]
    question: Question,
}

pub fn run(args: &Args) -> Status {
    job::ask(&args.question, |job| answer(args, job))
}

fn answer(args: &Args, job: &Job<'_>) -> Result<Reply, Failure> {
    let folder = Folder::claim(&args.out, job)?;
    let encoding = match job.settings.options {
        None if !args.tuned => Encoding::Plain(NEWEST_PLAIN as u64),
        options => Encoding::Tuned(options.unwrap_or_default().to_string()),
    };
    let checked = check(&job.puzzle, &job.settings)?;
    let solver = args.question.solving.external();
    let certify = |claim| folder.certify(job, claim, &checked.solutions, encoding, solver.as_ref());
    let verified = match Claim::of(checked.verdict).map(certify).transpose()? {
        Some(Ok(verified)) => Some(verified),
        Some(Err(Stop::Failed(error))) => return Err(error.into()),
        Some(Err(Stop::Interrupted)) | None => None,
    };
    let verdict = if verified.is_some() { checked.verdict } else { Verdict::Unknown };
    let key = checked.key.map(|key| if key == KeyStatus::Matches { "matches" } else { "differs" });
    let status = match (verdict, checked.key) {
        (Verdict::Unknown, _) => Status::Unsettled,
        (Verdict::Unique, None) if job.puzzle.about().key.is_some() => Status::Unsettled,
        (Verdict::Unique, None | Some(KeyStatus::Matches)) => Status::Answered,
        _ => Status::Refuted,
    };
    let mut fields =
        json!({ "verdict": verdict.as_str(), "solutions": json::solutions(&job.puzzle, &checked.solutions) });
    if let Some(key) = key {
        fields["key"] = key.into();
    }
    if let Some(verified) = &verified {
        fields["certificate"] = args.out.to_string_lossy().into();
        fields["encoding"] = json!(verified.encoding);
    }
    Ok(job.reply(
        status,
        Some(&checked.stats),
        || fields,
        |page| {
            let Some(verified) = &verified else {
                return page.say(Ink::Doubtful, "Unknown: out of time, or interrupted. No certificate was written.");
            };
            if !checked.solutions.is_empty() {
                page.solutions(&job.puzzle, &checked.solutions);
            }
            page.fields(Ink::Strong, "Key", key);
            page.field(Ink::Strong, "Proof", basis(verified));
            page.field(Ink::Strong, "Written", args.out.to_string_lossy());
            page.say(
                if status == Status::Answered { Ink::Good } else { Ink::Bad },
                format!("Proved: {}.", claim(verified)),
            );
        },
    ))
}
