//! The closing line of a batch.

use gridproof_solve::{KeyStatus, Verdict};
use itertools::Itertools;

use super::answer::Answer;
use crate::failure::Status;
use crate::report::text::counted;
use crate::report::{Ink, Page};

/// What the summary needs of one answer.
pub struct Finding {
    verdict: Verdict,
    wrong_key: bool,
    skipped: bool,
    warned: bool,
}

impl Finding {
    pub fn of(Answer { job, check, .. }: &Answer<'_>) -> Self {
        Self {
            verdict: check.verdict,
            wrong_key: check.key == Some(KeyStatus::Differs),
            skipped: !job.puzzle.skipped().is_empty(),
            warned: !job.warnings.is_empty(),
        }
    }
}

#[derive(Default)]
pub struct Summary {
    pub status: Status,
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

impl Summary {
    /// `finding` is `None` for a puzzle that ended in an error.
    pub fn add(&mut self, status: Status, finding: Option<Finding>) {
        self.status = self.status.max(status);
        self.puzzles += 1;
        *match finding.as_ref().map(|finding| finding.verdict) {
            Some(Verdict::Unique) => &mut self.unique,
            Some(Verdict::Multiple) => &mut self.multiple,
            Some(Verdict::None) => &mut self.none,
            Some(_) => &mut self.unknown,
            None => &mut self.failed,
        } += 1;
        if let Some(finding) = finding {
            self.wrong_key += usize::from(finding.wrong_key);
            self.skipped += usize::from(finding.skipped);
            self.warned += usize::from(finding.warned);
        }
    }

    pub fn report(&self, cut_short: bool) -> String {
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
        let mut page = Page::new(crate::output::colour_on_stdout());
        page.push(ink, format!("{stopped}{}: {counts}", counted(self.puzzles, "puzzle"))).end_line();
        page.finish()
    }
}
