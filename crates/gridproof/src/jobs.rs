//! Folders of jobs on disk.

use std::path::Path;

use gridproof_api::Failure;
use gridproof_api::jobs::{Jobs, PLAN, Plan, Planned};

use crate::certificate::{Draft, OnDisk};
use crate::guard::{Files, Kind};
use crate::staging::Staging;

/// Adds the manifest that a command's `--jobs` writes.
pub fn planning(files: Files, folder: &Option<impl AsRef<Path>>) -> Files {
    files.writing(folder.iter().map(|folder| folder.as_ref().join(PLAN)), Kind::Vouched)
}

/// Writes a plan into a folder that is empty or has the same one, so that a script can be run again from its start.
pub fn write(plan: &Plan, folder: &Path) -> Result<Planned, Failure> {
    if !Staging::is_vacant(folder) && !Jobs::open(&OnDisk(folder)).is_ok_and(|old| old.plan().is_same_as(plan)) {
        let folder = folder.display();
        return Err(Failure::bad_input(format!("cannot plan jobs in {folder}: it holds other files or other jobs")));
    }
    let draft = Draft::among_others(folder, None)?;
    let planned = plan.write(&draft)?;
    draft.commit().map(|()| planned)
}
