//! Work for many machines: the cubes of a proof or a count, or the runs of a study, as jobs in one folder.
//!
//! A [`Plan`] is the folder's manifest. Each job needs only that, and leaves one result. Gathering names the jobs that
//! have no sound result, or else gives the answer.
//!
//! ```
//! use gridproof_api::certificate::Memory;
//! use gridproof_api::jobs::{Jobs, Plan};
//! use gridproof_api::{Entry, Host, Job, Options};
//!
//! let (options, host, files) = (Options::default(), Host::default(), Memory::default());
//! let job = Job::read(&Entry::from("Puzzle(size: 4)"), &options, &host)?;
//! Plan::count(&job, Some(5))?.write(&files)?;
//!
//! let jobs = Jobs::open(&files)?;
//! for unfinished in jobs.unfinished(&host)? {
//!     jobs.run(unfinished.job, &files, &options.solving, &host)?;
//! }
//! assert_eq!(jobs.gather(&files, &options.solving, &host)?.count, Some(288));
//! # Ok::<(), gridproof_api::Failure>(())
//! ```

mod gathering;
mod plan;
mod receipt;
mod running;
mod sealed;

pub use gathering::Gathered;
pub use plan::{Plan, Planned};
pub use receipt::{Fault, Unfinished};
pub use running::Done;
use sealed::Sealed;

use crate::Failure;
use crate::certificate::Folder;
use crate::certificate::manifest::RELEASE;

/// The name of the manifest.
pub const PLAN: &str = "jobs.json";

/// The name of the result of the job with this number, counted from 1.
pub fn result_file(job: usize) -> String {
    format!("result-{job}.json")
}

/// What the plan of any release has.
#[derive(serde::Deserialize)]
struct Stamp {
    version: String,
}

/// The jobs of a folder.
pub struct Jobs<'a> {
    folder: &'a dyn Folder,
    plan: Plan,
    /// The hash of the plan, which each result names.
    id: String,
}

impl<'a> Jobs<'a> {
    /// Reads the folder's manifest.
    pub fn open(folder: &'a dyn Folder) -> Result<Self, Failure> {
        let refused = |cause: String| Failure::bad_input(format!("cannot read {PLAN} in {}: {cause}", folder.name()));
        let absent = || refused("there is none; prove, count and encodings write it under --jobs".into());
        let sealed = Sealed::read(folder, PLAN).map_err(refused)?.ok_or_else(absent)?;
        if sealed.parse::<Stamp>().map_err(refused)?.version != RELEASE {
            return Err(refused(format!("it was written by another release than this one, {RELEASE}")));
        }
        Ok(Self { folder, plan: sealed.parse().map_err(refused)?, id: sealed.sha256 })
    }

    /// The plan.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }
}
