//! `decode`: another solver's model of `cnf`'s formula, as a grid.

use std::io::{self, BufRead};
use std::path::Path;

use gridproof_solve::dimacs::{Export, Reply, ReplyError};
use serde::{Deserialize, Serialize};

use crate::json::Solutions;
use crate::picture::Overlay;
use crate::text::{Ink, Page};
use crate::{Answer, Ask, Failure, Job, Status};

/// Which solution does another solver's model of the puzzle's formula spell?
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Decode {
    /// What the solver printed.
    pub model: Model,
}

/// What a DIMACS solver printed: a model, or that there is none.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Model(Reply);

impl Model {
    /// Reads a solver's output to its end. `name` is what to call the input if that fails.
    pub fn read(input: io::Result<impl BufRead>, name: &Path) -> Result<Self, Failure> {
        input.map_err(ReplyError::from).and_then(Reply::read).map(Self).map_err(|error| match error {
            ReplyError::Io(error) => Failure::file("read", name, &error),
            _ => Failure::bad_input(format!("cannot read the solver's output: {error}")),
        })
    }
}

impl TryFrom<String> for Model {
    type Error = Failure;

    fn try_from(text: String) -> Result<Self, Failure> {
        Self::read(Ok(text.as_bytes()), Path::new("the model"))
    }
}

/// The answer to [`Decode`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Decoded {
    /// The one solution, or none.
    pub solutions: Solutions,
    /// Why there is none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(skip)]
    status: Status,
}

impl Ask for Decode {
    type Answer = Decoded;

    fn answer(&self, job: &Job) -> Result<Decoded, Failure> {
        let (status, decoded) = match &self.model.0 {
            Reply::Satisfiable(model) => {
                let decoded = Export::new(&job.puzzle, &job.settings)?.decode(model, &job.settings)?;
                let status = if decoded.is_ok() { Status::Answered } else { Status::Refuted };
                (status, decoded.map_err(|fault| format!("The model is not a solution: it {fault}.")))
            }
            Reply::Unsatisfiable => (Status::Refuted, Err("The solver says that the formula has no model.".into())),
            Reply::Unknown => (Status::Unsettled, Err("The solver gave up.".into())),
        };
        let reason = decoded.as_ref().err().cloned();
        Ok(Decoded { solutions: Solutions::new(&job.puzzle, decoded.into_iter().collect()), reason, status })
    }
}

impl Answer for Decoded {
    fn status(&self, _: &Job) -> Status {
        self.status
    }

    fn overlay(&self, job: &Job) -> Overlay {
        Overlay::default().solutions(&job.puzzle, &self.solutions.found)
    }

    fn write(&self, job: &Job, page: &mut Page) {
        match &self.reason {
            Some(reason) => page.say(Ink::Bad, reason),
            None => {
                page.solutions(&job.puzzle, &self.solutions.found);
                page.say(Ink::Good, "The model is a solution.");
            }
        }
    }
}
