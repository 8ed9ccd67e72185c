//! Writes a certificate, and verifies it before it comes into sight.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use gridproof_formats::{Format, write_ron};
use gridproof_solve::proof::refute;
use gridproof_solve::{Found, Stop};

use super::manifest::Manifest;
use super::verify::{formula, read_manifest};
use super::{Claim, Encoding, FORMULA, MANIFEST, PROOF, PUZZLE, Refusal, Verified, verify};
use crate::external::External;
use crate::failure::Failure;
use crate::job::Job;
use crate::staging::Staging;

/// A folder in which a certificate would replace nothing but an earlier one.
pub struct Folder(Staging);

impl Folder {
    pub fn claim(folder: &Path, job: &Job<'_>) -> Result<Self, Failure> {
        let is_certificate = read_manifest(folder).is_ok();
        for path in [PUZZLE, FORMULA, PROOF, MANIFEST].map(|name| folder.join(name)) {
            job.refuse_own_file(&path)?;
            if !is_certificate && path.symlink_metadata().is_ok() {
                return Err(Failure::bad_input(format!(
                    "cannot write {}: it exists and is not part of a certificate",
                    path.display()
                )));
            }
        }
        Staging::new(folder).map(Self)
    }

    /// The outer error is a failure to write. After an inner one, too, the folder is as it was.
    pub fn certify(
        self,
        job: &Job<'_>,
        verdict: Claim,
        solutions: &[Found],
        encoding: Encoding,
        solver: Option<&External>,
    ) -> Result<Result<Verified, Stop>, Failure> {
        let (Self(mut staging), settings) = (self, &job.settings);
        let manifest = Manifest::new(&job.puzzle, verdict, solutions, encoding, settings.grid_only);
        let text = write_ron(&job.puzzle);
        // The formula comes from the text, whose clues may stand in another order than the source's.
        let (puzzle, _) = gridproof_formats::read(&text, Some(Format::Ron))
            .map_err(|error| Failure::bad_input(format!("the puzzle cannot be stored as {PUZZLE}: {error}")))?;
        let export = match formula(&puzzle, &manifest, solutions, settings) {
            Ok(export) => export,
            Err(halt) => return Ok(Err(halt.into())),
        };
        staging.write(PUZZLE, |out| out.write_all(text.as_bytes()))?;
        staging.write(FORMULA, |out| export.write(out, false, &[]))?;
        let (formula, proof) = (staging.path().join(FORMULA), staging.path().join(PROOF));
        let refuted = staging.write(PROOF, |out| match solver {
            _ if verdict == Claim::Multiple => Ok(Ok(())),
            None => refute(&export.compiled.encoded.cnf, out, &settings.interrupt),
            Some(solver) => {
                let refuted = solver.refute(&formula, &proof, &settings.interrupt);
                if refuted.is_ok() {
                    end_with_empty_clause(&proof)?;
                }
                Ok(refuted)
            }
        })?;
        drop(export);
        staging.write(MANIFEST, |out| out.write_all(manifest.to_text().as_bytes()))?;
        let verified = refuted.and_then(|()| {
            verify(staging.path(), settings).map_err(|refusal| match (refusal, solver) {
                (Refusal::Halted(halt), _) => halt.into(),
                (Refusal::Rejected(reason), Some(solver)) if reason.starts_with(PROOF) => {
                    solver.error(format!("wrote no valid DRAT proof: {reason}"))
                }
                (Refusal::Rejected(reason), _) => Stop::fault(format!("the new certificate does not verify: {reason}")),
            })
        });
        if verified.is_ok() {
            staging.commit()?;
        }
        Ok(verified)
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
