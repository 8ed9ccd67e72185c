//! Writes a certificate, and verifies it before it counts as one.

use gridproof_solve::proof::{Cubes, NEWEST_PLAIN, Part};
use gridproof_solve::{Found, KeyStatus, Stats, Verdict, check};
use serde::{Deserialize, Serialize};

use super::manifest::Manifest;
use super::pieces::each_cube;
use super::verify::verify;
use super::writing::{Stated, by_varisat, refute_cube, refute_rest, unsound};
use super::{Claim, Encoding, MAX_CUBES, PROOF, Store, Verified};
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
    /// Split the proof into at most N cubes; by default, into as many as suit a proof that is not quick
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub cubes: Option<usize>,
    /// Write one refutation with no cubes or implied sums, however long that takes
    #[cfg_attr(feature = "clap", arg(long, conflicts_with = "cubes"))]
    pub whole: bool,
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
    pub fn run(&self, job: Job, store: &impl Store) -> Result<Report<Proved>, Failure> {
        let cubes = self.cubes.map(asked_cubes).transpose()?;
        let checked = check(&job.puzzle, &job.settings)?;
        let certified = Claim::of(checked.verdict).map(|claim| {
            let manifest = self.manifest(&job, claim, &checked.solutions);
            self.certify(&job, manifest, cubes, store)
        });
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

    pub(crate) fn manifest(&self, job: &Job, verdict: Claim, solutions: &[Found]) -> Manifest {
        let encoding = match job.settings.options {
            None if !self.tuned => Encoding::Plain(NEWEST_PLAIN as u64),
            options => Encoding::Tuned(options.unwrap_or_default().to_string()),
        };
        Manifest::new(&job.puzzle, verdict, solutions, encoding, job.settings.grid_only)
    }

    fn certify(
        &self,
        Job { puzzle, settings, .. }: &Job,
        mut manifest: Manifest,
        cubes: Option<Cubes>,
        store: &dyn Store,
    ) -> Result<Verified, Failure> {
        let (stated, unsound) = (Stated::new(puzzle)?, |refusal| unsound(refusal, store));
        let mut export = stated.formula(&manifest, settings).map_err(unsound)?;
        // Another solver has no budget that could end a first try.
        if self.whole || manifest.verdict == Claim::Multiple || cubes.is_none() && store.solver().is_some() {
            refute_rest(&export, &manifest, store, settings)?;
        } else if cubes.is_some() || !by_varisat(&export, Part::FirstTry, PROOF, store, settings)? {
            drop(export);
            stated.add_lemmas(&mut manifest, settings)?;
            export = stated.formula(&manifest, settings).map_err(unsound)?;
            let clauses = export.cnf().clause_count();
            stated.add_cubes(&mut manifest, cubes.unwrap_or(Cubes::Suiting(clauses)), settings)?;
            manifest.cubes.retain(|cube| !cube.is_empty());
            let refute = |index| refute_cube(&export, &manifest, index, store, settings);
            each_cube(manifest.cubes.len(), settings.threads, clauses, refute)?;
            refute_rest(&export, &manifest, store, settings)?;
        }
        stated.finish(&manifest, &export, store)?;
        drop(export);
        verify(store, settings).map_err(unsound)
    }
}

/// The value of `--cubes`, if it is in range.
pub(crate) fn asked_cubes(count: usize) -> Result<Cubes, Failure> {
    let refusal = || Failure::bad_input(format!("--cubes must be from 1 to the limit of {MAX_CUBES}"));
    (1..=MAX_CUBES).contains(&count).then_some(Cubes::Asked(count)).ok_or_else(refusal)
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
