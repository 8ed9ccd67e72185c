//! Several files that appear in a folder together, or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use gridproof_api::Failure;
use tempfile::TempDir;

const PREFIX: &str = ".gridproof-";

/// Files are written to a hidden folder inside the target, so that moving them in cannot run out of space.
pub struct Staging {
    // Dropped in this order.
    drafts: TempDir,
    target: Target,
    names: Mutex<Vec<String>>,
}

struct Target {
    path: PathBuf,
    is_new: bool,
}

impl Drop for Target {
    fn drop(&mut self) {
        if self.is_new {
            // This removes only a folder that stayed empty.
            let _ = fs::remove_dir(&self.path);
        }
    }
}

impl Staging {
    pub fn new(folder: &Path) -> Result<Self, Failure> {
        if folder.exists() && !folder.is_dir() {
            return Err(Failure::bad_input(format!("cannot write into {}: it is not a folder", folder.display())));
        }
        crate::interrupt::catch_termination();
        let target = Target { path: folder.into(), is_new: !folder.exists() };
        let drafts = fs::create_dir_all(folder).and_then(|()| TempDir::with_prefix_in(PREFIX, folder));
        Ok(Self {
            drafts: drafts.map_err(|error| Failure::file("write", folder, &error))?,
            target,
            names: Mutex::default(),
        })
    }

    /// Whether a folder is missing, or holds nothing but the drafts of a run that was killed.
    pub fn is_vacant(folder: &Path) -> bool {
        let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
        entries.all(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX))
    }

    /// Where the files are until they are committed.
    pub fn path(&self) -> &Path {
        self.drafts.path()
    }

    pub fn write<T>(
        &self,
        name: &str,
        write: impl FnOnce(&mut BufWriter<File>) -> io::Result<T>,
    ) -> Result<T, Failure> {
        let mut names = self.names.lock().unwrap_or_else(PoisonError::into_inner);
        names.retain(|known| known != name);
        names.push(name.into());
        drop(names);
        let written = File::create(self.path().join(name)).and_then(|file| {
            let mut out = BufWriter::new(file);
            let result = write(&mut out)?;
            out.into_inner()?.sync_all().map(|()| result)
        });
        written.map_err(|error| Failure::file("write", &self.target.path.join(name), &error))
    }

    /// Moves the files in, in the order written. An old copy of the last goes first, so that it can vouch for the rest.
    pub fn commit(self) -> Result<(), Failure> {
        let names = self.names.into_inner().unwrap_or_else(PoisonError::into_inner);
        let target = |name: &String| self.target.path.join(name);
        if let Some(old) = names.last().map(target).filter(|old| old.exists()) {
            fs::remove_file(&old).map_err(|error| Failure::file("replace", &old, &error))?;
        }
        names.iter().try_for_each(|name| {
            fs::rename(self.drafts.path().join(name), target(name))
                .map_err(|error| Failure::file("write", &target(name), &error))
        })
    }
}
