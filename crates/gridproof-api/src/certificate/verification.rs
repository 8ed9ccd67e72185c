//! The report on a certificate.

use std::io::Write;

use gridproof_compile::Halt;
use gridproof_solve::Settings;
use serde::{Deserialize, Serialize};

use super::verify::{Refusal, verify_by};
use super::{Claim, Folder, Verified};
use crate::text::{Ink, Page, counted};
use crate::{Failure, Host, Seconds, Status, json};

/// The options for checking a certificate.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Verify {
    /// Exit by the certificate even if rules were skipped
    #[cfg_attr(feature = "clap", arg(long))]
    pub accept_skipped: bool,
    /// Give up after this long
    #[cfg_attr(feature = "clap", arg(long, value_name = "SECONDS", allow_negative_numbers = true))]
    pub timeout: Option<Seconds>,
    /// Refuse to rebuild a formula with more clauses than this, rather than 50 million
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub max_clauses: Option<usize>,
}

/// What became of a certificate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Outcome {
    /// It proves its verdict.
    Accepted,
    /// It is damaged or false.
    Rejected,
    /// Its proof holds, but this release cannot show that the formula is the puzzle's.
    Untied,
    /// The work was cut short.
    Unknown,
}

/// The answer to [`Verify`]. It serialises as the object that `--json` prints.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// The name of the folder.
    pub source: String,
    /// What became of the certificate.
    pub result: Outcome,
    /// Why it was not accepted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// What it says, if it is accepted or untied.
    #[serde(flatten)]
    pub verified: Option<Verified>,
    /// What its puzzle lists as skipped.
    pub skipped: Vec<String>,
    /// Messages that never change the status.
    pub warnings: Vec<String>,
    #[serde(skip)]
    accepts_skipped: bool,
}

impl Verify {
    /// Checks a certificate. No solver runs: it takes the compiler, the plain evaluators and the DRAT checker.
    pub fn run(&self, folder: &impl Folder, host: &Host) -> Result<Verification, Failure> {
        self.check(folder, host, None)
    }

    /// Also writes one LRAT refutation of the certificate's formula, which is whole if the report has
    /// [`verified`](Verification::verified). It is a failure if the verdict needs no proof.
    pub fn with_lrat(&self, folder: &impl Folder, host: &Host, out: &mut dyn Write) -> Result<Verification, Failure> {
        let report = self.check(folder, host, Some(out))?;
        match report.verified.as_ref().map(|verified| verified.verdict) {
            Some(Claim::Multiple) => {
                Err(Failure::bad_input("two solutions need no proof, so there is no LRAT to write"))
            }
            _ => Ok(report),
        }
    }

    fn check(&self, folder: &dyn Folder, host: &Host, lrat: Option<&mut dyn Write>) -> Result<Verification, Failure> {
        let mut limits = Settings::default();
        (limits.interrupt, limits.threads) = (host.interrupt_after(self.timeout), host.threads);
        limits.max_clauses = self.max_clauses.unwrap_or(limits.max_clauses);
        let mut unwritten = None;
        let verified = verify_by(folder, &limits, |pieces| {
            let lemmas = pieces.check_all(limits.threads)?;
            unwritten = lrat.and_then(|out| pieces.write_lrat(out).err());
            match unwritten.take_if(|(_, error)| matches!(error, gridproof_drat::Error::Interrupted)) {
                Some(_) => Err(Halt::Interrupted.into()),
                None => Ok(lemmas),
            }
        });
        if let Some((file, error)) = unwritten {
            return Err(Failure::bad_input(format!("cannot write {file} as LRAT: {error}")));
        }
        let (result, reason, verified) = match verified {
            Ok(verified) => {
                let reason =
                    verified.untied.as_ref().map(|why| format!("the formula was not tied to the puzzle, as {why}"));
                (if reason.is_some() { Outcome::Untied } else { Outcome::Accepted }, reason, Some(verified))
            }
            Err(Refusal::Rejected(reason)) => (Outcome::Rejected, Some(reason), None),
            Err(Refusal::Halted(Halt::Interrupted)) => {
                (Outcome::Unknown, Some("out of time, or interrupted".into()), None)
            }
            Err(Refusal::Halted(limit)) => return Err(limit.into()),
        };
        let wrong_key = verified.iter().filter(|verified| verified.contradicts_key());
        Ok(Verification {
            source: folder.name(),
            result,
            reason,
            skipped: verified.iter().flat_map(|verified| verified.puzzle.skipped().to_vec()).collect(),
            warnings: wrong_key.map(|_| "no solution agrees with the answer key".into()).collect(),
            verified,
            accepts_skipped: self.accept_skipped,
        })
    }
}

impl Verification {
    /// The exit status.
    pub fn status(&self) -> Status {
        match self.result {
            Outcome::Accepted => Status::settled(self.skipped.is_empty() || self.accepts_skipped),
            Outcome::Rejected => Status::Refuted,
            Outcome::Untied | Outcome::Unknown => Status::Unsettled,
        }
    }

    /// One JSON object, on one line.
    pub fn json(&self) -> String {
        json::line(self)
    }

    /// The report for people.
    pub fn text(&self) -> Page {
        let (mut page, reason) = (Page::default(), self.reason.as_deref().unwrap_or_default());
        if let Some(verified @ Verified { puzzle, solutions, .. }) = &self.verified {
            page.about(puzzle, &format!("the certificate in {}", self.source));
            page.caveats(&self.skipped, &self.warnings);
            page.gap();
            if !solutions.is_empty() {
                page.solutions(puzzle, &solutions.found);
            }
            page.field(Ink::Strong, "Proof", verified.basis());
        }
        match (self.result, &self.verified) {
            (Outcome::Accepted, Some(verified)) => page.say(Ink::Good, format!("Accepted: {}.", verified.claim())),
            (Outcome::Rejected, _) => page.say(Ink::Bad, format!("Rejected: {reason}.")),
            _ => page.say(Ink::Doubtful, format!("Not settled: {reason}.")),
        }
        if !self.skipped.is_empty() {
            page.say(Ink::Bad, "This covers only the rules that were applied.");
        }
        page
    }
}

impl Verified {
    /// Whether the certificate shows every solution, and none agrees with the puzzle's answer key.
    pub(crate) fn contradicts_key(&self) -> bool {
        let Self { puzzle, verdict, solutions, grid_only, .. } = self;
        let has_extras = puzzle.board().areas_of(gridproof_compile::AreaKind::Extra).next().is_some();
        let shows_all = *verdict != Claim::Multiple && !(*grid_only && has_extras);
        let agrees = |key| solutions.found.iter().any(|found| puzzle.agrees_with(key, &found.solution, &found.liars));
        shows_all && puzzle.about().key.as_ref().is_some_and(|key| !agrees(key))
    }

    pub(crate) fn claim(&self) -> String {
        let solutions = match self.verdict {
            Claim::None => "no solution",
            Claim::Unique => "exactly one solution",
            Claim::Multiple => "more than one solution",
        };
        format!("the puzzle has {solutions}{}", if self.grid_only { ", extra cells aside" } else { "" })
    }

    /// What the verdict rests on.
    pub(super) fn basis(&self) -> String {
        let some =
            |word, count, noun| if count == 0 { String::new() } else { format!(" {word} {}", counted(count, noun)) };
        let (cubes, sums) = (some("in", self.cubes, "cube"), some("with", self.implied_sums, "implied sum"));
        match self.lemmas {
            Some(lemmas) => format!("DRAT, {}{cubes}, on {}{sums}", counted(lemmas as usize, "lemma"), self.encoding),
            None => "two different solutions".into(),
        }
    }
}
