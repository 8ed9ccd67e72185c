//! `--report`: the sheet for a round.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use crate::failure::{Failure, Status};
use crate::output;
use crate::picture::sheet::{self, Section};

/// The sheet is held in memory, and meant for paper.
const MAX_PUZZLES: usize = 1000;

#[derive(Default)]
pub struct Round {
    sections: Vec<Section>,
    overfull: bool,
}

impl Round {
    pub fn add(&mut self, section: Option<Section>) {
        self.overfull |= self.sections.len() == MAX_PUZZLES;
        self.sections.extend(section.filter(|_| !self.overfull));
    }

    /// Writes the sheet if one was asked for. `cut_short` says that some puzzles were never looked at.
    pub fn write(mut self, file: Option<&Path>, inputs: &[OsString], cut_short: bool) -> Status {
        let Some(file) = file else { return Status::Answered };
        self.sections.extend(cut_short.then(|| Section::failed("The rest of the round", "interrupted")));
        let refuse = |cause: &str| Err(Failure::bad_input(format!("cannot write {}: {cause}", file.display())));
        let is_input = |target| inputs.iter().any(|input| fs::canonicalize(input).is_ok_and(|input| input == target));
        let written = if self.overfull {
            refuse(&format!("a report has a limit of {MAX_PUZZLES} puzzles"))
        } else if fs::canonicalize(file).is_ok_and(is_input) {
            refuse("it is one of the puzzles")
        } else {
            output::write_file(file, sheet::document(&self.sections))
        };
        written.map_or_else(|failure| failure.report(), |()| Status::Answered)
    }
}
