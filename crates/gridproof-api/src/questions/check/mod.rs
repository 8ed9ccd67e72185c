//! `check`: has the puzzle exactly one solution?

mod key;
mod summary;
mod words;

use gridproof_compile::marks::Tint;
use gridproof_solve::{KeyStatus, Stats, Verdict, check, quick_clash};
use indexmap::IndexMap;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

pub use self::key::Violation;
pub use self::summary::Summary;
use super::explain::{self, Grade};
use crate::codes::Code;
use crate::json::{self, Clues, Solutions};
use crate::picture::Overlay;
use crate::text::Page;
use crate::{Answer, Ask, Failure, Job, Status, options};

/// Has the puzzle exactly one solution?
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Check {
    /// Print these rows and columns of the solution, in place of the puzzle's own codes
    #[cfg_attr(feature = "clap", arg(long, value_name = "r3,c7", value_delimiter = ','))]
    #[serde(deserialize_with = "options::list")]
    pub code: Vec<String>,
    /// Grade each puzzle that is unique, as `explain` does
    #[cfg_attr(feature = "clap", arg(long))]
    pub grade: bool,
    /// If the search says unique or none, have varisat show it too, within about a quarter of a second's work
    #[cfg_attr(feature = "clap", arg(skip))]
    pub confirm: bool,
    /// If there is no solution, spend a moment on looking for clues that clash
    #[cfg_attr(feature = "clap", arg(skip))]
    pub clash: bool,
}

/// The answer to [`Check`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Checked {
    /// How many solutions there are.
    #[serde(serialize_with = "json::verdict")]
    pub verdict: Verdict,
    /// The engines that each reached the verdict, such as `search` and `varisat`.
    pub engines: Vec<String>,
    /// A second engine was to confirm the verdict, and ran out of work or time. The verdict stands.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unconfirmed: bool,
    /// Up to two solutions.
    pub solutions: Solutions,
    /// How the answer key compares, if there is one and that was settled.
    #[serde(serialize_with = "json::key", skip_serializing_if = "Option::is_none")]
    pub key: Option<KeyStatus>,
    /// What is wrong with a key that differs.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub violations: Vec<Violation>,
    /// The digits of each solution code by its name, if there is exactly one solution.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub codes: IndexMap<String, String>,
    /// A minimal set of clashing clues, if one was looked for and found quickly.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clash: Option<Clues>,
    /// How hard it is, if that was asked and it is unique.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grade: Option<Grade>,
    #[serde(skip)]
    stats: Stats,
}

impl Ask for Check {
    type Answer = Checked;

    fn answer(&self, job: &Job) -> Result<Checked, Failure> {
        let (puzzle, board) = (&job.puzzle, job.puzzle.board());
        let names = if self.code.is_empty() { &puzzle.about().codes } else { &self.code };
        let codes: Vec<_> = names.iter().map(|name| Code::find(name, board)).try_collect()?;
        let mut settings = job.settings.clone();
        settings.confirm = self.confirm;
        let mut check = check(puzzle, &settings)?;
        // So that their order does not depend on the encoding, or on which thread was first.
        check.solutions.sort_by(|a, b| a.solution.cmp(&b.solution));
        let only = check.solutions.first().filter(|_| check.verdict == Verdict::Unique);
        let codes = codes.iter().filter_map(|code| Some((code.name.clone(), code.digits(board, &only?.solution))));
        let wrong_key = puzzle.about().key.as_ref().filter(|_| check.key == Some(KeyStatus::Differs));
        let clash =
            if self.clash && check.verdict == Verdict::None { quick_clash(puzzle, &job.settings)? } else { None };
        let path = only.filter(|_| self.grade).map(|_| explain::path(job)).transpose()?;
        Ok(Checked {
            verdict: check.verdict,
            engines: check.engines,
            unconfirmed: check.unconfirmed,
            key: check.key,
            violations: wrong_key.map_or(Ok(Vec::new()), |key| key::violations(job, key, only))?,
            codes: codes.collect(),
            clash: clash.map(|clash| Clues::at(puzzle, clash)),
            grade: path.as_ref().map(Grade::of),
            stats: check.stats,
            solutions: Solutions::new(puzzle, check.solutions),
        })
    }
}

/// The exit status of a verdict and the comparison with the answer key.
pub(crate) fn status(job: &Job, verdict: Verdict, key: Option<KeyStatus>) -> Status {
    match (verdict, key) {
        (Verdict::Multiple | Verdict::None, _) | (Verdict::Unique, Some(KeyStatus::Differs)) => Status::Refuted,
        (Verdict::Unique, _) => Status::settled(key.is_some() || job.puzzle.about().key.is_none()),
        _ => Status::Unsettled,
    }
}

impl Answer for Checked {
    fn status(&self, job: &Job) -> Status {
        status(job, self.verdict, self.key)
    }

    fn write(&self, job: &Job, page: &mut Page) {
        self.write_report(job, page);
    }

    fn overlay(&self, Job { puzzle, .. }: &Job) -> Overlay {
        let clash = self.clash.as_ref().map_or(&[][..], |clash| &clash.positions);
        Overlay::of_verdict(self.verdict).solutions(puzzle, &self.solutions.found).clues(
            puzzle,
            clash,
            Tint::Red,
            "Clash",
        )
    }

    fn stats(&self) -> Option<Stats> {
        Some(self.stats)
    }
}
