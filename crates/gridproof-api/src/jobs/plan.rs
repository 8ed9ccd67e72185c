//! The manifest of a folder of jobs.

use gridproof_solve::proof::{Cube, split};
use serde::{Deserialize, Serialize};

use super::PLAN;
use super::sealed::{MAX_BYTES, Sealed};
use crate::certificate::manifest::{Manifest, RELEASE};
use crate::certificate::writing::Stated;
use crate::certificate::{Claim, Prove, Store, asked_cubes};
use crate::comparison::Run;
use crate::text::{Ink, Page, counted};
use crate::{Answer, Failure, Host, Job};

/// Several for each core of a small cluster, since they are not equally hard.
const CUBES: usize = 256;
const MAX_RUNS: usize = 100_000;

/// All that the jobs of a folder need. Equal input gives an equal plan.
#[derive(Serialize, Deserialize)]
pub struct Plan {
    /// The release that wrote it, which alone may do its jobs.
    version: String,
    pub(super) work: Work,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub(super) enum Work {
    /// The manifest has the lemmas and the cubes. Its verdict and solutions are left to the jobs.
    Proof {
        puzzle: String,
        manifest: Manifest,
    },
    Count {
        puzzle: String,
        grid_only: bool,
        options: Option<String>,
        cubes: Vec<Cube>,
    },
    Study {
        solver: String,
        skipped: Vec<String>,
        runs: Vec<Run>,
    },
}

/// What a run calls its solver.
pub(super) fn solver_name(host: &Host) -> String {
    host.backend.as_ref().map_or("varisat".into(), |backend| backend.name())
}

impl Plan {
    fn of(work: Work) -> Self {
        Self { version: RELEASE.into(), work }
    }

    /// A job for each cube of a proof. The verdict need not be known: each job looks for its cube's solutions.
    pub fn proof(job: &Job, prove: &Prove) -> Result<Self, Failure> {
        let (cubes, stated) = (asked_cubes(prove.cubes.unwrap_or(CUBES))?, Stated::new(&job.puzzle)?);
        let mut manifest = prove.manifest(job, Claim::None, &[]);
        stated.add_lemmas(&mut manifest, &job.settings)?;
        stated.add_cubes(&mut manifest, cubes, &job.settings)?;
        Ok(Self::of(Work::Proof { puzzle: stated.text, manifest }))
    }

    /// A job for each of at most so many cubes of a count.
    pub fn count(Job { puzzle, settings, .. }: &Job, cubes: Option<usize>) -> Result<Self, Failure> {
        let (cubes, stated) = (asked_cubes(cubes.unwrap_or(CUBES))?, Stated::new(puzzle)?);
        let cubes = split(&stated.puzzle, settings, cubes, false)?;
        let options = settings.options.map(|options| options.to_string());
        Ok(Self::of(Work::Count { puzzle: stated.text, grid_only: settings.grid_only, options, cubes }))
    }

    /// A study with the host's solver and no runs yet.
    pub fn study(host: &Host) -> Self {
        Self::of(Work::Study { solver: solver_name(host), skipped: Vec::new(), runs: Vec::new() })
    }

    /// Adds a job for each run of a puzzle to a study.
    pub fn add_runs(&mut self, job: &Job, more: impl Iterator<Item = Run>) -> Result<(), Failure> {
        let Work::Study { skipped, runs, .. } = &mut self.work else {
            return Err(Failure::bad_input("only a study has runs"));
        };
        skipped.extend(job.puzzle.skipped().iter().map(|message| format!("{}: {message}", job.origin)));
        let mut bytes: usize = runs.iter().map(|run| run.puzzle.len()).sum();
        for run in more {
            bytes += run.puzzle.len();
            runs.push(run);
            if runs.len() > MAX_RUNS || bytes > MAX_BYTES {
                return Err(Failure::bad_input(format!("the study is past the limit of {MAX_RUNS} jobs or 256 MiB")));
            }
        }
        Ok(())
    }

    /// How many jobs there are. They are numbered from 1.
    pub fn jobs(&self) -> usize {
        match &self.work {
            Work::Proof { manifest, .. } => manifest.cubes.len(),
            Work::Count { cubes, .. } => cubes.len(),
            Work::Study { runs, .. } => runs.len(),
        }
    }

    /// `proof`, `count` or `study`.
    pub fn kind(&self) -> &'static str {
        match self.work {
            Work::Proof { .. } => "proof",
            Work::Count { .. } => "count",
            Work::Study { .. } => "study",
        }
    }

    /// Whether the other has the very same jobs.
    pub fn is_same_as(&self, other: &Self) -> bool {
        Sealed::new(self).sha256 == Sealed::new(other).sha256
    }

    /// Writes the manifest.
    pub fn write(&self, store: &dyn Store) -> Result<Planned, Failure> {
        let text = Sealed::new(self).text();
        if text.len() > MAX_BYTES {
            return Err(Failure::bad_input(format!("{PLAN} would be longer than the limit of 256 MiB")));
        }
        store.write(PLAN, &mut |out| out.write_all(text.as_bytes()))?;
        Ok(Planned { folder: store.name(), kind: self.kind(), jobs: self.jobs() })
    }
}

/// The report on a plan that has been written.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Planned {
    /// The name of the store.
    pub folder: String,
    /// As [`Plan::kind`].
    pub kind: &'static str,
    /// How many jobs there are.
    pub jobs: usize,
}

impl Planned {
    /// Says it for people.
    pub fn say(&self, page: &mut Page) {
        let Self { folder, kind, jobs } = self;
        page.say(Ink::Strong, format!("Planned: a {kind} in {}, in {folder}.", counted(*jobs, "job")));
    }
}

impl Answer for Planned {
    fn write(&self, _: &Job, page: &mut Page) {
        self.say(page);
    }
}
