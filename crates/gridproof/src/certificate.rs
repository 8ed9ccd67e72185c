//! Certificates as folders on disk.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use gridproof_api::certificate::{Contents, FORMULA, Folder, MANIFEST, PROOF, PUZZLE, Store};
use gridproof_api::{Failure, Interrupt};

use crate::external::External;
use crate::staging::Staging;

pub const FILES: [&str; 4] = [PUZZLE, FORMULA, PROOF, MANIFEST];

/// A folder to read a certificate from.
pub struct OnDisk<'a>(pub &'a Path);

impl Folder for OnDisk<'_> {
    fn name(&self) -> String {
        self.0.to_string_lossy().into()
    }

    fn open(&self, file: &str) -> io::Result<Box<dyn BufRead + '_>> {
        open(&self.0.join(file))
    }
}

fn open(path: &Path) -> io::Result<Box<dyn BufRead>> {
    // A pipe or a device could keep the reader waiting for ever.
    if !fs::metadata(path).is_ok_and(|file| file.is_file()) {
        return Err(io::ErrorKind::NotFound.into());
    }
    Ok(Box::new(BufReader::new(File::open(path)?)))
}

/// A certificate that stays out of sight until it is committed.
pub struct Draft<'a> {
    folder: OnDisk<'a>,
    staging: Staging,
    /// What writes the proof in place of varisat.
    solver: Option<External>,
}

impl<'a> Draft<'a> {
    /// Refuses a folder in which it would replace anything but an earlier certificate.
    pub fn new(folder: &'a Path, solver: Option<External>) -> Result<Self, Failure> {
        let taken = FILES.map(|name| folder.join(name)).into_iter().find(|path| path.symlink_metadata().is_ok());
        if let Some(path) = taken.filter(|_| !OnDisk(folder).holds_certificate()) {
            let path = path.display();
            return Err(Failure::bad_input(format!("cannot write {path}: it exists and is not part of a certificate")));
        }
        Ok(Self { folder: OnDisk(folder), staging: Staging::new(folder)?, solver })
    }

    pub fn commit(self) -> Result<(), Failure> {
        self.staging.commit()
    }
}

impl Folder for Draft<'_> {
    fn name(&self) -> String {
        self.folder.name()
    }

    fn open(&self, file: &str) -> io::Result<Box<dyn BufRead + '_>> {
        open(&self.staging.path().join(file))
    }
}

impl Store for Draft<'_> {
    fn write(&mut self, file: &str, contents: Contents<'_>) -> Result<(), Failure> {
        self.staging.write(file, |out| contents(out))
    }

    fn refute(&mut self, interrupt: &Interrupt) -> Option<Result<(), Failure>> {
        let solver = self.solver.as_ref()?;
        let (formula, proof) = (self.staging.path().join(FORMULA), self.staging.path().join(PROOF));
        let refuted = self.staging.write(PROOF, |_| match solver.refute(&formula, &proof, interrupt) {
            Ok(()) => end_with_empty_clause(&proof).map(Ok),
            stopped => Ok(stopped),
        });
        Some(refuted.and_then(|refuted| Ok(refuted?)))
    }

    fn blame(&self, reason: &str) -> Option<Failure> {
        Some(self.solver.as_ref()?.error(format!("wrote no valid DRAT proof: {reason}")).into())
    }
}

/// Some solvers leave the last step of a proof to the checker.
fn end_with_empty_clause(proof: &Path) -> io::Result<()> {
    let mut file = File::options().read(true).append(true).open(proof)?;
    let mut tail = Vec::new();
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(3)))?;
    file.read_to_end(&mut tail)?;
    match tail[..] {
        [b'\n', b'0', b'\n'] | [b'0', b'\n'] | [0, b'a', 0] | [b'a', 0] => Ok(()),
        [.., 0] => file.write_all(b"a\0"),
        _ => file.write_all(b"0\n"),
    }
}
