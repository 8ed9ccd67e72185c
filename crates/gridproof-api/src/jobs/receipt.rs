//! The result of one job, and whether it can be used.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::plan::Work;
use super::sealed::Sealed;
use super::{Jobs, result_file};
use crate::certificate::pieces::each_cube;
use crate::certificate::{Folder, cube_file};
use crate::comparison::Row;
use crate::{Failure, Host};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Receipt {
    /// The hash of the plan.
    pub plan: String,
    pub job: usize,
    pub outcome: Outcome,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub(super) enum Outcome {
    /// Up to two solutions of a cube; and unless there are two, the hash of the proof that there is no other.
    Proof {
        solutions: Vec<Value>,
        sha256: Option<String>,
    },
    Count(u64),
    Study(Box<Row>),
}

/// Why a job is still to be done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Fault {
    /// It has left no result.
    Missing,
    /// Its result or its proof has been changed or cut off.
    Damaged,
    /// Its result is that of another job, or from another puzzle or plan.
    Foreign,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// A job with no result that can be used.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Unfinished {
    /// Its number.
    pub job: usize,
    /// What kind of fault there is.
    pub fault: Fault,
    /// The file, and what is wrong with it.
    pub reason: String,
}

pub(super) fn file_hash(folder: &dyn Folder, file: &str) -> std::io::Result<String> {
    let mut hash = Sha256::new();
    std::io::copy(&mut folder.open(file)?, &mut hash).map(|_| format!("{:x}", hash.finalize()))
}

impl Jobs<'_> {
    /// The jobs that are still to be done, in order.
    pub fn unfinished(&self, host: &Host) -> Result<Vec<Unfinished>, Failure> {
        Ok(self.outcomes(host)?.into_iter().filter_map(Result::err).collect())
    }

    pub(super) fn outcomes(&self, host: &Host) -> Result<Vec<Result<Outcome, Unfinished>>, Failure> {
        let outcome = |index| host.interrupt.check().map(|()| self.outcome(index + 1));
        Ok(each_cube(self.plan.jobs(), host.threads, 0, outcome)?)
    }

    pub(super) fn outcome(&self, job: usize) -> Result<Outcome, Unfinished> {
        let (result, proof) = (result_file(job), cube_file(job - 1));
        let unfinished = |fault, file: &str, cause: &str| Unfinished { job, fault, reason: format!("{file}: {cause}") };
        let damaged = |cause: String| unfinished(Fault::Damaged, &result, &cause);
        let sealed = Sealed::read(self.folder, &result).map_err(damaged)?;
        let sealed = sealed.ok_or_else(|| unfinished(Fault::Missing, &result, "there is no such file"))?;
        let receipt: Receipt = sealed.parse().map_err(damaged)?;
        if receipt.plan != self.id {
            return Err(unfinished(Fault::Foreign, &result, "it is from another puzzle or plan"));
        } else if receipt.job != job {
            return Err(unfinished(Fault::Foreign, &result, &format!("it is the result of job {}", receipt.job)));
        }
        match (&self.plan.work, &receipt.outcome) {
            (Work::Proof { .. }, Outcome::Proof { sha256: Some(stated), .. }) => match file_hash(self.folder, &proof) {
                Ok(hash) if hash == *stated => {}
                Ok(_) => return Err(unfinished(Fault::Damaged, &proof, "it is not the proof that the job wrote")),
                Err(error) if error.kind() == std::io::ErrorKind::NotFound => {
                    return Err(unfinished(Fault::Missing, &proof, "there is no such file"));
                }
                Err(error) => return Err(unfinished(Fault::Damaged, &proof, &error.to_string())),
            },
            (Work::Proof { .. }, Outcome::Proof { solutions, .. }) if solutions.len() == 2 => {}
            (Work::Count { .. }, Outcome::Count(_)) => {}
            (Work::Study { runs, .. }, Outcome::Study(row)) if row.is_of(&runs[job - 1]) => {}
            _ => return Err(damaged("it does not answer the job".into())),
        }
        Ok(receipt.outcome)
    }
}
