//! Writes a certificate, and verifies it before it counts as one.

use gridproof_formats::{Format, write_ron};
use gridproof_solve::proof::{NEWEST_PLAIN, refute};
use gridproof_solve::{Found, KeyStatus, Stats, Stop, Verdict, check};
use serde::{Deserialize, Serialize};

use super::manifest::Manifest;
use super::verify::{Refusal, formula, verify};
use super::{Claim, Encoding, FORMULA, MANIFEST, PROOF, PUZZLE, Store, Verified};
use crate::json::{self, Solutions};
use crate::picture::Overlay;
use crate::questions::verdict_status;
use crate::text::{Ink, Page};
use crate::{Answer, Failure, Job, Report, Status};

/// The options for writing a certificate.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Prove {
    /// Certify the tuned formula: quicker, but the passes are trusted and only this release can verify it
    #[cfg_attr(feature = "clap", arg(long))]
    pub tuned: bool,
}

/// The answer to [`Prove`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Proved {
    /// What was proved; unknown if there is no certificate.
    #[serde(serialize_with = "json::verdict")]
    pub verdict: Verdict,
    /// Up to two solutions.
    pub solutions: Solutions,
    /// How the answer key compares, if there is one and that was settled.
    #[serde(serialize_with = "json::key", skip_serializing_if = "Option::is_none")]
    pub key: Option<KeyStatus>,
    /// The name of the store, if it now holds a certificate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub certificate: Option<String>,
    /// The encoding of that certificate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub encoding: Option<Encoding>,
    #[serde(skip)]
    verified: Option<Verified>,
    #[serde(skip)]
    stats: Stats,
}

impl Prove {
    /// Finds the verdict and writes its certificate into the store.
    pub fn run(&self, job: Job, store: &mut impl Store) -> Result<Report<Proved>, Failure> {
        let encoding = match job.settings.options {
            None if !self.tuned => Encoding::Plain(NEWEST_PLAIN as u64),
            options => Encoding::Tuned(options.unwrap_or_default().to_string()),
        };
        let checked = check(&job.puzzle, &job.settings)?;
        let certified =
            Claim::of(checked.verdict).map(|claim| certify(&job, claim, &checked.solutions, encoding, store));
        let verified = match certified.transpose() {
            Err(failure) if failure.status == Status::Unsettled => None,
            verified => verified?,
        };
        let proved = Proved {
            verdict: if verified.is_some() { checked.verdict } else { Verdict::Unknown },
            solutions: Solutions::new(&job.puzzle, checked.solutions),
            key: checked.key,
            certificate: verified.as_ref().map(|_| store.name()),
            encoding: verified.as_ref().map(|verified| verified.encoding.clone()),
            verified,
            stats: checked.stats,
        };
        Ok(Report::new(job, proved))
    }
}

fn certify(
    job: &Job,
    verdict: Claim,
    solutions: &[Found],
    encoding: Encoding,
    store: &mut impl Store,
) -> Result<Verified, Failure> {
    let settings = &job.settings;
    let manifest = Manifest::new(&job.puzzle, verdict, solutions, encoding, settings.grid_only);
    let text = write_ron(&job.puzzle);
    // The formula comes from the text, whose clues may stand in another order than the source's.
    let (puzzle, _) = gridproof_formats::read(&text, Some(Format::Ron))
        .map_err(|error| Failure::bad_input(format!("the puzzle cannot be stored as {PUZZLE}: {error}")))?;
    let export = formula(&puzzle, &manifest, solutions, settings)?;
    store.write(PUZZLE, &mut |out| out.write_all(text.as_bytes()))?;
    store.write(FORMULA, &mut |mut out| export.write(&mut out, false, &[]))?;
    if verdict == Claim::Multiple {
        store.write(PROOF, &mut |_| Ok(()))?;
    } else if let Some(refuted) = store.refute(&settings.interrupt) {
        refuted?;
    } else {
        let (cnf, mut refuted) = (export.cnf(), Ok(()));
        store.write(PROOF, &mut |mut out| refute(cnf, &mut out, &settings.interrupt).map(|result| refuted = result))?;
        refuted?;
    }
    drop(export);
    store.write(MANIFEST, &mut |out| out.write_all(manifest.to_text().as_bytes()))?;
    verify(store, settings).map_err(|refusal| match refusal {
        Refusal::Halted(halt) => halt.into(),
        Refusal::Rejected(reason) => (store.blame(&reason).filter(|_| reason.starts_with(PROOF)))
            .unwrap_or_else(|| Stop::fault(format!("the new certificate does not verify: {reason}")).into()),
    })
}

impl Answer for Proved {
    fn status(&self, job: &Job) -> Status {
        verdict_status(job, self.verdict, self.key)
    }

    fn write(&self, job: &Job, page: &mut Page) {
        let Some(verified) = &self.verified else {
            return page.say(Ink::Doubtful, "Unknown: out of time, or interrupted. No certificate was written.");
        };
        if !self.solutions.is_empty() {
            page.solutions(&job.puzzle, &self.solutions.found);
        }
        page.fields(Ink::Strong, "Key", self.key.map(json::key_word));
        page.field(Ink::Strong, "Proof", verified.basis());
        page.fields(Ink::Strong, "Written", &self.certificate);
        let ink = if self.status(job) == Status::Answered { Ink::Good } else { Ink::Bad };
        page.say(ink, format!("Proved: {}.", verified.claim()));
    }

    fn overlay(&self, job: &Job) -> Overlay {
        Overlay::of_verdict(self.verdict).solutions(&job.puzzle, &self.solutions.found)
    }

    fn stats(&self) -> Option<Stats> {
        Some(self.stats)
    }
}
