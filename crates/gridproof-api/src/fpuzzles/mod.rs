//! The messages of the SudokuSolver userscript for f-puzzles. The caller carries them over a WebSocket.
//!
//! The protocol has no room for a caveat, so a puzzle with skipped rules is answered with `invalid`.

mod editor;
mod logic;
mod solutions;

use std::time::Duration;

use gridproof_compile::Halt;
use gridproof_compile::suggest::excerpt;
use gridproof_solve::{Verdict, check, count};
use serde::{Deserialize, Serialize};

use self::editor::Editor;
use crate::{Failure, Host, Job, Status, json};

/// How often a count in progress is reported.
const COUNT_EVERY: Duration = Duration::from_millis(500);

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Message {
    nonce: i64,
    command: String,
    data_type: Option<String>,
    data: Option<String>,
}

/// Cells are in reading order.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase", rename_all_fields = "camelCase")]
enum Reply {
    Canceled,
    Invalid { message: String },
    Solved { solution: Vec<i32> },
    Count { count: u64, in_progress: bool },
    TrueCandidates { solutions_per_candidate: Vec<i64> },
    Logical { cells: Vec<logic::Shown>, message: String, is_valid: bool },
}

impl Reply {
    fn json(self, nonce: i64) -> String {
        #[derive(Serialize)]
        struct Addressed {
            nonce: i64,
            #[serde(flatten)]
            reply: Reply,
        }
        json::line(&Addressed { nonce, reply: self })
    }
}

/// Answers one message. A long count sends replies to `progress` before the last, which is returned.
///
/// ```
/// let reply = gridproof_api::fpuzzles::respond(br#"{"nonce": 3, "command": "cancel"}"#, &Default::default(), drop);
/// assert_eq!(reply, r#"{"nonce":3,"type":"canceled"}"#);
/// ```
pub fn respond(message: &[u8], host: &Host, mut progress: impl FnMut(String)) -> String {
    let message: Message = match serde_json::from_slice(message) {
        Ok(message) => message,
        Err(error) => {
            return Reply::Invalid { message: format!("This is no request: {}", excerpt(&error.to_string())) }.json(0);
        }
    };
    let reply = Failure::catching(|| answer(&message, host, |reply| progress(reply.json(message.nonce))));
    let refused = |failure: Failure| match failure.status {
        Status::Unsettled => Reply::Canceled,
        _ => Reply::Invalid { message: failure.message },
    };
    reply.unwrap_or_else(refused).json(message.nonce)
}

fn answer(message: &Message, host: &Host, progress: impl FnMut(Reply)) -> Result<Reply, Failure> {
    let editor = || match message.data_type.as_deref() {
        Some("fpuzzles") => Editor::read(message.data.as_deref().unwrap_or_default(), host),
        _ => Err(Failure::bad_input("The dataType must be fpuzzles.")),
    };
    match message.command.as_str() {
        "cancel" => Ok(Reply::Canceled),
        "check" => verdict(&editor()?.job),
        "count" => tally(&editor()?.job, progress),
        "solve" => Ok(Reply::Solved { solution: solutions::random(&editor()?, message.nonce as u64)? }),
        "truecandidates" => {
            Ok(Reply::TrueCandidates { solutions_per_candidate: solutions::per_candidate(&editor()?)? })
        }
        "step" => logic::steps(&editor()?, false),
        "solvepath" => logic::steps(&editor()?, true),
        "estimate" => Err(Failure::bad_input("gridproof does not estimate. Count Solutions gives the exact number.")),
        other => Err(Failure::bad_input(format!("There is no command {:?}.", excerpt(other)))),
    }
}

/// The client shows a last reply as exact, so work that was cut short must not give one.
fn finished(exact: bool) -> Result<(), Failure> {
    if exact { Ok(()) } else { Err(Halt::Interrupted.into()) }
}

fn verdict(job: &Job) -> Result<Reply, Failure> {
    let mut settings = job.settings.clone();
    settings.confirm = true;
    let checked = check(&job.puzzle, &settings)?;
    finished(checked.verdict != Verdict::Unknown)?;
    Ok(Reply::Count { count: checked.solutions.len() as u64, in_progress: false })
}

fn tally(job: &Job, mut progress: impl FnMut(Reply)) -> Result<Reply, Failure> {
    let mut due = job.elapsed() + COUNT_EVERY;
    let counted = count(&job.puzzle, None, &job.settings, |count| {
        if job.elapsed() >= due {
            due = job.elapsed() + COUNT_EVERY;
            progress(Reply::Count { count, in_progress: true });
        }
    })?;
    finished(counted.exact)?;
    Ok(Reply::Count { count: counted.count, in_progress: false })
}
