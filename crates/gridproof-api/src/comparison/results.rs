//! The rows of a comparison, gathered into its report.

use std::collections::HashMap;

use gridproof_solve::{SolveError, Verdict};
use itertools::Itertools;

use super::{BASELINE, Row, cactus, row, summary};
use crate::text::{Ink, Page, counted};
use crate::{Failure, Status};

/// The results of runs, wherever they were made.
#[derive(Clone, Debug, Default)]
pub struct Results {
    rows: Vec<Row>,
    /// By the hash of each puzzle, the position of its first row with a verdict.
    settled: HashMap<String, usize>,
    /// What was not applied of the puzzles, for the report to repeat.
    pub skipped: Vec<String>,
    /// Whether the report gives the formulas' sizes by kind of clue.
    pub by_kind: bool,
}

impl Results {
    /// Adds a row. It is a fault if another row of its puzzle has a different verdict or only solution.
    pub fn add(&mut self, row: Row) -> Result<(), Failure> {
        if row.verdict != Verdict::Unknown {
            let first = *self.settled.entry(row.puzzle_sha256.clone()).or_insert(self.rows.len());
            let first = self.rows.get(first).unwrap_or(&row);
            if (first.verdict, &first.solution_sha256) != (row.verdict, &row.solution_sha256) {
                let [ours, theirs] =
                    [&row, first].map(|row| format!("{} finds {}", row.encoding, row.verdict.as_str()));
                let other = if first.verdict == row.verdict { ", with another solution" } else { "" };
                let fault = format!("two encodings disagree on {}: {ours}, but {theirs}{other}", row.source);
                return Err(SolveError::Fault(fault).into());
            }
        }
        self.rows.push(row);
        Ok(())
    }

    /// Drops all rows but the first so many.
    pub(super) fn truncate(&mut self, kept: usize) {
        self.rows.truncate(kept);
        self.settled.retain(|_, first| *first < kept);
    }

    /// The rows, in the order added.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// Unsettled if no run reached a verdict on some puzzle. Other time-outs are results.
    pub fn status(&self) -> Status {
        Status::settled(self.rows.iter().all(|row| self.settled.contains_key(&row.puzzle_sha256)))
    }

    /// The report for people: a table for each set of puzzles and one for all, with the best encoding first.
    pub fn text(&self) -> Page {
        let (mut page, all) = (Page::default(), self.rows.iter().collect_vec());
        page.caveats(&self.skipped, &[]);
        let shuffles = counted(all.iter().map(|row| row.seed).unique().count(), "shuffle");
        page.field(Ink::Strong, "Runs", format!("{} with {}, {shuffles} each", puzzles(&all), self.solvers()));
        page.fields(Ink::Strong, "Baseline", all.iter().find(|row| row.encoding == BASELINE).map(|row| &row.options));
        let sets = all.iter().map(|row| &row.set).unique().collect_vec();
        for &set in sets.iter().filter(|_| sets.len() > 1) {
            let rows = all.iter().copied().filter(|row| row.set == *set).collect_vec();
            page.gap();
            page.field(Ink::Strong, "Set", format!("{set}: {}", puzzles(&rows)));
            summary::write(&mut page, &rows, self.by_kind);
        }
        page.gap();
        page.fields(Ink::Strong, "All sets", (sets.len() > 1).then(|| puzzles(&all)));
        summary::write(&mut page, &all, self.by_kind);
        page.gap();
        page.say(Ink::Faint, summary::LEGEND);
        page
    }

    fn solvers(&self) -> String {
        let with_versions = |solver: &String| {
            let rows = self.rows.iter().filter(|row| row.solver == *solver);
            let versions = rows.filter_map(|row| row.solver_version.as_ref()).unique().join(", ");
            if versions.is_empty() { solver.clone() } else { format!("{solver} (version {versions})") }
        };
        self.rows.iter().map(|row| &row.solver).unique().map(with_versions).join(" and ")
    }

    /// A header and a line for each run.
    pub fn csv(&self) -> String {
        row::csv(&self.rows)
    }

    /// A cactus plot, as SVG.
    pub fn plot(&self) -> String {
        cactus::svg(&summary::ranked(&self.rows.iter().collect_vec()))
    }
}

fn puzzles(rows: &[&Row]) -> String {
    counted(rows.iter().map(|row| (&row.source, &row.puzzle_sha256)).unique().count(), "puzzle")
}
