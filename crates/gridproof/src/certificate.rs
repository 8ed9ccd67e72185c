//! Certificates as folders on disk.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use gridproof_api::certificate::{Contents, FORMULA, Folder, MANIFEST, PROOF, PUZZLE, Refuter, Store, is_cube_file};
use gridproof_api::{Failure, Interrupt};

use crate::external::External;
use crate::staging::Staging;

pub const FILES: [&str; 4] = [PUZZLE, FORMULA, PROOF, MANIFEST];

/// A folder to read a certificate from.
pub struct OnDisk<'a>(pub &'a Path);

impl OnDisk<'_> {
    /// The files that a certificate has or may have here.
    pub fn files(&self) -> Vec<PathBuf> {
        FILES.iter().map(|name| self.0.join(name)).chain(self.cubes()).collect()
    }

    fn cubes(&self) -> impl Iterator<Item = PathBuf> {
        let entries = fs::read_dir(self.0).into_iter().flatten().flatten();
        entries.filter(|entry| entry.file_name().to_str().is_some_and(is_cube_file)).map(|entry| entry.path())
    }

    /// Fails if one of the files exists, unless the folder holds a certificate.
    pub fn refuse_to_replace(&self, files: impl IntoIterator<Item = PathBuf>) -> Result<(), Failure> {
        let taken = files.into_iter().find(|path| path.symlink_metadata().is_ok());
        taken.filter(|_| !self.holds_certificate()).map_or(Ok(()), |path| {
            let path = path.display();
            Err(Failure::bad_input(format!("cannot write {path}: it exists and is not part of a certificate")))
        })
    }
}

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

/// Files of a certificate or of jobs, which stay out of sight until they are committed.
pub struct Draft<'a> {
    folder: OnDisk<'a>,
    staging: Staging,
    /// What writes the proof in place of varisat.
    solver: Option<External>,
    /// The cubes of the certificate that this one replaces.
    old_cubes: Vec<PathBuf>,
}

impl<'a> Draft<'a> {
    /// Refuses a folder in which it would replace anything but an earlier certificate.
    pub fn new(folder: &'a Path, solver: Option<External>) -> Result<Self, Failure> {
        OnDisk(folder).refuse_to_replace(OnDisk(folder).files())?;
        Ok(Self { old_cubes: OnDisk(folder).cubes().collect(), ..Self::among_others(folder, solver)? })
    }

    /// Leaves alone all files that it does not write.
    pub fn among_others(folder: &'a Path, solver: Option<External>) -> Result<Self, Failure> {
        Ok(Self { folder: OnDisk(folder), staging: Staging::new(folder)?, solver, old_cubes: Vec::new() })
    }

    pub fn commit(mut self) -> Result<(), Failure> {
        self.old_cubes.retain(|old| old.file_name().is_some_and(|name| !self.staging.path().join(name).exists()));
        self.staging.commit()?;
        self.old_cubes
            .iter()
            .try_for_each(|old| fs::remove_file(old).map_err(|error| Failure::file("replace", old, &error)))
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
    fn write(&self, file: &str, contents: Contents<'_>) -> Result<(), Failure> {
        self.staging.write(file, |out| contents(out))
    }

    fn solver(&self) -> Option<&dyn Refuter> {
        self.solver.is_some().then_some(self)
    }
}

impl Draft<'_> {
    fn external(&self) -> &External {
        self.solver.as_ref().expect("only a draft with a solver offers itself as one")
    }
}

impl Refuter for Draft<'_> {
    fn refute(&self, formula: Contents<'_>, file: &str, interrupt: &Interrupt) -> Result<(), Failure> {
        let (proof, failed) = (self.staging.path().join(file), |error| Failure::file("write", self.folder.0, &error));
        let mut dimacs = tempfile::Builder::new().suffix(".cnf").tempfile_in(self.staging.path()).map_err(failed)?;
        let mut out = BufWriter::new(dimacs.as_file_mut());
        formula(&mut out).and_then(|()| out.flush()).map_err(failed)?;
        drop(out);
        let refuted = self.staging.write(file, |_| match self.external().refute(dimacs.path(), &proof, interrupt) {
            Ok(()) => end_with_empty_clause(&proof).map(Ok),
            stopped => Ok(stopped),
        });
        Ok(refuted??)
    }

    fn blame(&self, reason: &str) -> Failure {
        self.external().error(format!("wrote no valid DRAT proof: {reason}")).into()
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
