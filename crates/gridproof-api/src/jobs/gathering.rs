//! Puts the results of all jobs together.

use itertools::Itertools;
use serde::Serialize;

use super::plan::Work;
use super::receipt::Outcome;
use super::running::own_settings;
use super::{Fault, Jobs, Unfinished};
use crate::certificate::verify::verify_by;
use crate::certificate::writing::{Stated, refute_rest, unsound};
use crate::certificate::{Claim, Store, Verified};
use crate::comparison::{Results, Row};
use crate::text::{Ink, Page, counted};
use crate::{Failure, Host, Solving, Status, json};

/// What the jobs of a folder have come to. It serialises as the object that `--json` prints.
#[derive(Serialize)]
#[non_exhaustive]
pub struct Gathered {
    /// The name of the folder.
    pub source: String,
    /// As [`Plan::kind`](super::Plan::kind).
    pub kind: &'static str,
    /// How many jobs there are.
    pub jobs: usize,
    /// Those that are still to be done. While there is one, there is no answer.
    pub unfinished: Vec<Unfinished>,
    /// Of a proof: what the certificate says, which the store now holds.
    #[serde(flatten)]
    pub proved: Option<Verified>,
    /// Of a count: the number of solutions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<u64>,
    /// Of a study: its rows.
    #[serde(rename = "rows", serialize_with = "rows", skip_serializing_if = "Option::is_none")]
    pub results: Option<Results>,
    /// What was not applied of the puzzles.
    pub skipped: Vec<String>,
    /// Messages about the answer.
    pub warnings: Vec<String>,
}

fn rows<S: serde::Serializer>(results: &Option<Results>, serializer: S) -> Result<S::Ok, S::Error> {
    results.as_ref().map::<&[Row], _>(Results::rows).serialize(serializer)
}

impl Jobs<'_> {
    /// Reads every result. For a proof it then writes the rest of the certificate, and checks all but the cubes'
    /// proofs, which their jobs have checked.
    pub fn gather(&self, store: &dyn Store, solving: &Solving, host: &Host) -> Result<Gathered, Failure> {
        let settings = own_settings(solving, host)?;
        let host = Host { interrupt: settings.interrupt.clone(), ..host.clone() };
        let (outcomes, unfinished): (Vec<_>, Vec<_>) = self.outcomes(&host)?.into_iter().partition_result();
        let (source, kind, jobs) = (self.folder.name(), self.plan.kind(), self.plan.jobs());
        let (proved, count, results, skipped, warnings) = Default::default();
        let mut gathered = Gathered { source, kind, jobs, unfinished, proved, count, results, skipped, warnings };
        if !gathered.unfinished.is_empty() {
            return Ok(gathered);
        }
        let (mut found, mut total, mut results) = (Vec::new(), 0_u64, Results::default());
        for outcome in outcomes {
            match outcome {
                Outcome::Proof { solutions, .. } => found.extend(solutions),
                Outcome::Count(count) => {
                    total = total.checked_add(count).ok_or_else(|| Failure::bad_input("the count is past 2^64"))?;
                }
                Outcome::Study(row) => results.add(*row)?,
            }
        }
        match &self.plan.work {
            Work::Proof { puzzle, manifest } => {
                // Cubes share no solution, but a solution with two digits exchanged may lie in any.
                let manifest = manifest.showing(found.into_iter().unique_by(json::line).collect());
                let (stated, unsound) = (Stated::read(puzzle.clone())?, |refusal| unsound(refusal, store));
                manifest.options().map_err(Failure::bad_input)?;
                let export = stated.formula(&manifest, &settings).map_err(unsound)?;
                refute_rest(&export, &manifest, store, &settings)?;
                stated.finish(&manifest, &export, store)?;
                let proved = verify_by(store, &settings, |pieces| pieces.check_rest()).map_err(unsound)?;
                gathered
                    .warnings
                    .extend(proved.contradicts_key().then(|| "no solution agrees with the answer key".into()));
                (gathered.skipped, gathered.proved) = (manifest.skipped, Some(proved));
            }
            Work::Count { puzzle, .. } => {
                (gathered.skipped, gathered.count) =
                    (Stated::read(puzzle.clone())?.puzzle.skipped().to_vec(), Some(total));
            }
            Work::Study { skipped, .. } => {
                (results.skipped, results.by_kind) = (skipped.clone(), solving.stats);
                (gathered.skipped, gathered.results) = (skipped.clone(), Some(results));
            }
        }
        Ok(gathered)
    }
}

impl Gathered {
    /// The exit status: that of the command that planned the jobs, once they are all done.
    pub fn status(&self, accepts_skipped: bool) -> Status {
        let own = match (&self.proved, &self.results) {
            (Some(proved), _) if proved.verdict != Claim::Unique || proved.contradicts_key() => Status::Refuted,
            (_, Some(results)) => results.status(),
            _ => Status::settled(self.unfinished.is_empty()),
        };
        own.max(Status::settled(self.skipped.is_empty() || accepts_skipped))
    }

    /// The report for people.
    pub fn text(&self) -> Page {
        if let Some(results) = &self.results {
            return results.text();
        }
        let mut page = Page::default();
        self.proved.iter().for_each(|proved| page.about(&proved.puzzle, &format!("the jobs in {}", self.source)));
        page.caveats(&self.skipped, &self.warnings);
        page.gap();
        for fault in [Fault::Missing, Fault::Damaged, Fault::Foreign] {
            let jobs = self.unfinished.iter().filter(|unfinished| unfinished.fault == fault);
            let named = jobs.map(|Unfinished { job, reason, .. }| format!("job {job}, {reason}"));
            page.some_fields(Ink::Bad, &fault.to_string(), named);
        }
        if let Some(proved) = &self.proved {
            if !proved.solutions.is_empty() {
                page.solutions(&proved.puzzle, &proved.solutions.found);
            }
            page.field(Ink::Strong, "Written", &self.source);
            let ink = if self.status(true) == Status::Answered { Ink::Good } else { Ink::Bad };
            page.say(ink, format!("Proved in {}: {}.", counted(self.jobs, "job"), proved.claim()));
        } else if let Some(count) = self.count {
            page.say(Ink::Strong, format!("Exactly {count} solution{}.", if count == 1 { "" } else { "s" }));
        } else {
            let (left, jobs) = (self.unfinished.len(), counted(self.jobs, "job"));
            page.say(Ink::Doubtful, format!("Not settled: {left} of {jobs} still to do, which --pending lists."));
        }
        if !self.skipped.is_empty() {
            page.say(Ink::Bad, "This covers only the rules that were applied.");
        }
        page
    }
}
