//! Certificates: four files from which a verdict can be checked without trusting the solver.
//!
//! The caller says where the files live, by a [`Folder`] to read and a [`Store`] to write. [`Memory`] is both.
//!
//! ```
//! use gridproof_api::certificate::{Memory, Prove, Verify};
//! use gridproof_api::{Entry, Host, Job, Options, Status};
//!
//! let (host, mut files) = (Host::default(), Memory::default());
//! let job = Job::read(&Entry::from(".4..21.3.3.....1"), &Options::default(), &host)?;
//! assert_eq!(Prove::default().run(job, &mut files)?.status(), Status::Answered);
//! assert_eq!(Verify::default().run(&files, &host)?.status(), Status::Answered);
//!
//! files.0.insert("puzzle.ron".into(), br#"Puzzle(size: 4)"#.to_vec());
//! assert_eq!(Verify::default().run(&files, &host)?.status(), Status::Refuted);
//! # Ok::<(), gridproof_api::Failure>(())
//! ```

mod manifest;
mod prove;
mod verification;
mod verify;

use std::collections::BTreeMap;
use std::io::{self, BufRead, Write};

pub use manifest::{Claim, Encoding};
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

/// Where a certificate's files are read from.
pub trait Folder {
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
    /// Writes one of the files.
    fn write(&mut self, file: &str, contents: Contents<'_>) -> Result<(), Failure>;

    /// Has another solver write the [`PROOF`] of the [`FORMULA`], which has been stored. `None` leaves it to varisat.
    fn refute(&mut self, _interrupt: &Interrupt) -> Option<Result<(), Failure>> {
        None
    }

    /// The failure to report if that other solver's proof is rejected.
    fn blame(&self, _reason: &str) -> Option<Failure> {
        None
    }
}

/// The files of a certificate by their names, in memory.
#[derive(Clone, Debug, Default)]
pub struct Memory(pub BTreeMap<String, Vec<u8>>);

impl Folder for Memory {
    fn name(&self) -> String {
        "memory".into()
    }

    fn open(&self, file: &str) -> io::Result<Box<dyn BufRead + '_>> {
        Ok(Box::new(self.0.get(file).ok_or(io::ErrorKind::NotFound)?.as_slice()))
    }
}

impl Store for Memory {
    fn write(&mut self, file: &str, contents: Contents<'_>) -> Result<(), Failure> {
        let mut bytes = Vec::new();
        contents(&mut bytes).map_err(Failure::bad_input)?;
        self.0.insert(file.into(), bytes);
        Ok(())
    }
}
