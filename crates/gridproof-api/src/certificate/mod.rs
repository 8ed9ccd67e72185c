//! Certificates: files from which a verdict can be checked without trusting the solver.
//!
//! The caller says where the files live, by a [`Folder`] to read and a [`Store`] to write. [`Memory`] is both.
//!
//! ```
//! use gridproof_api::certificate::{Memory, Prove, Verify};
//! use gridproof_api::{Entry, Host, Job, Options, Status};
//!
//! let (host, files) = (Host::default(), Memory::default());
//! let job = Job::read(&Entry::from(".4..21.3.3.....1"), &Options::default(), &host)?;
//! assert_eq!(Prove::default().run(job, &files)?.status(), Status::Answered);
//! assert_eq!(Verify::default().run(&files, &host)?.status(), Status::Answered);
//!
//! files.insert("puzzle.ron", "Puzzle(size: 4)".into());
//! assert_eq!(Verify::default().run(&files, &host)?.status(), Status::Refuted);
//! # Ok::<(), gridproof_api::Failure>(())
//! ```

mod lemmas;
pub(crate) mod manifest;
pub(crate) mod pieces;
mod prove;
mod verification;
pub(crate) mod verify;
pub(crate) mod writing;

use std::collections::BTreeMap;
use std::io::{self, BufRead, Write};
use std::sync::{Arc, Mutex, PoisonError};

pub use manifest::{Claim, Encoding};
pub(crate) use prove::asked_cubes;
pub use prove::{Prove, Proved};
pub use verification::{Outcome, Verification, Verify};
pub use verify::Verified;

use crate::{Failure, Interrupt};

/// The name of the puzzle file.
pub const PUZZLE: &str = "puzzle.ron";
/// The name of the DIMACS formula.
pub const FORMULA: &str = "formula.cnf";
/// The name of the DRAT proof.
pub const PROOF: &str = "proof.drat";
/// The name of the manifest, which is written last.
pub const MANIFEST: &str = "manifest.json";

/// The most cubes that a proof or a count may be split into.
pub const MAX_CUBES: usize = 10_000;

/// The name of the DRAT proof of the cube at this position.
pub fn cube_file(index: usize) -> String {
    format!("cube-{}.drat", index + 1)
}

/// Whether a file is named as the proof of a cube is.
pub fn is_cube_file(name: &str) -> bool {
    let number = name.strip_prefix("cube-").and_then(|rest| rest.strip_suffix(".drat")?.parse::<usize>().ok());
    number.and_then(|number| number.checked_sub(1)).is_some_and(|index| cube_file(index) == name)
}

/// Where a certificate's files are read from, perhaps by several threads at once.
pub trait Folder: Sync {
    /// What to call it in a report.
    fn name(&self) -> String;

    /// Opens one of the files.
    fn open(&self, file: &str) -> io::Result<Box<dyn BufRead + '_>>;

    /// Whether it has a certificate's manifest.
    fn holds_certificate(&self) -> bool
    where
        Self: Sized,
    {
        verify::read_manifest(self).is_ok()
    }
}

/// Writes the contents of one file.
pub type Contents<'a> = &'a mut dyn FnMut(&mut dyn Write) -> io::Result<()>;

/// Where a certificate's files are written. They make a certificate only if [`Proved::certificate`] says so.
pub trait Store: Folder {
    /// Writes one of the files, in place of any that has its name.
    fn write(&self, file: &str, contents: Contents<'_>) -> Result<(), Failure>;

    /// What writes the proofs in place of varisat.
    fn solver(&self) -> Option<&dyn Refuter> {
        None
    }
}

/// Another solver, which writes its proofs into a [`Store`].
pub trait Refuter {
    /// Writes a DRAT proof that a DIMACS formula has no model, as this file of the store.
    fn refute(&self, formula: Contents<'_>, file: &str, interrupt: &Interrupt) -> Result<(), Failure>;

    /// The failure to report if such a proof is rejected.
    fn blame(&self, reason: &str) -> Failure;
}

/// The files of a certificate by their names, in memory.
#[derive(Debug, Default)]
pub struct Memory(Mutex<BTreeMap<String, Arc<[u8]>>>);

impl Memory {
    /// The files as they are now.
    pub fn files(&self) -> BTreeMap<String, Arc<[u8]>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Adds or replaces a file.
    pub fn insert(&self, file: &str, bytes: Vec<u8>) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(file.into(), bytes.into());
    }
}

impl Folder for Memory {
    fn name(&self) -> String {
        "memory".into()
    }

    fn open(&self, file: &str) -> io::Result<Box<dyn BufRead + '_>> {
        let bytes = self.0.lock().unwrap_or_else(PoisonError::into_inner).get(file).cloned();
        Ok(Box::new(io::Cursor::new(bytes.ok_or(io::ErrorKind::NotFound)?)))
    }
}

impl Store for Memory {
    fn write(&self, file: &str, contents: Contents<'_>) -> Result<(), Failure> {
        let mut bytes = Vec::new();
        contents(&mut bytes).map(|()| self.insert(file, bytes)).map_err(Failure::bad_input)
    }
}
