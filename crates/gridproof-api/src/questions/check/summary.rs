//! The closing line of a batch.

use gridproof_solve::{KeyStatus, Verdict};
use itertools::Itertools;

use super::Checked;
use crate::text::{Ink, Page, counted};
use crate::{Failure, Report, Status};

/// What the checks of a batch came to. The default is that of no puzzles.
#[derive(Clone, Copy, Debug, Default)]
pub struct Summary {
    /// The highest status met.
    pub status: Status,
    /// How many puzzles there were.
    pub puzzles: usize,
    unique: usize,
    multiple: usize,
    none: usize,
    unknown: usize,
    failed: usize,
    wrong_key: usize,
    skipped: usize,
    warned: usize,
}

impl std::ops::AddAssign for Summary {
    fn add_assign(&mut self, other: Self) {
        self.status = self.status.max(other.status);
        self.puzzles += other.puzzles;
        self.unique += other.unique;
        self.multiple += other.multiple;
        self.none += other.none;
        self.unknown += other.unknown;
        self.failed += other.failed;
        self.wrong_key += other.wrong_key;
        self.skipped += other.skipped;
        self.warned += other.warned;
    }
}

impl Summary {
    /// The summary of one puzzle, to be added to the others.
    pub fn of(checked: &Result<Report<Checked>, Failure>) -> Self {
        let report = match checked {
            Ok(report) => report,
            Err(failure) => return Self { status: failure.status, puzzles: 1, failed: 1, ..Self::default() },
        };
        let is = |verdict| usize::from(report.answer.verdict == verdict);
        Self {
            status: report.status(),
            puzzles: 1,
            unique: is(Verdict::Unique),
            multiple: is(Verdict::Multiple),
            none: is(Verdict::None),
            unknown: is(Verdict::Unknown),
            failed: 0,
            wrong_key: usize::from(report.answer.key == Some(KeyStatus::Differs)),
            skipped: usize::from(!report.job.puzzle.skipped().is_empty()),
            warned: usize::from(!report.job.warnings.is_empty()),
        }
    }

    /// The closing line. `cut_short` says that some puzzles were never looked at.
    pub fn text(&self, cut_short: bool) -> Page {
        let list = |counts: &[(usize, &str)]| {
            counts.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{count} {what}")).join(", ")
        };
        let verdicts = list(&[
            (self.unique, "unique"),
            (self.multiple, "with several solutions"),
            (self.none, "with no solution"),
            (self.unknown, "unknown"),
            (self.failed, "with an error"),
        ]);
        let notes = list(&[
            (self.wrong_key, "with a wrong key"),
            (self.skipped, "with skipped rules"),
            (self.warned, "with warnings"),
        ]);
        let counts = [verdicts, notes].into_iter().filter(|part| !part.is_empty()).join("; ");
        let stopped = if cut_short { "Stopped early after " } else { "" };
        let ink = if self.status == Status::Answered && !cut_short { Ink::Good } else { Ink::Doubtful };
        let mut page = Page::default();
        page.push(ink, format!("{stopped}{}: {counts}", counted(self.puzzles, "puzzle"))).end_line();
        page
    }
}
