//! Does one job.

use gridproof_solve::Settings;
use gridproof_solve::proof::{count_in, solutions_in};
use serde::Serialize;

use super::plan::{Work, solver_name};
use super::receipt::{Outcome, Receipt, file_hash};
use super::sealed::Sealed;
use super::{Jobs, result_file};
use crate::certificate::manifest::Manifest;
use crate::certificate::pieces::{Clauses, Pieces};
use crate::certificate::writing::{Stated, refute_cube, unsound};
use crate::certificate::{Claim, Store, cube_file};
use crate::text::{Ink, Page};
use crate::{Choice, Failure, Host, Solving};

/// The report on one job.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Done {
    /// Its number.
    pub job: usize,
    /// How many jobs the folder has.
    pub jobs: usize,
    /// Whether it had a sound result, so that nothing was done.
    pub already: bool,
}

impl Done {
    /// The report for people.
    pub fn text(&self) -> Page {
        let (mut page, state) = (Page::default(), if self.already { "was done already" } else { "is done" });
        page.say(Ink::Plain, format!("Job {} of {} {state}.", self.job, self.jobs));
        page
    }
}

/// The settings that a job or a gathering may choose for itself. The others are the plan's.
pub(super) fn own_settings(solving: &Solving, host: &Host) -> Result<Settings, Failure> {
    if solving.grid_only || !solving.encoding.is_empty() {
        return Err(Failure::bad_input("--grid-only and --encoding are fixed when the jobs are planned"));
    }
    let mut settings = Settings::default();
    (settings.interrupt, settings.threads) = (host.interrupt_after(solving.timeout), host.threads);
    (settings.backend, settings.engine) = (host.backend.clone(), solving.engine.into());
    settings.max_clauses = solving.max_clauses.unwrap_or(settings.max_clauses);
    Ok(settings)
}

impl Jobs<'_> {
    /// Does the job of this number and writes its result last, unless the folder has a sound one. A job that runs out
    /// of time is a failure, and leaves no result.
    pub fn run(&self, job: usize, store: &dyn Store, solving: &Solving, host: &Host) -> Result<Done, Failure> {
        let (jobs, mut settings) = (self.plan.jobs(), own_settings(solving, host)?);
        if !(1..=jobs).contains(&job) {
            return Err(Failure::bad_input(format!("there is no job {job}; they are numbered from 1 to {jobs}")));
        }
        if self.outcome(job).is_ok() {
            return Ok(Done { job, jobs, already: true });
        }
        let outcome = match &self.plan.work {
            Work::Proof { puzzle, manifest } => {
                settings.grid_only = manifest.grid_only;
                prove(&Stated::read(puzzle.clone())?, manifest, job - 1, store, &settings)?
            }
            Work::Count { puzzle, grid_only, options, cubes } => {
                settings.grid_only = *grid_only;
                settings.options = options.as_deref().map(Choice::read_all).transpose()?;
                Outcome::Count(count_in(&Stated::read(puzzle.clone())?.puzzle, &cubes[job - 1], &settings)?)
            }
            // A manifest never names a program to run, since it may come from anywhere.
            Work::Study { solver, .. } if *solver != solver_name(host) => {
                let own = solver_name(host);
                return Err(Failure::bad_input(format!(
                    "the study was planned for the solver {solver:?}, not {own:?}"
                )));
            }
            Work::Study { runs, .. } => {
                let host = Host { interrupt: settings.interrupt, threads: 1, ..host.clone() };
                Outcome::Study(Box::new(runs[job - 1].measure(&host)?))
            }
        };
        let text = Sealed::new(&Receipt { plan: self.id.clone(), job, outcome }).text();
        store.write(&result_file(job), &mut |out| out.write_all(text.as_bytes()))?;
        Ok(Done { job, jobs, already: false })
    }
}

/// Finds a cube's solutions, and writes and checks the proof that it has no other. That proof holds in the finished
/// certificate too, whose formula can only have gained the clause against a solution in another cube.
fn prove(
    stated: &Stated,
    planned: &Manifest,
    index: usize,
    store: &dyn Store,
    settings: &Settings,
) -> Result<Outcome, Failure> {
    // Another solver is there to write the proof. The search finds solutions sooner.
    let mut searching = settings.clone();
    searching.backend = None;
    let found = solutions_in(&stated.puzzle, &planned.cubes[index], &searching, planned.is_ordered())?;
    let solutions = Manifest::spell(&stated.puzzle, &found);
    let manifest = planned.showing(solutions.clone());
    if manifest.verdict == Claim::Multiple {
        return Ok(Outcome::Proof { solutions, sha256: None });
    }
    let export = stated.formula(&manifest, settings).map_err(|refusal| unsound(refusal, store))?;
    refute_cube(&export, &manifest, index, store, settings)?;
    let mut formula = Clauses::default();
    export.cnf().clauses().for_each(|clause| formula.push(clause.iter().map(|lit| lit.dimacs() as i32)));
    let pieces = Pieces { folder: store, formula: &formula, cubes: &manifest.cubes, interrupt: &settings.interrupt };
    pieces.check_cube(index).map_err(|refusal| unsound(refusal, store))?;
    Ok(Outcome::Proof { solutions, sha256: Some(file_hash(store, &cube_file(index)).map_err(Failure::bad_input)?) })
}
